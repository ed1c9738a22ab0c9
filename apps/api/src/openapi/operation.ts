import type { InputClass, Rulebook } from '@ledger/rulebook';
import { Reflector } from '@nestjs/core';
import type { z } from 'zod';

// These stand in for the decorators of `@nestjs/swagger`, which would add a sixth to the server's start, and which need
// their schemas before there is a rulebook.

export interface OperationOptions {
  /** The handler's name by default. */
  readonly id?: string;
  readonly summary: string;
  readonly description?: string;
  /** Request headers, each with what it is for. */
  readonly headers?: Readonly<Record<string, string>>;
  /** The body's class, if it is not the type of the `@Body()` parameter. */
  readonly body?: (rulebook: Rulebook) => InputClass;
  readonly response?: z.ZodType | ((rulebook: Rulebook) => z.ZodType);
  /** The media type of a response that is not JSON. */
  readonly produces?: string;
  /** Other successful statuses, each with what it means. */
  readonly otherStatuses?: Readonly<Record<number, string>>;
}

/** Describes a route in the OpenAPI document, which leaves out routes that have none. It changes no behaviour. */
export const Operation = Reflector.createDecorator<OperationOptions>();

/** The section of the OpenAPI document for a controller, or for one of its routes. */
export const Tag = Reflector.createDecorator<string>();

/** `trump.force-contact` gives `TrumpForceContact`. */
export function pascalCase(name: string): string {
  return name.replace(/(?:[^a-zA-Z0-9]+|^)(.)/g, (_, letter: string) => letter.toUpperCase());
}

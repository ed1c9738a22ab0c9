import type { CampaignClient } from '@ledger/client';
import type { ToolAnnotations } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Answer, Cursors } from './answers.js';
import type { Sender } from './sender.js';
import type { Views } from './views.js';

export interface Context {
  readonly campaign: CampaignClient;
  readonly views: Views;
  readonly sender: Sender;
  readonly cursors: Cursors;
  /** Aborts when the assistant gives up on the call. */
  readonly signal: AbortSignal;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  readonly name: string;
  readonly description: string;
  readonly input: Input;
  readonly annotations: ToolAnnotations;
  run(input: z.output<Input>, context: Context): Promise<Answer>;
}

export const tool = <Input extends z.ZodObject>(definition: Tool<Input>): Tool => definition;

export const READS: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };

/** A repeat with the same arguments changes nothing more. Some commands cannot be undone, and an undo takes play away. */
export const WRITES: ToolAnnotations = {
  readOnlyHint: false,
  destructiveHint: true,
  idempotentHint: true,
  openWorldHint: false,
};

/** The pattern also keeps a name from being a path. */
export const CommandName = z
  .string()
  .max(200)
  .regex(/^[\w-]+(\.[\w-]+)+$/, 'must be the name of a command, such as dice.roll')
  .describe('Such as dice.roll');

export const CommandInput = z.looseObject({}).optional().describe("The command's input");

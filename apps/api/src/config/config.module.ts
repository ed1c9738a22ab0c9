import { Rulebook } from '@ledger/rulebook';
import { type DynamicModule, Global, Module } from '@nestjs/common';
import type { Logger } from 'pino';
import type { ServeOptions } from './options.js';
import type { SigningKey } from './signing-key.js';

/** Injects the {@link ServerOptions}. */
export const OPTIONS = Symbol('options');

/** Injects the pino logger. */
export const LOGGER = Symbol('logger');

/** Injects the hash of the outside rule sets' code, which the caches depend on beside their own versions. */
export const OUTSIDE_CODE = Symbol('outside code');

/** The command line's flags, and the keys from the environment. */
export interface ServerOptions extends ServeOptions {
  /** Without one, the key in the data folder is used. */
  readonly adminKey?: string | undefined;
  readonly metricsKey?: string | undefined;
  /** Without one, the key in the store is used. */
  readonly signingKey?: SigningKey | undefined;
}

export interface ServerConfig {
  readonly options: ServerOptions;
  readonly rulebook: Rulebook;
  readonly outsideCode?: string;
  readonly log: Logger;
}

/** Provides what a server is started with: its options, its rulebook and its logger. */
@Global()
@Module({})
export class ConfigModule {
  static forRoot({ options, rulebook, outsideCode = '', log }: ServerConfig): DynamicModule {
    const providers = [
      { provide: OPTIONS, useValue: options },
      { provide: Rulebook, useValue: rulebook },
      { provide: OUTSIDE_CODE, useValue: outsideCode },
      { provide: LOGGER, useValue: log },
    ];
    return { module: ConfigModule, providers, exports: providers };
  }
}

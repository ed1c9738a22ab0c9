import { Ledger } from '@ledger/ledger';
import { PROJECTIONS } from '@ledger/projections';
import { Rulebook } from '@ledger/rulebook';
import { type Cache, type EventStore, openStore } from '@ledger/store';
import { Global, Inject, Module, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import type { Logger } from 'pino';
import { planBackups } from '../backups/backup-plan.js';
import { BackupSchedule } from '../backups/backup-schedule.js';
import { LOGGER, OPTIONS, OUTSIDE_CODE, type ServerOptions } from '../config/config.module.js';
import { Metrics } from '../metrics/metrics.js';
import { codeVersion } from './code-version.js';
import { DataFolder } from './data-folder.js';

/** Injects the event store. */
export const STORE = Symbol('store');

/** Injects the cache of snapshots and checkpoints. */
const CACHE = Symbol('cache');
const CODE_VERSION = Symbol('code version');

/** Opens the store, its backups, the cache and the ledger, and closes them once the last request has been answered. */
@Global()
@Module({
  providers: [
    {
      provide: STORE,
      inject: [OPTIONS, Metrics],
      useFactory: async ({ store }: ServerOptions, metrics: Metrics) =>
        metrics.measuring(await openStore(store)),
    },
    {
      provide: BackupSchedule,
      inject: [OPTIONS, LOGGER, STORE],
      async useFactory(options: ServerOptions, log: Logger) {
        const plan = await planBackups(options);
        return plan ? new BackupSchedule(plan, log) : null;
      },
    },
    {
      provide: DataFolder,
      // It waits for the store, so that a start which fails there leaves no folder behind.
      inject: [OPTIONS, STORE],
      useFactory: (options: ServerOptions) => new DataFolder(options),
    },
    {
      provide: CODE_VERSION,
      inject: [Rulebook, OUTSIDE_CODE],
      useFactory: (rulebook: Rulebook, outside: string) => codeVersion(rulebook) + outside,
    },
    {
      provide: CACHE,
      inject: [DataFolder, CODE_VERSION, LOGGER],
      useFactory: (folder: DataFolder, version: string, log: Logger) => folder.openCache(version, log),
    },
    {
      provide: Ledger,
      inject: [Rulebook, STORE, BackupSchedule, CACHE, CODE_VERSION, LOGGER],
      useFactory: (
        rulebook: Rulebook,
        store: EventStore,
        backups: BackupSchedule | null,
        cache: Cache,
        codeVersion: string,
        log: Logger,
      ) =>
        new Ledger({
          rulebook,
          // A deletion or a redaction is done only once it has reached the backups.
          store: backups ? { ...store, purge: () => backups.withBackups(() => store.purge()) } : store,
          cache,
          codeVersion,
          projections: PROJECTIONS,
          warn: (err, message) => log.warn({ err }, message),
        }),
    },
  ],
  exports: [STORE, BackupSchedule, DataFolder, Ledger],
})
export class StorageModule implements OnModuleInit, OnApplicationShutdown {
  constructor(
    private readonly ledger: Ledger,
    @Inject(STORE) private readonly store: EventStore,
    @Inject(CACHE) private readonly cache: Cache,
    @Inject(BackupSchedule) private readonly backups: BackupSchedule | null,
  ) {}

  /** Reads the list of campaigns now, so that the first request does not wait for it. */
  async onModuleInit(): Promise<void> {
    await this.ledger.listings();
    this.backups?.start();
  }

  async onApplicationShutdown(): Promise<void> {
    await this.ledger.close();
    this.cache.close();
    await this.backups?.close();
    await this.store.close();
  }
}

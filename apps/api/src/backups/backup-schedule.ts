import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Lock } from '@ledger/ledger';
import { describeError, StoreFile } from '@ledger/store';
import type { Logger } from 'pino';
import { changesAccess } from './access-records.js';
import { BackupFolder, storeIdOf } from './backup-folder.js';
import type { Reason } from './backup-name.js';
import type { BackupPlan } from './backup-plan.js';
import { runInProcess } from './backup-process.js';
import { findOutOfReach, type OutOfReach } from './reach.js';
import { rescueStore } from './rescue.js';
import { StoreBackups } from './store-backups.js';
import { isBackedUp } from './take-backup.js';

const LOOK_EVERY_MS = 1000;
const DAY_MS = 24 * 60 * 60_000;

/** A backup is followed by a rest of this many times its length, since it copies the store and any player can cause one. */
const REST_FACTOR = 10;
const TRY_AGAIN_MS = 60_000;

/** What a stop leaves for a last backup. A store that needs longer is backed up after the next start. */
const STOP_WITHIN_MS = 3000;

export interface BackupFailure {
  readonly at: string;
  readonly detail: string;
}

/** Watches a SQLite store, through whichever server it is written, and backs it up when that is due. */
export class BackupSchedule {
  /** Why the last attempt failed, until one succeeds. */
  failure: BackupFailure | undefined;

  private readonly source: StoreFile;
  private readonly lock = new Lock();
  private readonly stopping = new AbortController();
  private watching: Promise<void> | undefined;
  /** While the store is removed, the last record that has been saved from it. */
  private rescued: string | undefined;
  private id: string | undefined;
  private due: Reason | undefined;
  /** Until a job has ended well, the backups may hold what the store has erased: the last server's may have been cut short. */
  private isErasingDue = true;
  private restUntil = 0;
  /** The position that the records have been looked through to. */
  private seen: number;
  /** The newest backup. It is kept here, since its folder may be on a slow disk. */
  private newest: BackupFolder['newest'];

  constructor(
    readonly plan: BackupPlan,
    private readonly log: Logger,
  ) {
    this.source = StoreFile.open(plan.store);
    this.seen = this.source.lastRecord().position;
  }

  start(): void {
    this.newest = this.folder?.newest;
    if (this.hasChanged) this.due = 'start';
    this.watching = this.watch();
  }

  /** Where the next backup goes. A store that has never had a campaign has nowhere. */
  get folder(): BackupFolder | undefined {
    const id = this.storeId;
    return id === undefined ? undefined : StoreBackups.of(this.plan, id).own.folderIn(this.plan.root);
  }

  async findOutOfReach(): Promise<OutOfReach[]> {
    const id = this.storeId;
    return id === undefined ? [] : findOutOfReach(this.plan, this.source, id);
  }

  /** Runs a purge of the store, and then erases the same from every backup. It waits for a backup that is under way. */
  withBackups(purge: () => Promise<void>): Promise<void> {
    return this.lock.run(async () => {
      await purge();
      await this.run(undefined, this.stopping.signal);
      for (const { folder, detail } of await this.findOutOfReach())
        this.log.warn(`Nothing was erased from ${folder}. ${detail}`);
    });
  }

  /** Call it after the last write. It cuts short whatever is under way, and makes a last backup. */
  async close(): Promise<void> {
    this.stopping.abort();
    await this.watching;
    if (this.source.isRemoved)
      await this.rescue('Whatever was played since the last backup is lost.').catch((error: unknown) =>
        this.noteFailure(error),
      );
    else await this.backUpLast();
    await this.source.close();
  }

  /** It is kept, since the file may be overwritten. */
  private get storeId(): string | undefined {
    return (this.id ??= storeIdOf(this.source));
  }

  private async backUpLast(): Promise<void> {
    try {
      await this.lookThroughRecords();
      await this.runIfNeeded(
        this.due === 'session' ? 'session' : 'stop',
        AbortSignal.timeout(STOP_WITHIN_MS),
      );
    } catch (error) {
      const why =
        error instanceof Error && error.name === 'AbortError' ? 'it ran out of time' : describeError(error);
      this.log.warn(`The last backup was not finished: ${why}. The next start makes up for it.`);
    }
  }

  private async watch(): Promise<void> {
    const { signal } = this.stopping;
    while (await sleep(LOOK_EVERY_MS, true, { signal, ref: false }).catch(() => false)) {
      try {
        if (this.source.isRemoved)
          await this.rescue('Mend that before you stop the server, which has the only copy.');
        else await this.backUpIfDue();
      } catch (error) {
        this.restUntil = performance.now() + TRY_AGAIN_MS;
        if (!signal.aborted) this.noteFailure(error);
      }
    }
  }

  private async backUpIfDue(): Promise<void> {
    this.noteReturn();
    if (performance.now() < this.restUntil) return;
    await this.lookThroughRecords();
    if (!this.due && !this.isErasingDue) return;
    await this.lock.run(async () => {
      const began = performance.now();
      await this.runIfNeeded(this.due, this.stopping.signal);
      this.restUntil = performance.now() + REST_FACTOR * (performance.now() - began);
    });
    this.due = undefined;
    this.newest = this.folder?.newest;
  }

  private async lookThroughRecords(): Promise<void> {
    const { position } = this.source.lastRecord();
    const types = [...(await this.source.typesBetween(this.seen, position))];
    this.seen = position;
    const hasAccessChanged = types.some(changesAccess);
    this.isErasingDue ||= hasAccessChanged;
    if (types.includes('session.ended')) this.due = 'session';
    else if (hasAccessChanged) this.due ??= 'access';
    // A backup that is dated tomorrow was made under a wrong clock.
    else if (
      this.newest &&
      position > this.newest.last.position &&
      Math.abs(Date.now() - Date.parse(this.newest.at)) >= DAY_MS
    )
      this.due ??= 'daily';
  }

  /** Whether the store has anything that its newest backup lacks. */
  private get hasChanged(): boolean {
    const { folder } = this;
    return folder !== undefined && !isBackedUp(this.source, folder);
  }

  private async runIfNeeded(reason: Reason | undefined, signal: AbortSignal): Promise<void> {
    if (reason && this.plan.isAutomatic && this.hasChanged) await this.run(reason, signal);
    else if (this.isErasingDue) await this.run(undefined, signal);
  }

  /** It throws unless the job has done what it was for. A backup of a damaged store is still a backup. */
  private async run(reason: Reason | undefined, signal: AbortSignal): Promise<void> {
    this.isErasingDue = true;
    this.checkRoot();
    const id = this.storeId;
    const hasBackups = id !== undefined && StoreBackups.withId(this.plan, id).length > 0;
    if (reason !== undefined || hasBackups) await this.runJob(reason, signal);
    this.checkRoot();
    this.isErasingDue = false;
  }

  /** A job finds nothing to erase on a disk that has been unplugged, or in a folder that it cannot read. */
  private checkRoot(): void {
    const { root, isRootNamed } = this.plan;
    if (isRootNamed && !existsSync(root))
      this.fail(`The backups folder ${root} is gone. Put it back, or make it again.`);
    const why = existsSync(root) && new BackupFolder(root).whyUnreadable;
    if (why) this.fail(`The backups folder ${root} cannot be read: ${why}.`);
  }

  private async runJob(reason: Reason | undefined, signal: AbortSignal): Promise<void> {
    const { file, failures } = await runInProcess({ plan: this.plan, reason }, signal);
    if (file !== undefined) this.log.info({ file }, 'backed up');
    if (failures.length > 0 && file === undefined) this.fail(failures.join(' '));
    if (failures.length > 0) this.noteFailure(failures.join(' '));
    else if (reason ?? !this.plan.isAutomatic) this.failure = undefined;
  }

  /** A failure is tried again, since nothing else has the store. */
  private async rescue(advice: string): Promise<void> {
    const { id } = this.source.lastRecord();
    if (this.rescued === id) return;
    this.noteFailure(await rescueStore(this.source, this.plan, advice));
    this.rescued = id;
  }

  /** A store that was only moved may be moved back, and play then goes on past the rescue. */
  private noteReturn(): void {
    if (this.rescued === undefined) return;
    this.rescued = this.failure = undefined;
    this.log.warn('The store is back in its place, so it needs no restore.');
  }

  private fail(detail: string): never {
    this.noteFailure(detail);
    throw new Error(detail);
  }

  /** A run of the same failure is logged once. */
  private noteFailure(error: unknown): void {
    const detail = error instanceof Error ? error.message : String(error);
    if (detail !== this.failure?.detail) this.log.error(detail);
    this.failure = { at: new Date().toISOString(), detail };
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import { type Entry, findEvents, type Ledger, type Reader } from '@ledger/ledger';
import { findWebhook, isEventOf, THE_PUBLIC, webhookAdded, webhooksIn } from '@ledger/rulebook';
import { type EventStore, type StoredRecord, StreamDeleted } from '@ledger/store';
import type { Logger } from 'pino';
import { EndpointStream } from './endpoint-stream.js';
import type { Purges } from './purges.js';

/** An endpoint that no entry has named for this long was left by a server that was killed while adding it. */
const ABANDONED_AFTER_MS = 10 * 60_000;
const TRY_AGAIN_MS = 30_000;
/** However fast commands come, the store is asked no more often than this. */
const LOOK_EVERY_MS = 100;

export interface EraserDependencies {
  readonly ledger: Ledger;
  readonly store: EventStore;
  readonly purges: Purges;
  readonly log: Logger;
}

/**
 * Erases the endpoints (URLs and secrets) of one campaign's ended webhooks. It keeps only those that the state still
 * has, whatever ended the others. Each step is safe to repeat, so any server can finish what another began.
 */
export class EndpointEraser {
  private readonly endpoints: EndpointStream;
  /** When this server first saw each endpoint that no entry names. */
  private unnamedSince = new Map<string, number>();
  private waiting: readonly string[] | undefined;
  private timer: NodeJS.Timeout | undefined;
  private isRunning = false;
  private isFailing = false;
  private isStopped = false;

  constructor(
    private readonly dependencies: EraserDependencies,
    private readonly listing: { readonly id: string; readonly stream: string },
  ) {
    this.endpoints = new EndpointStream(dependencies.store, listing.stream);
  }

  /** Starts erasing all endpoints but these webhooks'. It loads the campaign only if the list has changed. */
  note(webhooks: readonly string[]): void {
    this.waiting = webhooks;
    if (!this.isRunning) void this.run();
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
  }

  private async run(): Promise<void> {
    this.isRunning = true;
    while (this.waiting && !this.isStopped) {
      const webhooks = this.waiting;
      this.waiting = undefined;
      clearTimeout(this.timer);
      if (!(await this.eraseSafely(webhooks)))
        this.timer = setTimeout(() => this.note(this.waiting ?? webhooks), TRY_AGAIN_MS).unref();
      await sleep(LOOK_EVERY_MS, undefined, { ref: false });
    }
    this.isRunning = false;
  }

  /** Erases, logs any failure, and says whether the work is done. */
  private async eraseSafely(webhooks: readonly string[]): Promise<boolean> {
    try {
      const { erasedAllBut } = await this.endpoints.read();
      const isDone = erasedAllBut?.join() === webhooks.join() || (await this.erase());
      this.isFailing = false;
      return isDone;
    } catch (error) {
      if (error instanceof StreamDeleted || this.isStopped) return true;
      if (!this.isFailing)
        this.dependencies.log.warn(
          { err: error, campaign: this.listing.id },
          "cannot yet erase ended webhooks' URLs",
        );
      this.isFailing = true;
      return false;
    }
  }

  private async erase(): Promise<boolean> {
    const { ledger, store, purges } = this.dependencies;
    const saved = await this.endpoints.read();
    const reader = await (await ledger.find(this.listing.id))?.read(() => THE_PUBLIC);
    if (!reader) return true;
    const { live, ended, holding } = await this.sortEndpoints(reader);
    const unnamed = Object.keys(saved.byId).filter((id) => !live.has(id) && !ended.has(id));
    const now = performance.now();
    this.unnamedSince = new Map(unnamed.map((id) => [id, this.unnamedSince.get(id) ?? now]));
    const awaited = unnamed.filter((id) => now - (this.unnamedSince.get(id) ?? now) < ABANDONED_AFTER_MS);
    const kept = Object.entries(saved.byId).filter(([id]) => live.has(id) || awaited.includes(id));
    const byId = Object.fromEntries(kept);

    let { revision } = saved;
    const removes = kept.length < Object.keys(saved.byId).length || holding.length > 0;
    // `unpurged` is written first, so that the purge is still known to be due after a crash.
    if (removes && !(await this.endpoints.write({ byId, unpurged: true }, revision++))) return this.erase();
    if (holding.length > 0) await store.redact(this.listing.stream, holding);
    if (revision > 0) await this.endpoints.removeRecordsBefore(revision);
    if (removes || saved.unpurged) await purges.request();
    else if (awaited.length > 0) return false;

    const erasedAllBut = webhooksIn(reader.state).map(({ id }) => id);
    const isDone = awaited.length === 0;
    const isWritten = await this.endpoints.write(isDone ? { byId, erasedAllBut } : { byId }, revision);
    return isWritten ? isDone : this.erase();
  }

  /**
   * Sorts endpoint ids into `live` and `ended`. `holding` lists the records of ended webhooks from earlier releases,
   * which have the endpoint inside them and must be redacted.
   */
  private async sortEndpoints(reader: Reader) {
    const [live, ended] = [new Set<string>(), new Set<string>()];
    const holding: StoredRecord[] = [];
    for await (const { entry, event } of findEvents(reader, { types: [webhookAdded.type] })) {
      const kept = entry.private?.webhook;
      if (!kept || !isEventOf(webhookAdded, event)) continue;
      const isLive = findWebhook(reader.state, event.data.webhook) !== undefined;
      if ('endpoint' in kept) (isLive ? live : ended).add(kept.endpoint);
      else if (!isLive) holding.push(...(await this.withoutEndpoint(entry)));
    }
    return { live, ended, holding };
  }

  /** A record without its endpoint. It reads the store, since a cached entry may predate a redaction. */
  private async withoutEndpoint({ seq }: Entry) {
    const { records } = await this.dependencies.store.read(this.listing.stream, seq - 1, { count: 1 });
    return records.flatMap((record) => {
      const metadata = JSON.parse(record.metadata) as Pick<Entry, 'private'>;
      const redacted = { ...metadata, private: { ...metadata.private, webhook: undefined } };
      return metadata.private?.webhook ? { ...record, metadata: JSON.stringify(redacted) } : [];
    });
  }
}

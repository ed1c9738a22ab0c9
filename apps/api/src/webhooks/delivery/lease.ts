import { randomUUID } from 'node:crypto';
import { lookup, type Webhook } from '@ledger/rulebook';
import { type Progress, currentProgress } from './progress.js';
import type { ProgressStream, SavedCheckpoint } from './progress-stream.js';

/**
 * A server takes a lease over once it has seen no new record for this long, and the holder stops a little sooner. Each
 * times that on its own monotonic clock, so the servers' clocks need not agree.
 */
export const LEASE_MS = 10_000;
const HOLD_MS = 9000;
const RENEW_MS = 3000;
/** Progress that needs no immediate write, such as a failure, is saved within this time. */
const SAVE_MS = 500;

export const THIS_SERVER = randomUUID();

/** This server's exclusive right to deliver a campaign's webhooks, with their progress. Every save renews it. */
export class Lease {
  private readonly ending = new AbortController();
  private readonly changes = new Map<string, Progress>();
  private webhooks: readonly Webhook[] = [];
  private head = 0;
  private renewedAt = performance.now();
  private isDirty = false;
  private writes: Promise<void> = Promise.resolve();
  private nextWrite: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;

  private constructor(
    private readonly stream: ProgressStream,
    public saved: SavedCheckpoint,
  ) {}

  /** @throws WrongRevision if another server has written since `seen` */
  static async take(
    stream: ProgressStream,
    seen: SavedCheckpoint,
    webhooks: readonly Webhook[],
    head: number,
  ): Promise<Lease> {
    const lease = new Lease(stream, seen);
    lease.setWebhooks(webhooks, head);
    await lease.save();
    lease.timer = setInterval(() => lease.renewIfDue(), SAVE_MS).unref();
    return lease;
  }

  /** Aborts once this server may no longer deliver. */
  get ended(): AbortSignal {
    return this.ending.signal;
  }

  /** Checks the clock, since a process that was frozen may get here before its timers run. */
  isHeld(): boolean {
    if (performance.now() - this.renewedAt > HOLD_MS) this.end();
    return !this.ended.aborted;
  }

  /** Says which webhooks there are at a head. The next save forgets any others. */
  setWebhooks(webhooks: readonly Webhook[], head: number): void {
    [this.webhooks, this.head] = [webhooks, head];
  }

  currentProgress(webhook: Webhook): Progress {
    return currentProgress(webhook, this.changes.get(webhook.id) ?? lookup(this.saved.webhooks, webhook.id));
  }

  note({ id }: Webhook, progress: Progress): void {
    this.changes.set(id, progress);
    this.isDirty = true;
  }

  /** Callers who arrive together share one write. If it fails, the lease has ended. */
  save(): Promise<void> {
    return (this.nextWrite ??= this.enqueue(() => {
      this.nextWrite = undefined;
      return this.write(THIS_SERVER);
    }));
  }

  /** Saves, and lets any server take the lease at once. */
  async release(): Promise<void> {
    await this.enqueue(() => this.write(null).finally(() => this.end()));
  }

  end(): void {
    clearInterval(this.timer);
    this.ending.abort();
  }

  private renewIfDue(): void {
    const isDue = this.isDirty || performance.now() - this.renewedAt > RENEW_MS;
    if (this.isHeld() && isDue) this.save().catch(() => undefined);
  }

  private enqueue(write: () => Promise<void>): Promise<void> {
    const written = this.writes.then(write);
    this.writes = written.catch(() => this.end());
    return written;
  }

  private async write(holder: string | null): Promise<void> {
    this.ended.throwIfAborted();
    const began = performance.now();
    const webhooks = Object.fromEntries(this.webhooks.map((one) => [one.id, this.currentProgress(one)]));
    for (const id of this.changes.keys()) if (!(id in webhooks)) this.changes.delete(id);
    this.isDirty = false;
    this.saved = await this.stream.write({ holder, head: this.head, webhooks }, this.saved.revision);
    this.renewedAt = began;
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import type { Campaign } from '@ledger/ledger';
import { lookup, THE_PUBLIC, type Webhook, webhooksIn } from '@ledger/rulebook';
import { StreamDeleted, WrongRevision } from '@ledger/store';
import type { Identity } from '../../receipts/identity.js';
import { EndpointEraser, type EraserDependencies } from '../endpoints/endpoint-eraser.js';
import type { WebhookClient } from '../network/webhook-client.js';
import { Deliveries } from './deliveries.js';
import { Lease, LEASE_MS, THIS_SERVER } from './lease.js';
import { dueInMs, currentProgress } from './progress.js';
import { ProgressStream, type SavedCheckpoint } from './progress-stream.js';

/** However fast commands come, a campaign's webhooks are looked at no more often than this. */
const CHECK_EVERY_MS = 50;
/** How often to check whether another server's lease has ended. */
const POLL_MS = 1000;
/** The lease is kept for this long after the last delivery, since entries come in runs. */
const LINGER_MS = 5000;
const AFTER_ERROR_MS = 5000;

export interface DispatcherDependencies extends EraserDependencies {
  readonly client: WebhookClient;
  readonly identity: Identity;
}

/**
 * Starts one campaign's deliveries when they are due, if no other server is delivering. It is woken by new entries and
 * by a timer. While nothing is due it writes nothing, and does not keep the campaign in memory.
 */
export class Dispatcher {
  private readonly progress: ProgressStream;
  private readonly deliveries: Deliveries;
  private readonly eraser: EndpointEraser;
  private readonly unfollow: () => void;
  private lease: Lease | undefined;
  /** The last checkpoint that this server knows of, and since when. */
  private seen: { readonly saved: SavedCheckpoint; readonly since: number } | undefined;
  /** A head at which every webhook was paused or had everything, so that only a new entry can bring work. */
  private restingAt: number | undefined;
  private timer: NodeJS.Timeout | undefined;
  private checking: Promise<void> | undefined;
  private isWoken = false;
  private isFailing = false;
  private isStopped = false;

  constructor(
    private readonly dependencies: DispatcherDependencies,
    private readonly listing: { readonly id: string; readonly stream: string },
    private readonly onDeleted: () => void,
  ) {
    const { store, log } = dependencies;
    this.progress = new ProgressStream(store, listing.stream);
    this.deliveries = new Deliveries(dependencies, log.child({ campaign: listing.id }), () => this.wake());
    this.eraser = new EndpointEraser(dependencies, listing);
    this.unfollow = store.follow(listing.stream, () => this.wake());
  }

  wake(): void {
    this.isWoken = true;
    this.checking ??= this.checkWhileWoken();
  }

  /** Looks at the campaign again, although it has no new entry. */
  recheck(): void {
    this.restingAt = undefined;
    this.wake();
  }

  async stop(): Promise<void> {
    this.stopChecking();
    await this.checking;
    await this.deliveries.finish();
    await this.lease?.release().catch(() => undefined);
  }

  private stopChecking(): void {
    this.isStopped = true;
    this.unfollow();
    this.eraser.stop();
    clearTimeout(this.timer);
  }

  private async checkWhileWoken(): Promise<void> {
    do {
      this.isWoken = false;
      const againInMs = this.isStopped ? Infinity : await this.checkSafely();
      clearTimeout(this.timer);
      if (againInMs !== Infinity) this.timer = setTimeout(() => this.wake(), againInMs).unref();
      await sleep(CHECK_EVERY_MS);
    } while (this.isWokenAgain());
    this.checking = undefined;
  }

  private isWokenAgain(): boolean {
    return this.isWoken && !this.isStopped;
  }

  private async checkSafely(): Promise<number> {
    try {
      const againInMs = await this.check();
      this.isFailing = false;
      return againInMs;
    } catch (error) {
      if (error instanceof WrongRevision) return POLL_MS;
      if (error instanceof StreamDeleted) return this.endForGood();
      if (!this.isFailing)
        this.dependencies.log.warn({ err: error, campaign: this.listing.id }, 'webhooks are held up');
      this.isFailing = true;
      return AFTER_ERROR_MS;
    }
  }

  /** Gives how soon to check again, if no entry comes first. */
  private async check(): Promise<number> {
    if (this.lease && !this.lease.isHeld()) {
      this.see(this.lease.saved);
      this.lease = undefined;
    }
    if (!this.lease && (await this.isAtRest())) return Infinity;
    const campaign = await this.dependencies.ledger.find(this.listing.id);
    if (!campaign) return this.endForGood();
    const { state, position: head } = await campaign.read(() => THE_PUBLIC);
    const webhooks = webhooksIn(state);
    this.restingAt = undefined;
    this.eraser.note(webhooks.map(({ id }) => id));

    if (!this.lease) {
      // Stale progress can only overstate what is due, so it is read again only when something seems due.
      if (this.msUntilDue(webhooks, head) <= 0) this.see(await this.progress.read());
      const waitMs = this.msUntilDue(webhooks, head);
      if (waitMs === Infinity) this.restingAt = head;
      if (waitMs > 0) return waitMs;
      if (!this.seen || this.isLeasedElsewhere()) return POLL_MS;
      this.lease = await Lease.take(this.progress, this.seen.saved, webhooks, head);
    }
    return this.dispatch(this.lease, campaign, webhooks, head);
  }

  private async dispatch(lease: Lease, campaign: Campaign, webhooks: readonly Webhook[], head: number) {
    lease.setWebhooks(webhooks, head);
    this.deliveries.keepOnly(webhooks);
    let againInMs = POLL_MS;
    for (const webhook of webhooks.filter((one) => !this.deliveries.has(one))) {
      const waitMs = dueInMs(lease.currentProgress(webhook), head);
      if (waitMs > 0) againInMs = Math.min(againInMs, waitMs);
      else if (!this.isStopped) this.deliveries.start(campaign, webhook, lease);
    }
    if (this.deliveries.idleMs > LINGER_MS) await lease.release();
    return againInMs;
  }

  /**
   * Whether every webhook is paused or up to date. It asks only the store, so that a start need not load the campaign.
   */
  private async isAtRest(): Promise<boolean> {
    if (!this.seen) {
      const { head, webhooks } = this.see(await this.progress.read());
      if (Object.values(webhooks).every((one) => dueInMs(one, head) === Infinity)) this.restingAt = head;
      this.eraser.note(Object.keys(webhooks));
    }
    if (this.restingAt === undefined) return false;
    const { records } = await this.dependencies.store.read(this.listing.stream, this.restingAt, { count: 1 });
    return records.length === 0;
  }

  private see(saved: SavedCheckpoint): SavedCheckpoint {
    if (saved.revision !== this.seen?.saved.revision) this.seen = { saved, since: performance.now() };
    return saved;
  }

  private msUntilDue(webhooks: readonly Webhook[], head: number): number {
    const saved = this.seen?.saved.webhooks ?? {};
    return Math.min(...webhooks.map((one) => dueInMs(currentProgress(one, lookup(saved, one.id)), head)));
  }

  private isLeasedElsewhere(): boolean {
    if (!this.seen) return false;
    const { saved, since } = this.seen;
    return saved.holder !== null && saved.holder !== THIS_SERVER && performance.now() - since < LEASE_MS;
  }

  /** Stops for good, because the campaign has been deleted. */
  private endForGood(): number {
    this.stopChecking();
    this.lease?.end();
    this.onDeleted();
    return Infinity;
  }
}

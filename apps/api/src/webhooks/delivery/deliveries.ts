import type { Campaign } from '@ledger/ledger';
import { Refusal, type Webhook } from '@ledger/rulebook';
import { StreamDeleted } from '@ledger/store';
import type { Logger } from 'pino';
import { deliver, type Delivery, noteFailure } from './deliver.js';
import type { Lease } from './lease.js';
import { deliveryState } from './progress.js';

/** A stopping server waits this long for answers to its messages, so that it need not send them again. */
const FINISH_WITHIN_MS = 2000;

interface Running {
  readonly stopping: AbortController;
  readonly aborting: AbortController;
  readonly done: Promise<void>;
}

/** The deliveries that are under way for one campaign: at most one for each webhook, and none waits for another. */
export class Deliveries {
  private readonly running = new Map<string, Running>();
  private lastEndedAt = performance.now();

  constructor(
    private readonly services: Pick<Delivery, 'store' | 'client' | 'identity'>,
    private readonly log: Logger,
    private readonly onEnded: () => void,
  ) {}

  /** How long no delivery has been running. */
  get idleMs(): number {
    return this.running.size > 0 ? 0 : performance.now() - this.lastEndedAt;
  }

  has({ id }: Webhook): boolean {
    return this.running.has(id);
  }

  start(campaign: Campaign, webhook: Webhook, lease: Lease): void {
    const [stopping, aborting] = [new AbortController(), new AbortController()];
    const aborted = AbortSignal.any([aborting.signal, lease.ended]);
    const signals = { aborted, stopping: AbortSignal.any([stopping.signal, aborted]) };
    const done = this.run({ campaign, webhook, lease, ...this.services, ...signals }).finally(() => {
      this.running.delete(webhook.id);
      this.lastEndedAt = performance.now();
      this.onEnded();
    });
    this.running.set(webhook.id, { stopping, aborting, done });
  }

  /** Breaks off the deliveries of webhooks that have been deleted. */
  keepOnly(webhooks: readonly Webhook[]): void {
    const kept = new Set(webhooks.map(({ id }) => id));
    for (const [id, { aborting }] of this.running) if (!kept.has(id)) aborting.abort();
  }

  async finish(): Promise<void> {
    const all = [...this.running.values()];
    for (const { stopping } of all) stopping.abort();
    const timer = setTimeout(() => this.keepOnly([]), FINISH_WITHIN_MS);
    await Promise.all(all.map(({ done }) => done));
    clearTimeout(timer);
  }

  private async run(delivery: Delivery): Promise<void> {
    const { webhook, lease, stopping } = delivery;
    try {
      const failure = await deliver(delivery);
      if (!failure) return;
      const facts = { webhook: webhook.id, cause: failure.detail };
      if (deliveryState(lease.currentProgress(webhook)) === 'paused')
        this.log.warn(facts, 'a webhook has paused');
      else this.log.debug(facts, 'a webhook failed');
    } catch (error) {
      const isDeleted =
        error instanceof StreamDeleted || (error instanceof Refusal && error.kind === 'unknown');
      if (stopping.aborted || !lease.isHeld() || isDeleted) return;
      this.log.error({ err: error, webhook: webhook.id }, 'could not make a message for a webhook');
      const detail = 'The server could not make the message. Its log has the cause.';
      noteFailure(delivery, { at: new Date().toISOString(), status: null, detail });
    }
  }
}

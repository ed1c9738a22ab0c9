import { append, Ledger, retryOnConflict } from '@ledger/ledger';
import { type EventStore, newRecord } from '@ledger/store';
import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Logger } from 'pino';
import { LOGGER } from '../../config/config.module.js';
import { Identity } from '../../receipts/identity.js';
import { STORE } from '../../storage/storage.module.js';
import { Purges } from '../endpoints/purges.js';
import { WebhookClient } from '../network/webhook-client.js';
import { Dispatcher, type DispatcherDependencies } from './dispatcher.js';

/** The stream that lists each campaign that has ever had a webhook, by the random name of the campaign's own stream. */
const REGISTER = 'webhooks';
const READ_SIZE = 1000;

/**
 * How often to read that list. The server that adds a campaign's first webhook starts delivering without waiting for
 * this.
 */
const POLL_MS = 10_000;

/** Keeps a dispatcher, on every server, for each campaign that has had a webhook. */
@Injectable()
export class Dispatchers implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly dependencies: DispatcherDependencies;
  private readonly byStream = new Map<string, Dispatcher>();
  private count = 0;
  private timer: NodeJS.Timeout | undefined;
  private isStopped = false;

  constructor(
    private readonly ledger: Ledger,
    @Inject(STORE) private readonly store: EventStore,
    @Inject(LOGGER) log: Logger,
    client: WebhookClient,
    identity: Identity,
  ) {
    this.dependencies = { ledger, store, client, identity, log, purges: new Purges(store) };
  }

  onApplicationBootstrap(): void {
    // If the store is away, the next poll reads what this one could not.
    const poll = () => void this.catchUp().catch(() => undefined);
    poll();
    this.timer = setInterval(poll, POLL_MS).unref();
  }

  async onModuleDestroy(): Promise<void> {
    this.isStopped = true;
    clearInterval(this.timer);
    await Promise.all([...this.byStream.values()].map((dispatcher) => dispatcher.stop()));
  }

  /**
   * Lists a campaign as having webhooks. Call it before adding one, so that a crash cannot leave a webhook undelivered.
   */
  async register(stream: string): Promise<void> {
    await retryOnConflict(async () => {
      await this.catchUp();
      if (this.byStream.has(stream)) return true;
      return append(this.store, REGISTER, this.count, [newRecord('webhooks.used', { stream })]);
    });
    await this.catchUp();
  }

  recheck(stream: string): void {
    this.byStream.get(stream)?.recheck();
  }

  /** Two of these may run at once, since taking in a record twice changes nothing. */
  private async catchUp(): Promise<void> {
    for (let more = true; more;) {
      const from = this.count;
      const read = await this.store.read(REGISTER, from, { count: READ_SIZE });
      if (read.records.length === 0) return;
      // Records are compared as text, so a damaged one stops no other campaign's webhooks.
      const registered = new Set(read.records.map(({ data }) => data));
      for (const listing of await this.ledger.listings())
        if (registered.has(JSON.stringify({ stream: listing.stream }))) this.start(listing);
      this.count = Math.max(this.count, from + read.records.length);
      more = read.more;
    }
  }

  private start({ id, stream }: { id: string; stream: string }): void {
    if (this.isStopped || this.byStream.has(stream)) return;
    const dispatcher = new Dispatcher(this.dependencies, { id, stream }, () => this.byStream.delete(stream));
    this.byStream.set(stream, dispatcher);
    dispatcher.wake();
  }
}

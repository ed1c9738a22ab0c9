import { Ledger } from '@ledger/ledger';
import type { EventStore } from '@ledger/store';
import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Logger } from 'pino';
import { LOGGER } from '../../config/config.module.js';
import { Identity } from '../../receipts/identity.js';
import { STORE } from '../../storage/storage.module.js';
import { Purges } from '../endpoints/purges.js';
import { WebhookClient } from '../network/webhook-client.js';
import { Dispatcher, type DispatcherDependencies } from './dispatcher.js';
import { Register } from './register.js';

/**
 * How often to read the register. The server that adds a campaign's first webhook starts delivering without waiting for
 * this.
 */
const POLL_MS = 10_000;

/** Keeps a dispatcher, on every server, for each campaign that has had a webhook. */
@Injectable()
export class Dispatchers implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly dependencies: DispatcherDependencies;
  private readonly byStream = new Map<string, Dispatcher>();
  private readonly registered: Register;
  private startedUpTo = 0;
  private timer: NodeJS.Timeout | undefined;
  private isStopped = false;

  constructor(
    private readonly ledger: Ledger,
    @Inject(STORE) store: EventStore,
    @Inject(LOGGER) log: Logger,
    client: WebhookClient,
    identity: Identity,
  ) {
    this.registered = new Register(store);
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
    await this.registered.add(stream);
    await this.catchUp();
  }

  recheck(stream: string): void {
    this.byStream.get(stream)?.recheck();
  }

  private async catchUp(): Promise<void> {
    await this.registered.refresh();
    const { size } = this.registered;
    if (size === this.startedUpTo) return;
    for (const listing of await this.ledger.listings())
      if (this.registered.has(listing.stream)) this.start(listing);
    this.startedUpTo = Math.max(this.startedUpTo, size);
  }

  private start({ id, stream }: { id: string; stream: string }): void {
    if (this.isStopped || this.byStream.has(stream)) return;
    const dispatcher = new Dispatcher(this.dependencies, { id, stream }, () => this.byStream.delete(stream));
    this.byStream.set(stream, dispatcher);
    dispatcher.wake();
  }
}

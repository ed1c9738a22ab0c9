import { randomUUID } from 'node:crypto';
import {
  append,
  DamagedEvent,
  type Entry,
  type Reader,
  retryOnConflict,
  sideStream,
  type WebhookEndpoint,
} from '@ledger/ledger';
import { type Keyed, lookup, put, type Webhook, without } from '@ledger/rulebook';
import { type EventStore, newRecord, NO_STREAM } from '@ledger/store';

export interface Endpoints {
  /** The entry that adds a webhook names one of these ids in its private part. */
  readonly byId: Keyed<WebhookEndpoint>;
  /** The ids of the live webhooks when all other endpoints were last known to be erased. Any change clears it. */
  readonly erasedAllBut?: readonly string[];
  /** Set while the store's files may still contain an endpoint that has been removed. */
  readonly unpurged?: boolean | undefined;
}

/** The endpoint of the webhook that an entry added, unless it has been erased. An earlier release's entry holds its own. */
export function findEndpoint(entry: Entry | undefined, { byId }: Endpoints): WebhookEndpoint | undefined {
  const kept = entry?.private?.webhook;
  return kept && 'endpoint' in kept ? lookup(byId, kept.endpoint) : kept;
}

export async function readEndpoint(
  reader: Reader,
  { seq }: Webhook,
  endpoints: Endpoints,
): Promise<WebhookEndpoint> {
  const endpoint = findEndpoint(await reader.entryWith(seq), endpoints);
  if (!endpoint) throw new DamagedEvent(seq, "has lost its webhook's URL");
  return endpoint;
}

/**
 * The URLs and secrets of a campaign's webhooks. They have a stream of their own because entries can never be removed,
 * while this stream can be cut back to its last record, the only one that counts. They are read from the store each
 * time, so that no cache or snapshot holds them.
 */
export class EndpointStream {
  private readonly name: string;

  constructor(
    private readonly store: EventStore,
    campaignStream: string,
  ) {
    this.name = sideStream(campaignStream, 'endpoints');
  }

  async read(): Promise<Endpoints & { readonly revision: number }> {
    const last = await this.store.readLast(this.name);
    if (!last) return { byId: {}, revision: NO_STREAM };
    try {
      return { ...(JSON.parse(last.data) as Endpoints), revision: last.revision };
    } catch {
      // The parser's own message may quote a URL.
      throw new Error(`The last record of ${this.name} is not readable.`);
    }
  }

  /**
   * Stores an endpoint, and gives its id. Call it before writing the entry, so that a crash cannot leave a webhook
   * without a URL.
   */
  async add(endpoint: WebhookEndpoint): Promise<string> {
    const id = randomUUID();
    await this.change(({ byId, unpurged }) => ({ byId: put(byId, id, endpoint), unpurged }));
    return id;
  }

  /** Removes an endpoint whose entry was never written. */
  remove(id: string): Promise<void> {
    return this.change(({ byId }) => ({ byId: without(byId, id), unpurged: true }));
  }

  /** Appends a record. It gives false if anyone else has written since revision `after`. */
  write(endpoints: Endpoints, after: number): Promise<boolean> {
    return append(this.store, this.name, after + 1, [newRecord('webhooks.endpoints', endpoints)]);
  }

  removeRecordsBefore(revision: number): Promise<void> {
    return this.store.truncate(this.name, revision);
  }

  private change(changed: (endpoints: Endpoints) => Endpoints): Promise<void> {
    return retryOnConflict(async () => {
      const saved = await this.read();
      return this.write(changed(saved), saved.revision);
    });
  }
}

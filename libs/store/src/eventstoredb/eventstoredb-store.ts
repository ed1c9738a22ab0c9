import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import {
  AccessDeniedError,
  type BaseOptions,
  type EventStoreDBClient,
  MaxAppendSizeExceededError,
  NotLeaderError,
  StreamDeletedError,
  WrongExpectedVersionError,
} from '@eventstore/db-client';
import type { Adapter } from '../adapter.js';
import { type Append, checkAppend, checkRead, type Read } from '../arguments.js';
import { ignoreDeleted, OutcomeUnknown, StoreUnavailable, StreamDeleted, WrongRevision } from '../errors.js';
import { type NewRecord, newRecord, NO_STREAM, type ReadResult, type StoredRecord } from '../event-store.js';
import type { Watch } from '../subscribers.js';
import { describeError, newerFormat, NOT_A_LEDGER } from '../reasons.js';
import { reconnecting } from '../reconnecting.js';
import { CallLimiter, DEADLINE_MS, withTimeout } from './calls.js';
import { createClient } from './client.js';
import { toEventData } from './event-data.js';
import type { Streams } from './moves.js';
import { MovingStreams } from './moving-streams.js';
import { type Range, readRaw, searchAll } from './raw-read.js';
import { startScavenge } from './scavenge.js';
import { parseSettings, type Settings } from './settings.js';
import { subscription } from './subscription.js';

/** Holds one record for each format that the store has been brought to. */
const FORMAT_STREAM = 'campaign_ledger_format';
const FORMAT_ADOPTED = 'format.adopted';
const FORMAT = 1;

const ANY_REVISION = -2;
const NAMED_REVISIONS = new Map<number, 'no_stream' | 'any'>([
  [NO_STREAM, 'no_stream'],
  [ANY_REVISION, 'any'],
]);

const MAX_REDIRECTS = 2;

/** A search of the whole log may be silent for as long as it finds nothing. */
const SEARCH_DEADLINE_MS = 10 * 60_000;

/** A purge waits this long for an earlier scavenge to end. */
const SCAVENGE_WAIT = { tries: 20, pauseMs: 250 };

/** The server gives these answers before it writes. Any other failure leaves an append in doubt. */
const REFUSALS = [AccessDeniedError, MaxAppendSizeExceededError, NotLeaderError];

/** The answers that say that a stream is not where an append expected it. */
const isConflict = (error: unknown): boolean =>
  error instanceof WrongExpectedVersionError || error instanceof StreamDeletedError;

export async function openEventStoreDb(url: string): Promise<Adapter> {
  const adapter = new EventStoreDbAdapter(parseSettings(url));
  try {
    await migrate(adapter);
    return new MovingStreams(adapter);
  } catch (error) {
    await adapter.close();
    throw withTlsAdvice(error instanceof StoreUnavailable ? (error.cause ?? error) : error);
  }
}

function withTlsAdvice(error: unknown): unknown {
  const reason = describeError(error).replace(/[. ]*Resolution note:$/, '');
  // A certificate for another host is not cured by trusting its authority.
  if (!/self.signed certificate|unable to (verify|get)/.test(reason)) return error;
  return new Error(`${reason}. Name the certificate of the cluster's authority with ?tlsCAFile=FILE`);
}

async function migrate(adapter: EventStoreDbAdapter): Promise<void> {
  const { records: formats } = await adapter.read(checkRead(FORMAT_STREAM, 0, { count: 1000 }));
  if (formats.some(({ type }) => type !== FORMAT_ADOPTED)) throw new Error(NOT_A_LEDGER);
  if (formats.length > FORMAT) throw new Error(newerFormat(formats.length, FORMAT));
  if (formats.length === FORMAT) return;

  const record = newRecord(FORMAT_ADOPTED, { format: FORMAT });
  try {
    await adapter.append(checkAppend(FORMAT_STREAM, NO_STREAM, [record]));
  } catch (error) {
    // Another server, starting at the same moment, got there first.
    if (!(error instanceof WrongRevision)) throw error;
  }
}

class EventStoreDbAdapter implements Streams {
  readonly watch: Watch;
  private readonly client: EventStoreDBClient;
  private readonly options: BaseOptions;
  private readonly limiter = new CallLimiter();
  private lastCallFailed = false;
  private connections = 0;

  constructor(private readonly settings: Settings) {
    this.client = createClient(settings.connectionString, () => this.connections++);
    this.watch = reconnecting(subscription(this.client, settings));
    this.options = {
      // Credentials on the call make the client use Append. Its BatchAppend can hang, or end the process.
      credentials: settings.credentials,
      // A follower's reads may be stale.
      requiresLeader: true,
      deadline: DEADLINE_MS,
    };
  }

  append({ stream, expectedRevision, records }: Append): Promise<void> {
    return this.appendAt(stream, expectedRevision, records);
  }

  appendAtEnd(stream: string, record: NewRecord): Promise<void> {
    return this.appendAt(stream, ANY_REVISION, [record]);
  }

  private async appendAt(
    stream: string,
    expectedRevision: number,
    records: readonly NewRecord[],
  ): Promise<void> {
    // The client does not say whether a failed append was ever sent. Asking first keeps an outage a definite refusal.
    if (this.lastCallFailed) await this.ping();
    const events = records.map(toEventData);
    const expected = NAMED_REVISIONS.get(expectedRevision) ?? BigInt(expectedRevision);
    try {
      await this.call(() =>
        this.client.appendToStream(this.settings.prefix + stream, events, {
          ...this.options,
          expectedRevision: expected,
        }),
      );
    } catch (cause) {
      if (isConflict(cause)) throw new WrongRevision(stream, expectedRevision);
      if (cause instanceof StoreUnavailable || REFUSALS.some((kind) => cause instanceof kind)) {
        throw unavailable(cause);
      }
      throw new OutcomeUnknown(`EventStoreDB did not confirm an append: ${describeError(cause)}.`, { cause });
    }
  }

  read(read: Read): Promise<ReadResult> {
    return this.readRange(read.stream, { ...read, stream: this.settings.prefix + read.stream });
  }

  async readWithIds(read: Read) {
    const ids: string[] = [];
    const stream = this.settings.prefix + read.stream;
    const onId = (id: string, index: number) => (ids[index] = id);
    const { records, more } = await this.readRange(read.stream, { ...read, stream, onId });
    return { records: records.map((record, index) => ({ ...record, id: ids[index] ?? '' })), more };
  }

  readLast(stream: string): Promise<StoredRecord | undefined> {
    return this.readNewest(stream, this.settings.prefix + stream);
  }

  /** A node must stop to be restored, which breaks the connection to it. */
  async epoch(): Promise<string> {
    await this.ping();
    return String(this.connections);
  }

  async list(prefix: string, firstType: string | undefined, signal: AbortSignal): Promise<string[]> {
    const start = this.settings.prefix + prefix;
    const found = new Set<string>();
    const onFound = (name: string, revision: number): void => {
      if (name.startsWith(start) && name !== start && (firstType === undefined || revision === 0))
        found.add(name.slice(this.settings.prefix.length));
    };
    const filter =
      firstType === undefined
        ? ({ by: 'stream', regex: `^${literally(start)}.` } as const)
        : ({ by: 'type', regex: `^${literally(firstType)}$` } as const);
    // A search is too long to be sent on to a new leader, and this call finds that one first.
    await this.ping();
    await searchAll(
      this.client,
      { ...filter, onFound, signal },
      { ...this.options, deadline: SEARCH_DEADLINE_MS },
    ).catch((cause: unknown) => Promise.reject(unavailable(cause)));
    // The log keeps a deleted stream's events until it is scavenged.
    for (const stream of found) if (!(await this.readLast(stream).catch(ignoreDeleted))) found.delete(stream);
    return [...found];
  }

  /** Raises `$tb` in the stream's metadata, and keeps whatever else is there, such as access rights. */
  async truncate(stream: string, beforeRevision: number): Promise<void> {
    const name = `$$${this.settings.prefix}${stream}`;
    try {
      const $tb = Math.min(beforeRevision, (await this.readLast(stream))?.revision ?? 0);
      for (let done = false; !done;) {
        const last = await this.readNewest(stream, name);
        const metadata = JSON.parse(last?.data ?? '{}') as { $tb?: number };
        if ($tb <= (metadata.$tb ?? 0)) return;
        const event = toEventData(newRecord('$metadata', { ...metadata, $tb }));
        const expectedRevision = last ? BigInt(last.revision) : 'no_stream';
        const options = { ...this.options, expectedRevision } as const;
        done = await this.call(() => this.client.appendToStream(name, event, options)).then(
          () => true,
          (cause: unknown) =>
            cause instanceof WrongExpectedVersionError ? false : Promise.reject(unavailable(cause)),
        );
      }
    } catch (error) {
      ignoreDeleted(error);
    }
  }

  async delete(stream: string): Promise<void> {
    try {
      await this.call(() => this.client.tombstoneStream(this.settings.prefix + stream, this.options));
    } catch (cause) {
      if (!(cause instanceof StreamDeletedError)) throw unavailable(cause);
    }
  }

  /** A scavenge that is already running takes only what was removed before it began, so this needs one of its own. */
  async purge(signal: AbortSignal): Promise<void> {
    for (let tries = 0; tries < SCAVENGE_WAIT.tries; tries++) {
      // Any node takes a scavenge, so the leader is found first.
      await this.ping();
      const started = await this.call(() => startScavenge(this.client, this.options)).catch(
        (cause: unknown) => {
          if (!(cause instanceof AccessDeniedError)) throw unavailable(cause);
          throw new StoreUnavailable('EventStoreDB refused a scavenge. Its user must be in $ops or $admins.');
        },
      );
      if (started) return;
      await sleep(SCAVENGE_WAIT.pauseMs, undefined, { signal });
    }
    throw new StoreUnavailable('EventStoreDB is still busy with an earlier scavenge.');
  }

  async ping(): Promise<void> {
    await this.read(checkRead(FORMAT_STREAM, 0, { count: 1 }));
  }

  async close(): Promise<void> {
    await this.client.dispose();
  }

  private async readNewest(stream: string, name: string): Promise<StoredRecord | undefined> {
    return (await this.readRange(stream, { stream: name, fromRevision: 'end', count: 1, bytes: 0 }))
      .records[0];
  }

  private async readRange(stream: string, range: Range): Promise<ReadResult> {
    try {
      return await this.call(() => readRaw(this.client, range, this.options));
    } catch (cause) {
      throw cause instanceof StreamDeletedError ? new StreamDeleted(stream) : unavailable(cause);
    }
  }

  private async call<T>(send: () => Promise<T>): Promise<T> {
    try {
      const answer = await this.limiter.run(() => atLeader(send));
      this.lastCallFailed = false;
      return answer;
    } catch (error) {
      this.lastCallFailed = !isConflict(error);
      throw error;
    }
  }
}

async function atLeader<T>(send: () => Promise<T>): Promise<T> {
  for (let redirects = 0; ; redirects++) {
    try {
      return await withTimeout(send());
    } catch (error) {
      // The client changes node in the next turn, and whatever is sent after that goes to the new one.
      await nextTurn();
      if (!(error instanceof NotLeaderError) || redirects === MAX_REDIRECTS) throw error;
    }
  }
}

const literally = (text: string): string => text.replaceAll(/[^\w]/g, '\\$&');

function unavailable(cause: unknown): StoreUnavailable {
  if (cause instanceof StoreUnavailable) return cause;
  return new StoreUnavailable(`EventStoreDB is unavailable: ${describeError(cause)}.`, { cause });
}

import { LedgerError, LedgerProblem, LedgerUnreachable } from './errors.js';
import { newIdempotencyKey } from './idempotency-key.js';
import { asJson, asJsonWith, readFailure, type ReadResponse } from './responses.js';
import {
  askedWaitMs,
  backoffMs,
  defaultRetries,
  isTransient,
  mayHaveBeenApplied,
  RequestTimeout,
  sleep,
} from './retry.js';
import type { Entry, Page } from './shapes.js';

export interface ClientOptions {
  /** Where the server is, such as `http://127.0.0.1:3000`. */
  readonly url: string | URL;
  /** A member's key, or the admin key. */
  readonly key: string;
  /** How many more times to try a call that failed and is safe to repeat; by default 3, or 6 while a proxy answers. */
  readonly retries?: number | undefined;
  /** How long one try may take, and the longest `Retry-After` to wait for; 30,000 by default. */
  readonly timeoutMs?: number | undefined;
  readonly fetch?: typeof fetch | undefined;
}

export interface CallOptions {
  readonly signal?: AbortSignal | undefined;
}

export interface CreateOptions extends CallOptions {
  /** A fresh one by default. Give your own to repeat a request safely across calls. */
  readonly idempotencyKey?: string | undefined;
}

export interface SendOptions extends CreateOptions {
  /** Refuse with `stale` unless this is still the head. */
  readonly expect?: number | undefined;
  /** 32 to 64 hex digits, mixed into any draw unless the input has `entropy`. 128 fresh random bits by default. */
  readonly entropy?: string | undefined;
}

/** A POST that is applied at most once, however often it has to be retried. */
export function idempotentPost(options: CreateOptions = {}, json?: unknown): Omit<Call, 'path'> {
  const { idempotencyKey = newIdempotencyKey(), signal } = options;
  return { method: 'POST', idempotencyKey, signal, json };
}

/** Gives the newest entry that the caller has taken in, if any. */
export type GetSeen = () => Pick<Entry, 'seq' | 'hash'> | undefined;

export interface Call extends CallOptions {
  readonly method?: 'GET' | 'POST' | 'DELETE';
  readonly path: string;
  readonly query?: object | undefined;
  readonly json?: unknown;
  readonly upload?: NonNullable<RequestInit['body']>;
  /** JSON Lines by default. */
  readonly uploadType?: string;
  readonly idempotencyKey?: string;
  readonly entropy?: string;
  readonly getSeen?: GetSeen | undefined;
  /** For a call that reads a whole ledger, whose duration has no useful bound. */
  readonly noTimeout?: boolean;
  /** For a POST that changes nothing, which is as safe to repeat as a GET. */
  readonly onlyReads?: boolean;
  /** For a caller that tries again by itself. */
  readonly noRetry?: boolean;
}

/** A call to a path under one campaign. */
export type CampaignCall = <T>(path: string, call: Omit<Call, 'path'>, read?: ReadResponse<T>) => Promise<T>;

function parseAddress(url: string | URL): string {
  const address = String(url).trim();
  if (!/^https?:\/\/[^/]/i.test(address))
    throw new TypeError(`url must start with http:// or https://, and "${address}" does not.`);
  return address.replace(/[?#].*/, '').replace(/\/+$/, '');
}

function parseKey(pasted: unknown): string {
  const key = typeof pasted === 'string' ? pasted.trim() : '';
  if (/^[ -~]+$/.test(key)) return key;
  throw new TypeError(
    'key must be a key that the ledger gave out. This one is empty or has a stray character.',
  );
}

function toQueryString(query: object = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(
    given.map(([name, value]): [string, string] => [name, String(value)]),
  ).toString();
  return search && `?${search}`;
}

/** Sends requests to one server with one key, and retries them where that is safe. */
export class Connection {
  readonly url: string;
  readonly timeoutMs: number;
  private readonly retries: number | undefined;
  // Truly private, so that logging a client does not print its key.
  readonly #key: string;
  readonly #fetch: ClientOptions['fetch'];

  constructor({ url, key, retries, timeoutMs = 30_000, fetch }: ClientOptions) {
    this.url = parseAddress(url);
    this.timeoutMs = timeoutMs;
    this.retries = retries;
    this.#key = parseKey(key);
    this.#fetch = fetch;
  }

  /** A member's key starts with its campaign's id and a dot. */
  get campaignOfKey(): string | undefined {
    return /^(.+)\.[0-9a-f]+$/.exec(this.#key)?.[1];
  }

  /** Sends a request once, with no retry. */
  async request(call: Call, signal: AbortSignal): Promise<Response> {
    const { method = 'GET', path, query, json, upload, uploadType, idempotencyKey, entropy } = call;
    const seen = call.getSeen?.();
    const response = await (this.#fetch ?? fetch)(this.url + path + toQueryString(query), {
      method,
      signal,
      headers: {
        authorization: `Bearer ${this.#key}`,
        ...(json !== undefined && { 'content-type': 'application/json' }),
        // A form states its own type, which names the boundary between its parts.
        ...(upload !== undefined &&
          !(upload instanceof FormData) && { 'content-type': uploadType ?? 'application/x-ndjson' }),
        ...(idempotencyKey !== undefined && { 'idempotency-key': idempotencyKey }),
        ...(entropy !== undefined && { 'ledger-entropy': entropy }),
        ...(seen && { 'ledger-seen': `${seen.seq}:${seen.hash}` }),
      },
      body: json === undefined ? (upload ?? null) : JSON.stringify(json),
      ...(upload instanceof ReadableStream && { duplex: 'half' }),
    });
    if (!response.ok) throw await readFailure(response);
    return response;
  }

  toLedgerError(thrown: unknown): LedgerError {
    if (thrown instanceof LedgerError) return thrown;
    const message = `The ledger at ${this.url} did not answer. Check the address and the connection.`;
    return new LedgerUnreachable(message, { cause: thrown });
  }

  /** Retries while the failure is transient and repeating the call cannot apply it twice. */
  async call<T>(call: Call, read: ReadResponse<T> = asJson): Promise<T> {
    const { method = 'GET', signal, idempotencyKey, upload, noTimeout, onlyReads = method === 'GET' } = call;
    let outcomeUnknown = false;
    for (let failures = 0; ; failures++) {
      const timeout = new RequestTimeout(signal);
      try {
        const answer = this.request(call, timeout.signal).then(read);
        return await timeout.within(noTimeout ? Infinity : this.timeoutMs, answer);
      } catch (thrown) {
        signal?.throwIfAborted();
        const error = this.toLedgerError(thrown);
        // The server looks up the idempotency key before it applies the rules, so a 409 means that no earlier try
        // was applied.
        const refusedByRules = error instanceof LedgerProblem && error.status === 409;
        outcomeUnknown = !onlyReads && !refusedByRules && (outcomeUnknown || mayHaveBeenApplied(error));
        const safe = (!outcomeUnknown || idempotencyKey !== undefined) && !(upload instanceof ReadableStream);
        const pause = backoffMs(error, failures);
        const retryAfterTooLong = askedWaitMs(error) > this.timeoutMs;
        const retries = call.noRetry ? 0 : (this.retries ?? defaultRetries(error));
        if (!safe || !isTransient(error) || failures >= retries || retryAfterTooLong)
          throw Object.assign(error, { mayHaveLanded: outcomeUnknown, idempotencyKey });
        await sleep(pause, signal);
      } finally {
        timeout.release();
      }
    }
  }

  /**
   * A whole list. A page may be shorter than `limit`, so only `next` says whether more follows. Later pages are read
   * at the first one’s position, so that new entries cannot shift them.
   */
  async *items<One>(call: Call): AsyncGenerator<One, void> {
    let query = call.query;
    for (;;) {
      const { items, next, at } = await this.call({ ...call, query }, async (response) => ({
        ...(await asJsonWith<Page<One>>('items')(response)),
        at: response.headers.get('ledger-seq') ?? undefined,
      }));
      yield* items;
      if (next === null) return;
      query = { ...query, after: next, at };
    }
  }
}

export async function collect<One>(items: AsyncIterable<One>): Promise<One[]> {
  const all: One[] = [];
  for await (const item of items) all.push(item);
  return all;
}

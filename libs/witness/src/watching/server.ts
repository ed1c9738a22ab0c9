import { printable } from '../checks/unsound.js';
import { isRecord, tryParseJson } from '../format/shapes.js';

/** The server could not be reached or understood. That is no verdict on the history. */
export class CannotCheck extends Error {
  override readonly name = 'CannotCheck';

  constructor(
    message: string,
    /** The HTTP status, if the ledger itself answered with a refusal. */
    readonly status?: number,
  ) {
    super(printable(message));
  }
}

/** The server gives no entries where it has signed for some. Only a new receipt tells whether they are gone. */
export class EntriesMissing extends CannotCheck {}

/** The server itself says that it cannot read a stored event. */
export class StoreDamaged extends Error {
  constructor(readonly seq: number) {
    super(`Stored event ${seq} cannot be read.`);
  }
}

export interface ServerOptions {
  /** Where the server is, such as `http://127.0.0.1:3000`. */
  readonly url: string;
  /** A member's key. */
  readonly key: string;
  /** The id of a fork that is open to the member's table, to watch in place of the key's own campaign. */
  readonly fork?: string | undefined;
  readonly fetch?: typeof fetch | undefined;
}

const TIMEOUT_MS = 30_000;
/** A page of entries stops at half a megabyte, plus the entry that took it there. */
const MOST_CHARACTERS = 16 * 1024 * 1024;
const MOST_ENTRIES_A_PAGE = 1000;
/** A verification reads the whole history, so a server that keeps failing is asked for one no more often than this. */
const VERIFY_EVERY_MS = 10 * 60_000;

async function boundedText({ body }: Response): Promise<string> {
  const reader = (body as ReadableStream<Uint8Array> | null)?.getReader();
  const decoder = new TextDecoder();
  let text = '';
  for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) {
    text += decoder.decode(read.value, { stream: true });
    if (text.length <= MOST_CHARACTERS) continue;
    await reader?.cancel();
    throw new CannotCheck("The answer is longer than any of a ledger's.");
  }
  return text;
}

function parseObject(text: string): Readonly<Record<string, unknown>> {
  const value = tryParseJson(text);
  return isRecord(value) ? value : {};
}

const damageAt = (seq: unknown) => (Number.isSafeInteger(seq) ? new StoreDamaged(Number(seq)) : undefined);

const notALedger = () => new CannotCheck("The answer is not a ledger's. Check the address and any proxy.");

/** The requests that a witness makes. Nothing that they give is trusted, so it comes unparsed or untyped. */
export class WatchedServer {
  readonly campaign: string;
  private readonly url: string;
  // Truly private, so that logging a witness does not print its key.
  readonly #key: string;
  readonly #fetch: ServerOptions['fetch'];
  private verifiedAt = -Infinity;

  constructor({ url, key, fork, fetch }: ServerOptions) {
    const campaign = /^([\w-]+)\.[!-~]+$/.exec(key)?.[1];
    if (campaign === undefined)
      throw new TypeError("The key must be a member's, which starts with its campaign's id and a dot.");
    this.campaign = fork ?? campaign;
    this.url = url.replace(/\/+$/, '');
    this.#key = key;
    this.#fetch = fetch;
  }

  async verifierKey(): Promise<string> {
    try {
      const { verifierKey } = parseObject(await this.get('/v1/identity'));
      if (typeof verifierKey === 'string') return verifierKey;
    } catch (error) {
      if (!(error instanceof CannotCheck) || error.status !== 404) throw error;
      throw new CannotCheck(
        'This server signs no receipts. Check the address, or have its host upgrade it.',
        404,
      );
    }
    throw notALedger();
  }

  /** For the last whole entry up to a position, or for the head. */
  receipt(at?: number): Promise<string> {
    return this.ofCampaign(at === undefined ? '/receipt' : `/receipt?at=${at}`);
  }

  /** `damaged` is an earlier event that is not as it was stored. */
  denial(seq: number, hash: string, damaged?: number): Promise<string> {
    const hint = damaged === undefined ? '' : `&damaged=${damaged}`;
    return this.ofCampaign(`/denial?seq=${seq}&hash=${encodeURIComponent(hash)}${hint}`);
  }

  /** A page of the entries after a position. It may stop short of `upTo`, or go beyond it. */
  async entries(after: number, upTo: number): Promise<readonly unknown[]> {
    const limit = Math.min(upTo - after, MOST_ENTRIES_A_PAGE);
    const page = await this.ofCampaign(`/entries?after=${after}&limit=${limit}`).catch(
      async (error: unknown) => {
        throw (error instanceof CannotCheck && error.status === 500 && (await this.damageFound())) || error;
      },
    );
    const { items } = parseObject(page);
    if (Array.isArray(items)) return items as unknown[];
    throw notALedger();
  }

  /** After a 500, asks the server to verify itself, since an edited entry can be readable and yet fail to be shown. */
  private async damageFound(): Promise<StoreDamaged | undefined> {
    if (performance.now() - this.verifiedAt < VERIFY_EVERY_MS) return undefined;
    this.verifiedAt = performance.now();
    const { fault } = parseObject(await this.ofCampaign('/verification').catch(() => ''));
    return isRecord(fault) && fault.check !== 'rules' ? damageAt(fault.entry) : undefined;
  }

  private ofCampaign(path: string): Promise<string> {
    return this.get(`/v1/campaigns/${this.campaign}${path}`, { authorization: `Bearer ${this.#key}` });
  }

  private async get(path: string, headers: Record<string, string> = {}): Promise<string> {
    try {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      // An answer that a cache had kept would look like a rollback.
      const request = { headers, signal, cache: 'no-store', redirect: 'error' } as const;
      const response = await (this.#fetch ?? fetch)(this.url + path, request);
      const text = await boundedText(response);
      if (response.ok) return text;
      const { code, detail, entry } = parseObject(text);
      const damage = code === 'campaign-damaged' && damageAt(entry);
      if (damage) throw damage;
      // A proxy's own 401 says nothing of the key, and nor does the ledger's to a request that lost its key on the way.
      if (typeof code !== 'string' || code === 'missing-key')
        throw new CannotCheck(
          `The answer (status ${response.status}) is not a ledger's. Check the address and any proxy.`,
        );
      const said = typeof detail === 'string' ? ` It says: ${detail}` : '';
      throw new CannotCheck(`The server answered with status ${response.status}.${said}`, response.status);
    } catch (error) {
      throw error instanceof CannotCheck || error instanceof StoreDamaged
        ? error
        : new CannotCheck(`The server at ${this.url} did not answer.`);
    }
  }
}

import * as http from 'node:http';
import * as https from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import { isRecord } from '@ledger/rulebook';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { OPTIONS, type ServerOptions } from '../../config/config.module.js';
import { addressGuard } from './address-guard.js';
import { resolveHost } from './resolve-host.js';

export interface Post {
  readonly url: URL;
  readonly headers: Readonly<Record<string, string>>;
  /** JSON. */
  readonly body: string;
}

export interface Answer {
  readonly status: number;
  readonly headers: http.IncomingHttpHeaders;
  /** The start of the body, where a 429 may say how long to wait, and Discord gives a code. It is never shown or stored. */
  readonly body: string;
}

/** Why there was no answer, in words that hold no part of the URL. */
export interface NoAnswer {
  readonly status: null;
  readonly detail: string;
}

const MAX_ANSWER_BYTES = 8 * 1024;

const CONNECTIONS = {
  keepAlive: true,
  /** An idle connection is dropped before most servers would drop it, so that nothing is sent on one that is closing. */
  timeout: 2000,
  /** Node's default gives up on a far server's first address before it could have answered. */
  autoSelectFamilyAttemptTimeout: 2000,
};

/** Pins a connection to the addresses that were checked, whatever DNS answers later. */
function pinnedTo(addresses: readonly string[]): LookupFunction {
  const found = addresses.map((address) => ({ address, family: isIP(address) }));
  return (_name, { all }, answer) =>
    setImmediate(() => answer(null, all ? found : (found[0]?.address ?? ''), found[0]?.family));
}

async function readStart(response: http.IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of response as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      if ((bytes += chunk.length) >= MAX_ANSWER_BYTES) break;
    }
  } catch {
    // The status has come, and it stands even if the body breaks off.
  }
  return Buffer.concat(chunks).toString();
}

/** Posts to webhooks' URLs, and only ever to addresses that the guard allows. It follows no redirect. */
@Injectable()
export class WebhookClient implements OnApplicationShutdown {
  private readonly isAllowed: (address: string) => boolean;
  private readonly timeoutSeconds: number;
  private readonly plain = new http.Agent(CONNECTIONS);
  private readonly secure = new https.Agent(CONNECTIONS);

  constructor(@Inject(OPTIONS) { webhooksAllow = [], webhooksTimeout }: ServerOptions) {
    this.isAllowed = addressGuard(webhooksAllow);
    this.timeoutSeconds = webhooksTimeout;
  }

  /** A name that is not found and one that is private are refused alike, so that nobody can map the operator's network. */
  async resolveIfAllowed(url: URL): Promise<string[] | undefined> {
    const addresses = await resolveHost(url);
    return addresses.length > 0 && addresses.every(this.isAllowed) ? addresses : undefined;
  }

  /** It throws only when the signal aborts. */
  async post(post: Post, signal: AbortSignal): Promise<Answer | NoAnswer> {
    const addresses = await this.resolveIfAllowed(post.url);
    signal.throwIfAborted();
    if (!addresses) return { status: null, detail: 'The host does not resolve to a public address.' };
    const timeout = AbortSignal.timeout(this.timeoutSeconds * 1000);
    try {
      const response = await this.request(post, addresses, AbortSignal.any([signal, timeout]));
      return { status: response.statusCode ?? 0, headers: response.headers, body: await readStart(response) };
    } catch (error) {
      signal.throwIfAborted();
      if (timeout.aborted) return { status: null, detail: `No answer came in ${this.timeoutSeconds} s.` };
      // The error's message may quote the URL, and its code cannot.
      const code = isRecord(error) && typeof error.code === 'string' ? ` (${error.code})` : '';
      return { status: null, detail: `The connection failed${code}.` };
    }
  }

  onApplicationShutdown(): void {
    this.plain.destroy();
    this.secure.destroy();
  }

  private request({ url, headers, body }: Post, addresses: readonly string[], signal: AbortSignal) {
    const [{ request }, agent] = url.protocol === 'https:' ? [https, this.secure] : [http, this.plain];
    const options = {
      method: 'POST',
      agent,
      signal,
      lookup: pinnedTo(addresses),
      headers: { ...headers, 'content-type': 'application/json', 'content-length': Buffer.byteLength(body) },
    };
    return new Promise<http.IncomingMessage>((resolve, reject) => {
      request(url, options, resolve)
        .on('error', reject)
        // Node closes a request with neither a response nor an error when the receiver answers 101.
        .on('close', () => reject(new Error('closed')))
        .end(body);
    });
  }
}

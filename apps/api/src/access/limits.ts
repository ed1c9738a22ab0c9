import type { ServerResponse } from 'node:http';
import { Refusal } from '@ledger/rulebook';
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';

/** Each is turned off by 0. */
export interface Allowances {
  /** Requests a minute, for each key. */
  readonly rateLimit: number;
  /** Failed sign-ins a minute, for each address. */
  readonly signInLimit: number;
  /** Streams open at once, for each key. */
  readonly maxStreams: number;
}

const STREAM_RETRY_SECONDS = 5;

/** Counts in windows of a minute, each starting at its first request. */
function perMinute(points: number, code: string, cause: string) {
  if (points === 0) return () => undefined;
  const limiter = new RateLimiterMemory({ points, duration: 60, keyPrefix: '' });
  const refuse = (spent: unknown): never => {
    if (!(spent instanceof RateLimiterRes)) throw spent;
    const retryAfter = Math.max(1, Math.ceil(spent.msBeforeNext / 1000));
    throw new Refusal('too-fast', code, `${cause} Try again in ${retryAfter} s.`, { retryAfter });
  };
  return (who: string) => limiter.consume(who).catch(refuse);
}

/** What one caller may ask of this server. Only real keys are counted by key, so made-up ones take no memory. */
export class Limits {
  readonly countRequest: (keyHash: string) => Promise<unknown> | undefined;
  readonly countFailedSignIn: (address: string) => Promise<unknown> | undefined;

  private readonly maxStreams: number;
  private readonly streams = new Map<string, number>();

  constructor({ rateLimit, signInLimit, maxStreams }: Allowances) {
    this.maxStreams = maxStreams;
    this.countRequest = perMinute(
      rateLimit,
      'rate-limited',
      `This key is over its limit of ${rateLimit} requests a minute.`,
    );
    this.countFailedSignIn = perMinute(
      signInLimit,
      'too-many-failed-sign-ins',
      `This key is unknown, replaced or revoked, and your address has sent over ${signInLimit} such in a minute.`,
    );
  }

  /** Takes one of a key's places for streams, until the response closes. */
  holdStream(keyHash: string, response: ServerResponse): void {
    if (this.maxStreams === 0 || response.destroyed) return;
    const open = this.streams.get(keyHash) ?? 0;
    if (open >= this.maxStreams) {
      const detail = `This key is at its limit of ${this.maxStreams} open streams. Close one first.`;
      throw new Refusal('too-fast', 'too-many-streams', detail, { retryAfter: STREAM_RETRY_SECONDS });
    }
    this.streams.set(keyHash, open + 1);
    response.once('close', () => {
      const left = (this.streams.get(keyHash) ?? 1) - 1;
      if (left > 0) this.streams.set(keyHash, left);
      else this.streams.delete(keyHash);
    });
  }
}

import { type CampaignClient, LedgerClient } from '@ledger/client';

const TIMEOUT_MS = 10_000;

/** The server that the bot is a client of. */
export class Ledger {
  constructor(private readonly url: string) {}

  /** Throws unless a ledger answers at the address. That route needs no key. */
  async check(): Promise<void> {
    await new LedgerClient({ url: this.url, key: 'none', timeoutMs: TIMEOUT_MS, retries: 3 }).identity();
  }

  /** For a call that can simply fail. */
  brief(key: string): CampaignClient {
    return new LedgerClient({ url: this.url, key, timeoutMs: TIMEOUT_MS, retries: 1 }).campaign();
  }

  /** For a write whose outcome must be found out. It repeats a call, under one idempotency key, until its signal aborts. */
  patient(key: string): CampaignClient {
    return new LedgerClient({ url: this.url, key, timeoutMs: TIMEOUT_MS, retries: Infinity }).campaign();
  }
}

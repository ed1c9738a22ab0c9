import { setTimeout as sleep } from 'node:timers/promises';
import { type CampaignClient, type Entry, LedgerClient, LedgerProblem } from '@ledger/client';
import { counted } from '@ledger/rulebook';
import { Outbox } from './follow-outbox.js';
import { FollowReport, Outage } from './follow-report.js';
import { withScratch } from './foundry-folder.js';
import { FoundryWorld } from './foundry-world.js';
import { cleanOptions, type ImportLogOptions } from './import-log.js';

const POLL_MS = 500;

/** How often a quiet follower asks the ledger whether its key and its history still stand. */
const CHECK_MS = 5000;

/** The pause after a failure to read the world or to reach the ledger. */
const RETRY_MS = 2000;

/** Only the ledger's own refusal is final. Anything else may pass, as a restart, a proxy's error or a full disk does. */
const isFinal = (error: unknown): error is LedgerProblem =>
  error instanceof LedgerProblem &&
  error.status < 500 &&
  ![408, 429].includes(error.status) &&
  error.code !== 'import-interrupted';

/** Refusals of changes that the GM has overtaken, by revoking a speaker or disclosing a roll. The next try allows for that. */
const OVERTAKEN = ['unknown-member', 'unknown-character', 'nothing-sealed'];

/** Brings in a world's whole log, and then its changes, until it is stopped or the ledger refuses. */
class Follower {
  readonly outbox: Outbox;
  private readonly campaign: CampaignClient;
  private readonly outages = { world: new Outage('the world'), ledger: new Outage('the ledger') };
  /** The ledger's head after the last upload. If the ledger loses it, it may have lost rolls too. */
  private seen: Pick<Entry, 'seq' | 'hash'> | undefined;
  /** When each thing is next due, on a clock that cannot be set. */
  private readonly due = { read: 0, send: 0, check: 0 };

  constructor(
    private readonly world: FoundryWorld,
    { url, key, speaker, json = false }: ImportLogOptions,
  ) {
    this.campaign = new LedgerClient({ url, key, retries: 0 }).campaign().withSeen(() => this.seen);
    this.outbox = new Outbox(this.campaign, speaker, new FollowReport(json));
  }

  async run(signal: AbortSignal): Promise<void> {
    await this.read(signal);
    for (;;) {
      if (performance.now() >= this.due.send) await this.trySend(signal);
      await sleep(POLL_MS, undefined, { signal });
      // It reads on while the ledger is away, so that a log which is flushed meanwhile loses nothing.
      if (performance.now() >= this.due.read) await this.tryRead(signal);
    }
  }

  private async read(signal: AbortSignal): Promise<void> {
    for await (const [id, json] of this.world.changes()) {
      signal.throwIfAborted();
      this.outbox.messages.set(id, Buffer.from(json));
    }
  }

  private async tryRead(signal: AbortSignal): Promise<void> {
    try {
      await this.read(signal);
      this.outages.world.end();
    } catch (error) {
      signal.throwIfAborted();
      this.outages.world.begin(error);
      this.due.read = performance.now() + RETRY_MS;
    }
  }

  private async trySend(signal: AbortSignal): Promise<void> {
    const { hasStarted, messages } = this.outbox;
    const hasNews = !hasStarted || messages.size > 0;
    if (!hasNews && performance.now() < this.due.check) return;
    try {
      if (hasNews) await this.outbox.send(signal);
      if (!hasStarted) console.error('Following the world. Press Ctrl-C to stop.');
      this.seen = (await this.campaign.get('/', {}, { signal })).head;
      this.due.check = performance.now() + CHECK_MS;
      this.outages.ledger.end();
    } catch (error) {
      signal.throwIfAborted();
      if (isFinal(error) && !(hasStarted && OVERTAKEN.includes(error.code))) throw error;
      this.outages.ledger.begin(error);
      this.due.send = performance.now() + RETRY_MS;
    }
  }
}

/** Follows a running Foundry world. Ctrl-C ends it with exit code 0. */
export async function followLog(path: string, given: ImportLogOptions): Promise<void> {
  const options = cleanOptions(given);
  const stop = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => stop.abort());
  await withScratch(async (scratch) => {
    for (;;) {
      const follower = new Follower(new FoundryWorld(path, scratch), options);
      try {
        await follower.run(stop.signal);
      } catch (error) {
        if (stop.signal.aborted) {
          const { size } = follower.outbox.messages;
          const left =
            size > 0 ? ` The next run will send the ${counted(size, 'message')} still waiting.` : '';
          console.error(`Stopped.${left}`);
          return;
        }
        if (!isFinal(error)) throw error;
        if (error.code !== 'history-changed')
          throw new Error(`Stopped, since the ledger refused (${error.code}). ${error.message}`, {
            cause: error,
          });
        console.error("The ledger's history has changed, as after a restore. Sending the whole log again.");
      }
    }
  });
}

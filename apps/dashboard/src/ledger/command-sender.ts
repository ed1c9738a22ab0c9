import type { CampaignClient, Entry } from '@ledger/client';
import type { PageWitness } from '../witness/page-witness.js';
import { type Attention, attentionAtPress, REACTION_MS } from './attention.js';
import { type Action, bearsOn, standsAlone } from './bearing.js';
import { before, isInFeed } from './entries.js';
import { sendOnce } from './send-once.js';
import { isProblem, NotSent } from './server.js';

/** How often a command is sent again past entries that do not bear on it, before the table is called too busy. */
const MOST_TRIES = 12;
const MOST_REMEMBERED = 100;

/** After this long with no answer, someone may think that their press was missed. */
const SLOW_MS = 1500;

/** Asks the user whether a command should still be sent, now that these entries have come. */
export interface Question {
  readonly command: string;
  readonly entries: readonly Entry[];
  readonly answer: (send: boolean) => void;
}

interface Store {
  readonly api: CampaignClient;
  readonly witness: PageWitness;
  readonly state: { readonly head: number };
  positionShownAt(time: number): number;
  check(entries: readonly Entry[]): void;
  sent(action: Action, entry: Entry): void;
}

interface OwnEntry {
  readonly entry: Entry;
  readonly action: Action;
  readonly actedAt: number;
  readonly answeredAt: number;
}

/**
 * The one way that the page sends a command. Commands go one at a time, in order, so no tap is lost. Each is sent
 * against the position that the user saw. If entries have come since, it goes on by itself when none of them bears on
 * the command, and otherwise asks first.
 */
export class CommandSender {
  onQuestion: (question: Question | undefined) => void = () => undefined;
  /** Called when a retry turns out to have been applied the first time. */
  onRepeat: (entry: Entry) => void = () => undefined;
  /** Called when an answer is slow to come, and again when the wait is over. */
  onSlow: (isSlow: boolean) => void = () => undefined;

  private queue: Promise<unknown> = Promise.resolve();
  private own: readonly OwnEntry[] = [];
  /** The user has been asked about everything up to this position, so they have seen it. */
  private askedUpTo = 0;

  constructor(private readonly store: Store) {}

  /** Sends a command. With `expect`, the caller names the position and handles a `stale` refusal itself. */
  async send(command: string, input: Action['input'] = {}, { expect }: { expect?: number } = {}) {
    const { api, state, witness } = this.store;
    const attention = attentionAtPress();
    const seen = Math.max(this.store.positionShownAt(attention.lookedAt), this.askedUpTo);
    const action = { command, input };
    const entry = await sendOnce([api.id, command, input], (key) =>
      this.inTurn(async () => {
        const { entropy, committed } = witness.dice.sending(key.idempotencyKey);
        const post = (position?: number) =>
          this.timed(api.sendUnchecked(command, input, { ...key, entropy, expect: position }));
        const made = await (expect !== undefined || standsAlone(action)
          ? post(expect)
          : this.sendAgainst(seen, post, action, attention));
        const used = typeof input.entropy === 'string' ? input.entropy : entropy;
        witness.prove(made, { command, entropy: used, committed });
        const own = { entry: made, action, actedAt: attention.actedAt, answeredAt: performance.now() };
        this.own = [...this.own.slice(-MOST_REMEMBERED), own];
        return made;
      }),
    );
    this.store.sent(action, entry);
    if (entry.seq <= state.head) this.onRepeat(entry);
    return entry;
  }

  private timed(answer: Promise<Entry>): Promise<Entry> {
    const timer = setTimeout(() => this.onSlow(true), SLOW_MS);
    return answer.finally(() => {
      clearTimeout(timer);
      this.onSlow(false);
    });
  }

  private inTurn(work: () => Promise<Entry>): Promise<Entry> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private async sendAgainst(
    seen: number,
    post: (expect: number) => Promise<Entry>,
    action: Action,
    attention: Attention,
  ): Promise<Entry> {
    for (let tries = 0, position = this.skipOwn(seen, action, attention); tries < MOST_TRIES; tries++) {
      try {
        return await post(position);
      } catch (error) {
        if (!isProblem(error) || error.code !== 'stale') throw error;
      }
      const unseen = await this.store.api.all('/entries', { after: position });
      this.store.check(unseen);
      position = unseen.at(-1)?.seq ?? position;
      const entries = unseen.filter((entry) => isInFeed(entry) && this.isNews(entry, action, attention));
      if (entries.length === 0) continue;
      this.askedUpTo = position;
      const { command } = action;
      const agreed = await new Promise<boolean>((answer) => this.onQuestion({ command, entries, answer }));
      this.onQuestion(undefined);
      if (!agreed) throw new NotSent('Nothing was sent.');
    }
    throw new NotSent('Too much is happening at once, so nothing was sent. Try again.');
  }

  /** The position after the user's own entries that follow `seen`. Quick taps then take one request each. */
  private skipOwn(seen: number, action: Action, attention: Attention): number {
    let position = seen;
    for (const { entry } of this.own)
      if (before(entry) === position && !this.isNews(entry, action, attention)) position = entry.seq;
    return position;
  }

  private isNews(entry: Entry, action: Action, { actedAt, aimedAt, inDialog }: Attention): boolean {
    const own = this.own.find((one) => one.entry.seq === entry.seq);
    // The user's own entry is no news to them, unless it put another action under a finger that had not moved.
    if (own) {
      const isRepeat = JSON.stringify(own.action) === JSON.stringify(action);
      return !isRepeat && own.actedAt >= aimedAt && own.answeredAt > actedAt - REACTION_MS;
    }
    return bearsOn(entry, action, !inDialog && entry.seq <= this.store.positionShownAt(actedAt));
  }
}

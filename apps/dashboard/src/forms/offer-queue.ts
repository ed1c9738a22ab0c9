import type { CampaignClient, Intent, Offer } from '@ledger/client';
import { sleep } from '../sleep.js';

const BATCH = 60;

/** The pause before each request, so that all the buttons on a screen share one and stay far below the rate limit. */
export const GATHER_MS = 25;

interface Waiting {
  readonly intent: Intent;
  readonly askers: ((offer: Promise<Offer>) => void)[];
}

/** Asks the server for offers, in batches and one request at a time. An answer is kept until the next entry arrives. */
export class OfferQueue {
  private readonly answers = new Map<string, Promise<Offer>>();
  private readonly waiting = new Map<string, Waiting>();
  private head = 0;
  private working = false;

  constructor(private readonly api: Pick<CampaignClient, 'offers'>) {}

  /** `head` is the newest entry that the page knows of. */
  ask(intent: Intent, head: number): Promise<Offer> {
    if (head > this.head) this.answers.clear();
    this.head = Math.max(head, this.head);
    const key = JSON.stringify(intent);
    const answer = this.answers.get(key) ?? this.enqueue(key, intent);
    this.answers.set(key, answer);
    return answer;
  }

  private enqueue(key: string, intent: Intent): Promise<Offer> {
    const waiting = this.waiting.get(key) ?? { intent, askers: [] };
    this.waiting.set(key, waiting);
    if (!this.working) void this.work();
    return new Promise((resolve) => waiting.askers.push(resolve));
  }

  private async work(): Promise<void> {
    this.working = true;
    while (this.waiting.size > 0) {
      await sleep(GATHER_MS);
      // The server bounds the work of each request, so an open form's choices go first, and by themselves.
      const forForm = [...this.waiting].filter(([, { intent }]) => intent.choices);
      const batch = (forForm.length > 0 ? forForm : [...this.waiting]).slice(0, BATCH);
      for (const [key] of batch) this.waiting.delete(key);
      const offers = this.api.offers(batch.map(([, { intent }]) => intent));
      for (const [index, [, { askers }]] of batch.entries())
        for (const answer of askers) answer(offers.then((all) => all[index] as Offer));
      await offers.catch(() => batch.forEach(([key]) => this.answers.delete(key)));
    }
    this.working = false;
  }
}

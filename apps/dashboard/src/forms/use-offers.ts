import type { Intent, Offer } from '@ledger/client';
import { useEffect, useState } from 'preact/hooks';
import { type Table, useTable } from '../ledger/index.js';
import { OfferQueue } from './offer-queue.js';
import type { Input } from './schema.js';

export const TYPING_PAUSE_MS = 120;

/** The intent (a question for the rules) that asks whether a form which starts with this input can be completed. */
export const startOf = (command: string, input: Input = {}): Intent => ({
  command,
  input,
  partial: true,
  declared: true,
});

const queues = new WeakMap<Table['store'], Map<number | undefined, OfferQueue>>();

/** Asks the rules what they would say to each intent, now or `at` a position. The result is empty if the server does not answer. */
export function askOffers({ store }: Table, intents: readonly Intent[], at?: number): Promise<Offer[]> {
  const byPosition = queues.get(store) ?? new Map<number | undefined, OfferQueue>();
  const queue = byPosition.get(at) ?? new OfferQueue({ offers: (batch) => store.api.offers(batch, { at }) });
  queues.set(store, byPosition.set(at, queue));
  return Promise.all(intents.map((intent) => queue.ask(intent, store.state.head))).catch(() => []);
}

interface Answered {
  key: string;
  head: number;
  intents: Intent[];
  offers: Offer[];
}

/** Keeps the offers for some intents up to date. With `delayMs`, it waits for typing to pause before it asks again. */
export function useOffers(intents: Intent[], delayMs = 0, at?: number) {
  const table = useTable();
  const { head, connected } = table;
  const key = JSON.stringify(intents);
  const [answered, setAnswered] = useState<Answered>();
  useEffect(() => {
    let wanted = true;
    const ask = () =>
      void askOffers(table, intents, at).then((offers) =>
        // An outdated answer is better than none, since it has the lists for a form's pickers.
        setAnswered((last) => (wanted || !last ? { key, head, intents, offers } : last)),
      );
    const timer = setTimeout(ask, answered ? delayMs : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key, head, connected, at]);
  const matching = answered?.key === key;
  return {
    /** The latest answers, which stand in while newer ones are on their way. */
    offers: answered?.offers ?? [],
    /** The intents that they answer. */
    asked: answered?.intents ?? [],
    /** Whether they answer the present intents, though perhaps from before the newest entry. */
    matching,
    pending: !matching || answered.head !== head,
  };
}

import { type Intent, type Offer, Offers } from '@ledger/rulebook';
import { paced } from '../concurrency/event-loop.js';
import { ViewerFilter } from '../secrecy/viewer-filter.js';
import { historyDryRuns } from '../undo/dry-run.js';
import type { Reader } from './reader.js';

function createOffers(reader: Reader): Offers {
  const { timeline } = reader.aggregate;
  const { head, caller } = reader.viewerFilter;
  const onHistory = historyDryRuns(timeline, ViewerFilter.forSender(timeline, head, caller));
  return new Offers(reader.rulebook, reader.viewContext(), { sender: caller, seq: head.seq + 1 }, onHistory);
}

export async function makeOffers(reader: Reader, intents: readonly Intent[]): Promise<Offer[]> {
  const offers = [];
  for await (const offer of paced(createOffers(reader).answer(intents), reader.signal))
    if (offer) offers.push(offer);
  return offers;
}

/** The commands that play is waiting for from a reader. */
export const listAwaited = (reader: Reader): ReturnType<Offers['listAwaited']> =>
  createOffers(reader).listAwaited();

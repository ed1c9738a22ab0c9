import { forbid, type Intent, type Offer, Offers } from '@ledger/rulebook';
import { paced } from '../concurrency/event-loop.js';
import { ViewerFilter } from '../secrecy/viewer-filter.js';
import { historyDryRuns } from '../undo/dry-run.js';
import type { Reader } from './reader.js';

function createOffers(reader: Reader): Offers {
  const { timeline } = reader.aggregate;
  const { head, caller } = reader.viewerFilter;
  const onHistory = historyDryRuns(timeline, ViewerFilter.forSender(timeline, head, caller));
  return new Offers(
    reader.rulebook,
    reader.viewContext(),
    { sender: caller, seq: reader.position + 1 },
    onHistory,
  );
}

export async function makeOffers(reader: Reader, intents: readonly Intent[]): Promise<Offer[]> {
  const { viewer, head } = reader.viewerFilter;
  // The rules would go by who played whom then, where every read goes by today's rights.
  if (reader.position < head.seq && viewer.role !== 'gm')
    forbid('gm-only', 'Only a GM may ask what the rules would have said in the past. Leave out `at`.');
  const offers = [];
  for await (const offer of paced(createOffers(reader).answer(intents), reader.signal))
    if (offer) offers.push(offer);
  return offers;
}

/** The commands that play is waiting for from a reader. */
export const listAwaited = (reader: Reader): ReturnType<Offers['listAwaited']> =>
  createOffers(reader).listAwaited();

import { type EventStore, ignoreDeleted } from '@ledger/store';
import { Catalogue } from '../campaigns/catalogue.js';
import { isIntact } from '../format/chain.js';
import { GENESIS } from '../format/entry.js';
import { DamagedEvent, ServerOutdated } from '../format/errors.js';
import { EntryLog } from '../log/entry-log.js';

/** What is wrong with a store's campaigns, a sentence for each. It checks every hash, and decides nothing again. */
export async function checkChains(store: EventStore): Promise<string[]> {
  const catalogue = new Catalogue(store);
  await catalogue.refresh();
  const faults = catalogue.known.isWhole ? [] : ['A record in the list of campaigns cannot be read.'];
  for (const { id, stream } of catalogue.known.listings()) {
    try {
      await checkChain(new EntryLog(store, stream)).catch(ignoreDeleted);
    } catch (error) {
      if (error instanceof DamagedEvent) faults.push(`The campaign ${id} is damaged at event ${error.seq}.`);
      else if (error instanceof ServerOutdated)
        faults.push(`A later release has written to the campaign ${id}.`);
      else throw error;
    }
  }
  return faults;
}

async function checkChain(log: EntryLog): Promise<void> {
  let previous: string = GENESIS;
  for await (const entries of log.storedAfter(0)) {
    for (const entry of entries) {
      if (entry.previous !== previous || !isIntact(entry))
        throw new DamagedEvent(entry.seq, 'does not match its hash');
      previous = entry.hash;
    }
  }
  if (previous === GENESIS) throw new DamagedEvent(1, 'is missing');
}

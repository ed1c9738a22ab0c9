import { Ledger } from '@ledger/ledger';
import { type EventStore, NO_CACHE } from '@ledger/store';
import { rulebook } from '../rulebook.js';

/** Lends `work` a ledger with no server and no cache, and closes its store afterwards. */
export async function withLedger<T>(
  opening: Promise<EventStore>,
  work: (ledger: Ledger) => Promise<T>,
): Promise<T> {
  const store = await opening;
  const ledger = new Ledger({ rulebook, store, cache: NO_CACHE });
  try {
    return await work(ledger);
  } finally {
    await ledger.close();
    await store.close();
  }
}

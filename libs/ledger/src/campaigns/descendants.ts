import { ignoreDeleted } from '@ledger/store';
import { paced } from '../concurrency/event-loop.js';
import { sha256 } from '../format/chain.js';
import { DamagedEvent } from '../format/errors.js';
import type { Ledger } from './ledger.js';

async function firstHashOf(ledger: Ledger, id: string): Promise<string | undefined> {
  const aggregate = (await ledger.find(id))?.aggregate;
  try {
    return (await aggregate?.log.entryWith(1, aggregate.head.seq).catch(ignoreDeleted))?.hash;
  } catch (error) {
    if (!(error instanceof DamagedEvent)) throw error;
    return undefined;
  }
}

/**
 * The ids of a campaign's forks and of the forks of those, oldest first. It gives nothing if there is no such campaign.
 * It goes through a deleted fork only by the record of its deletion: another table's import has the same history.
 */
export async function descendantsOf(ledger: Ledger, id: string): Promise<string[] | undefined> {
  const listings = await ledger.listings();
  const place = listings.findIndex((listing) => listing.id === id);
  if (place < 0) return undefined;
  const deleted = new Map((await ledger.eraser.deletions()).map((one) => [one.idHash, one.originalHash]));
  const line = new Map([[sha256(id), id]]);
  const isInLine = (hash: string | undefined, steps = deleted.size): boolean =>
    hash !== undefined && (line.has(hash) || (steps > 0 && isInLine(deleted.get(hash), steps - 1)));

  // A fork is listed after its original.
  for await (const listing of paced(listings.slice(place + 1))) {
    const from = await ledger.originalOf(listing.id);
    if (from === undefined || !isInLine(sha256(from))) continue;
    // A fork of an import may name an id from another server, which is someone else's here.
    const ours = await firstHashOf(ledger, id);
    if (ours === undefined || ours === (await firstHashOf(ledger, listing.id)))
      line.set(sha256(listing.id), listing.id);
  }
  return [...line.values()].slice(1);
}

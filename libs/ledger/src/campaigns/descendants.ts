import { originOf } from '@ledger/rulebook';
import { ignoreDeleted } from '@ledger/store';
import type { Aggregate } from '../aggregate/aggregate.js';
import { paced } from '../concurrency/event-loop.js';
import { DamagedEvent } from '../format/errors.js';
import type { Ledger } from './ledger.js';

async function hashAt({ log, head }: Aggregate, seq: number): Promise<string | undefined> {
  try {
    return seq <= head.seq ? (await log.entryWith(seq, head.seq))?.hash : undefined;
  } catch (error) {
    if (!(error instanceof DamagedEvent)) throw error;
    return undefined;
  }
}

/**
 * Whether a fork whose own original has been deleted descends from a campaign. Nothing says any more what that original
 * was forked from, so it goes by whose history the fork holds.
 */
async function descendsFrom(
  fork: Aggregate,
  original: Aggregate,
  id: string,
  listed: ReadonlySet<string>,
): Promise<boolean> {
  const [theirs, ours] = [fork.timeline.history, original.timeline.history];
  const { kind, from } = originOf(original.head.state);
  if (kind === 'forked') {
    const first = await hashAt(original, ours.forkedAt);
    return theirs.origin === ours.origin && (await hashAt(fork, ours.forkedAt)) === first;
  }
  if (theirs.origin === id) return true;
  // A fork from before an import's own first entry bears no trace of the import.
  return kind === 'imported' && !listed.has(theirs.origin) && originOf(fork.head.state).from !== from;
}

/**
 * The ids of a campaign's forks and of the forks of those, also through one that has been deleted, oldest first. It gives
 * nothing if there is no such campaign.
 */
export async function descendantsOf(ledger: Ledger, id: string): Promise<string[] | undefined> {
  const listings = await ledger.listings();
  const listed = new Set(listings.map((listing) => listing.id));
  if (!listed.has(id)) return undefined;
  const open = async (one: string) => {
    const aggregate = (await ledger.find(one))?.aggregate;
    return aggregate?.refresh().then(() => aggregate, ignoreDeleted);
  };

  const line = new Set([id]);
  // A fork is listed after its original.
  for await (const listing of paced(listings.slice([...listed].indexOf(id) + 1))) {
    const summary = await ledger.summaryOf(listing);
    const from = summary?.origin.kind === 'forked' ? summary.origin.from : null;
    if (from === null || (listed.has(from) && !line.has(from))) continue;
    const [original, fork] = [await open(id), await open(listing.id)];
    if (!original || !fork) continue;
    // A fork of an import may name an id from another server, which is someone else's here.
    const [ours, theirs] = [await hashAt(original, 1), await hashAt(fork, 1)];
    const isOurs = line.has(from)
      ? ours === undefined || ours === theirs
      : ours === theirs && (await descendsFrom(fork, original, id, listed));
    if (isOurs) line.add(listing.id);
  }
  return [...line].slice(1);
}

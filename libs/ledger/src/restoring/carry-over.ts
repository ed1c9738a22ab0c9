import { describeError, type EventStore, ignoreDeleted } from '@ledger/store';
import type { Listing } from '../campaigns/catalogue-records.js';
import { streamsOf } from '../campaigns/eraser.js';
import type { Ledger } from '../campaigns/ledger.js';
import { readHash } from '../format/records.js';
import { AccessReplay, readAccessChanges } from './access.js';
import { adoptErasures, findUnerased, listErasures } from './erasures.js';
import { copyRestOfStream, lengthOf } from '../log/streams.js';

export interface CarriedOver {
  deletions: number;
  redactions: number;
  /** Members, keys, webhooks and open forks that were added or ended. */
  accessChanges: number;
  /** The ids of the campaigns that were made after the backup. */
  readonly copied: string[];
  /** How many events each campaign has in the replaced store alone. */
  readonly lostEvents: Map<string, number>;
  /** What could not be carried over, a sentence for each. */
  readonly failures: string[];
}

export interface CarryOptions {
  /** Whether the campaigns that were made after the backup are copied. */
  readonly copiesCampaigns?: boolean;
}

/**
 * Gives a restored store what must not go back in time with it: who may read each campaign, what has been erased, and
 * the campaigns that it never had. It only reads the replaced store, and is safe to repeat.
 */
export async function carryOver(
  replaced: Ledger,
  restored: Ledger,
  { copiesCampaigns = true }: CarryOptions = {},
): Promise<CarriedOver> {
  const erasures = await listErasures(replaced);
  const { deletions, redactions } = await findUnerased(restored, erasures);
  checkRelated(replaced, restored);
  const carried: CarriedOver = {
    deletions: deletions.length,
    redactions: redactions.length,
    accessChanges: 0,
    copied: [],
    lostEvents: new Map(),
    failures: [],
  };
  for (const listing of await replaced.listings()) {
    const here = restored.catalogue.known.findLatest(listing.stream);
    try {
      if (here?.type === 'campaign.listed') await carryAccess(replaced, restored, listing, carried);
      else if (!here && copiesCampaigns) await copyCampaign(replaced, restored, listing, carried);
      else if (!here) carried.lostEvents.set(listing.id, await lengthOf(replaced.store, listing.stream));
    } catch (error) {
      carried.failures.push(`The campaign ${listing.id}: ${describeError(error)}.`);
    }
  }
  await adoptErasures(restored, erasures);
  return carried;
}

/** A catalogue names every campaign that it has ever had, so a store has all that its backups have. */
function checkRelated({ catalogue: replaced }: Ledger, { catalogue: restored }: Ledger): void {
  const streams = restored.known.streamsThatAre('campaign.listed', 'campaign.deleted', 'campaign.erased');
  if (streams.length > 0 && !streams.some((stream) => replaced.known.findLatest(stream)))
    throw new Error('The two stores have no campaign in common, so one is no backup of the other.');
}

async function copyCampaign(replaced: Ledger, restored: Ledger, listing: Listing, carried: CarriedOver) {
  const listed = replaced.catalogue.known.findLatest(listing.stream);
  if (restored.catalogue.known.isTaken(listing.id)) throw new Error('the backup has another with that id');
  for (const stream of streamsOf(listing.stream))
    await copyRestOfStream(replaced.store, restored.store, stream);
  await restored.catalogue.add(listing, listed?.type === 'campaign.listed' ? listed.request : undefined);
  carried.copied.push(listing.id);
}

async function carryAccess(replaced: Ledger, restored: Ledger, listing: Listing, carried: CarriedOver) {
  const { id, stream } = listing;
  const shared = await sharedLength(replaced.store, restored.store, stream);
  const lost = (await lengthOf(replaced.store, stream)) - shared;
  if (lost > 0) carried.lostEvents.set(id, lost);
  const changes = await readAccessChanges(replaced.store, stream, shared);
  const campaign = changes.length > 0 ? await restored.find(id).catch(ignoreDeleted) : undefined;
  if (!campaign) return;
  const replay = new AccessReplay(campaign, await readAccessChanges(restored.store, stream, shared));
  for (const change of changes) {
    try {
      if (await replay.send(change)) carried.accessChanges++;
    } catch (error) {
      const which = `${change.command.name} at event ${change.first}`;
      carried.failures.push(`The campaign ${id}, ${which}: ${describeError(error)}.`);
    }
  }
}

/** How many events two copies of a campaign begin with. An entry's hash stands for all that came before it. */
async function sharedLength(one: EventStore, other: EventStore, stream: string): Promise<number> {
  const hashAt = async (store: EventStore, seq: number) => {
    const [record] = (await store.read(stream, seq - 1, { count: 1 })).records;
    return record && readHash(record);
  };
  let seq = Math.min(await lengthOf(one, stream), await lengthOf(other, stream));
  for (; seq > 0; seq--) {
    const hash = await hashAt(one, seq);
    if (hash !== undefined && hash === (await hashAt(other, seq))) break;
  }
  return seq;
}

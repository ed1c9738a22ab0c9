import {
  ADMIN,
  badField,
  campaign,
  forbid,
  type ForkInput,
  type Input,
  isRecord,
  lookup,
  openForkIds,
  unknown,
} from '@ledger/rulebook';
import { type EventStore, ignoreDeleted } from '@ledger/store';
import { tryParseJson } from '@ledger/witness';
import type { Summary } from '../aggregate/summary.js';
import type { Listing } from '../campaigns/catalogue-records.js';
import type { Ledger } from '../campaigns/ledger.js';
import { paced } from '../concurrency/event-loop.js';
import { type Entry, firstSeqOf } from '../format/entry.js';
import { DamagedEvent } from '../format/errors.js';
import type { Reader } from '../reading/reader.js';

/** Where and by whom a fork was made. */
interface Branch {
  /** The last entry that it shares with its original. */
  readonly at: number;
  readonly madeAt: string;
  readonly maker: string;
}

export interface ListedFork extends Branch {
  readonly id: string;
  readonly summary: Summary;
}

interface ForksFilter {
  readonly after?: string | undefined;
  readonly onlyOpen?: boolean | undefined;
}

const idOf = ({ viewerFilter }: Reader) => campaign.of(viewerFilter.head.state).id;

/** Whether a campaign has the entry that a fork's own first entry follows. */
async function hasHistoryBefore(first: Entry, reader: Reader | undefined): Promise<boolean> {
  return (await reader?.entryWith(firstSeqOf(first) - 1))?.hash === first.previous;
}

function ignoreDamage(error: unknown): undefined {
  if (!(error instanceof DamagedEvent)) throw error;
}

/**
 * Finds the forks of a campaign. An original does not record them, but they begin with the same event. So a search reads
 * one record of each campaign, once, and looks further only at those that match.
 */
export class Forks {
  // By campaign id. Neither ever changes, and no id is given twice.
  private readonly firstIds = new Map<string, unknown>();
  private readonly branches = new Map<string, Branch | undefined>();

  constructor(
    private readonly ledger: Ledger,
    private readonly store: EventStore,
  ) {}

  /** Oldest first, from the one after an id: all of them for a GM, and for anyone else those that are open to the table. */
  async *list(reader: Reader, { after, onlyOpen = false }: ForksFilter): AsyncGenerator<ListedFork> {
    const { viewer, head } = reader.viewerFilter;
    const open = new Set(openForkIds(head.state));
    const listsAll = viewer.role === 'gm' && !onlyOpen;
    if (!listsAll && open.size === 0) return;
    // The catalogue would take any campaign's id as the cursor, and so tell which there are.
    let isPast = after === undefined;
    for await (const listing of paced(await this.ledger.listings(), reader.signal)) {
      const fork = listsAll || open.has(listing.id) ? await this.describe(listing, reader) : undefined;
      if (fork && isPast) yield fork;
      isPast ||= fork?.id === after;
    }
    if (!isPast) badField('after', 'must be the "next" of the page before');
  }

  /** The input of `fork.open`, if the reader may send it. That takes its maker, or a GM of the fork as well as of here. */
  async prepareOpening(reader: Reader, id: string) {
    const listing = (await this.ledger.listings()).find((one) => one.id === id);
    const found = listing && (await this.describe(listing, reader));
    const fork = found && (await this.read(id));
    if (!found || !fork) return unknown('fork', id);
    const { id: gm } = reader.viewerFilter.viewer;
    const { name, members: today } = campaign.of(fork.state);
    const members = Object.keys(campaign.of((await fork.at(found.at)).state).members).sort();
    const mayOpen = members.includes(gm) ? lookup(today, gm)?.revoked === false : gm === found.maker;
    if (!mayOpen) forbid('not-in-fork', 'You are not a GM of this fork. Ask one who is to open it.');
    return { fork: id, name, members };
  }

  private async describe(listing: Listing, original: Reader): Promise<ListedFork | undefined> {
    if (!(await this.isRelated(listing, original))) return undefined;
    const { id } = listing;
    const summary = await this.ledger.summaryOf(listing);
    if (summary?.origin.kind !== 'forked' || summary.origin.from !== idOf(original)) return undefined;
    const branch = await this.branchOf(id, original).catch(ignoreDamage);
    return branch && { id, summary, ...branch };
  }

  private async isRelated(listing: Listing, original: Reader): Promise<boolean> {
    const own = await this.firstIdOf({ id: idOf(original), stream: original.aggregate.stream });
    return own !== undefined && (await this.firstIdOf(listing)) === own;
  }

  /** The id in a campaign's first event, which every fork and import of it keeps. */
  private async firstIdOf({ id, stream }: Pick<Listing, 'id' | 'stream'>): Promise<unknown> {
    if (this.firstIds.has(id)) return this.firstIds.get(id);
    const read = await this.store.read(stream, 0, { count: 1 }).catch(ignoreDeleted);
    const created = tryParseJson(read?.records[0]?.data ?? '');
    if (isRecord(created)) this.firstIds.set(id, created.id);
    return this.firstIds.get(id);
  }

  /** For a fork that names this original. It gives nothing if the fork may have been made at another table. */
  private async branchOf(id: string, original: Reader): Promise<Branch | undefined> {
    if (this.branches.has(id)) return this.branches.get(id);
    const fork = await this.read(id);
    const first = await fork?.entryWith(fork.history.forkedAt);
    if (!first) return undefined;
    const { from, maker = first.command.by } = first.command.input as Input<ForkInput>;
    const isOurs = from !== undefined || (await this.isOnlySourceOf(id, first, original));
    this.branches.set(id, isOurs ? { at: firstSeqOf(first) - 1, madeAt: first.at, maker } : undefined);
    return this.branches.get(id);
  }

  /**
   * Before rules version 3, a fork named the id that its original had at the fork's position. For an imported campaign
   * that may be the id of another table's, with the same early history.
   */
  private async isOnlySourceOf(id: string, first: Entry, original: Reader): Promise<boolean> {
    if (!(await hasHistoryBefore(first, await original.at(undefined)))) return false;
    for (const listing of await this.ledger.listings()) {
      if (listing.id === id) break;
      if (listing.id === idOf(original) || !(await this.isRelated(listing, original))) continue;
      const isImport = (await this.ledger.summaryOf(listing))?.origin.kind === 'imported';
      if (isImport && (await hasHistoryBefore(first, await this.read(listing.id)))) return false;
    }
    return true;
  }

  private async read(id: string): Promise<Reader | undefined> {
    const found = await this.ledger.find(id);
    return found?.aggregate.refresh().then(() => found.readAs(ADMIN), ignoreDeleted);
  }
}

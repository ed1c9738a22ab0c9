import {
  type Campaign,
  type Entry,
  Ledger,
  listAwaited,
  listItems,
  type Reader,
  SEED_BYTES,
  secureRandomHex,
  seedsUsedBy,
  verifyStored,
  type Verification,
} from '@ledger/ledger';
import { declaredProjection } from '@ledger/projections';
import { type Keyed, readInput, type Rulebook, SEED_KINDS, unknown, without } from '@ledger/rulebook';
import { NO_CACHE, openStore } from '@ledger/store';
import { joinGames, versionsIn } from './games.js';
import { findDifference } from './json.js';
import { MEMBERS, type RulesTable } from './rules-table.js';
import { describeEntry, ENTRY_TIME, failedAt, type TableEntry } from './table-entry.js';

const WHOLE_LIST = { limit: Infinity, newestFirst: false };

/** The seeds that a ledger will ask for, in order: after each use of one, that which the table used next. */
function seedsFor(entries: readonly TableEntry[]): (string | undefined)[] {
  const used = entries.map(({ events }, index) => (index === 0 ? SEED_KINDS : seedsUsedBy(events)));
  return used.flatMap((kinds, index) =>
    kinds.map(
      (kind) => entries.find((_, later) => later > index && used[later]?.includes(kind))?.seeds[kind],
    ),
  );
}

/** The rules of an entry, noting what they throw. A ledger takes such a fault for a refusal or a blocker, and goes on. */
function rulebookFor({ games }: RulesTable, { rulebook }: TableEntry, faults: Error[]): Rulebook {
  return joinGames(games, versionsIn(rulebook), (error, where) =>
    faults.push(failedAt(`A rule throws in ${where}`, error)),
  );
}

async function readAll(reader: Reader): Promise<Keyed<unknown>> {
  const shown: Record<string, unknown> = { awaited: listAwaited(reader) };
  for (const [path, view] of reader.rulebook.views) {
    if (view.defines === 'collection') shown[path] = (await listItems(reader, view, WHOLE_LIST)).items;
    else if (!view.query) shown[path] = view.show(reader.viewContext(), {});
  }
  for (const [path, projection] of reader.rulebook.projections)
    shown[path] = (await declaredProjection(projection).list(reader, {}, WHOLE_LIST)).items;
  return shown;
}

/** A table's play, made again on a real ledger in memory, with the same dice and the same numbers for its events. */
export class ReplayedLedger {
  private constructor(
    private readonly table: RulesTable,
    private readonly rulebook: Rulebook,
    private readonly campaign: Campaign,
    private readonly faults: Error[],
  ) {}

  /** Creates the table's campaign on a ledger, for as long as some work takes. That must `play` the other entries. */
  static async with(table: RulesTable, work: (ledger: ReplayedLedger) => Promise<void>): Promise<void> {
    const [created] = table.entries as [TableEntry];
    const [seeds, faults] = [seedsFor(table.entries), [] as Error[]];
    const rulebook = rulebookFor(table, created, faults);
    const store = await openStore(':memory:');
    const ledger = new Ledger({
      rulebook,
      store,
      cache: NO_CACHE,
      now: () => new Date(ENTRY_TIME),
      randomHex: (bytes) => (bytes === SEED_BYTES ? seeds.shift() : undefined) ?? secureRandomHex(bytes),
    });
    try {
      const { id } = await ledger.factory.create(without({ ...created.input }, 'versions'));
      const campaign = (await ledger.find(id)) ?? unknown('campaign', id);
      await work(new ReplayedLedger(table, rulebook, campaign, faults));
    } finally {
      await ledger.close();
      await store.close();
    }
  }

  /** Sends the table's next entry. */
  async play(entry: TableEntry): Promise<void> {
    const { rulebook } = this;
    // The rules change in place. A restart would spend the seeds in an entry of its own, and so renumber later events.
    if (findDifference(versionsIn(rulebook), versionsIn(entry.rulebook)))
      Object.assign(rulebook, rulebookFor(this.table, entry, this.faults));
    const { events } = await this.send(entry.by, entry.command, entry.input).catch((cause: unknown) => {
      throw failedAt(`A real ledger does not take ${describeEntry(entry)}`, cause);
    });
    const unsalted = events.map(({ salt, ...event }) => event);
    const difference = findDifference({ events: entry.events }, { events: unsalted });
    if (difference)
      throw new Error(
        `A real ledger decides ${describeEntry(entry)} otherwise than the table: ${difference}. Either a rule is not pure, or it calls opaqueId in an entry with no sealed event.`,
      );
  }

  send(by: string, name: string, body: object): Promise<Entry> {
    const { rulebook, campaign } = this;
    return this.faultless(async () => {
      const command = rulebook.commands.get(name);
      if (!command) throw new Error(`There is no command ${name}.`);
      const input = readInput(command.input, body);
      return (await campaign.submit({ command, input, credential: () => this.table.viewer(by) })).entry;
    });
  }

  /** Every view, collection and projection, and what is awaited, by member. */
  shown(): Promise<Keyed<unknown>> {
    return this.faultless(async () => {
      const shown: Record<string, unknown> = {};
      for (const member of MEMBERS) shown[member] = await readAll(await this.read(member));
      return shown;
    });
  }

  verify(): Promise<Verification> {
    return this.faultless(async () => verifyStored(await this.read('admin')));
  }

  private read(member: string): Promise<Reader> {
    return this.campaign.read(() => this.table.viewer(member));
  }

  private faultless<T>(work: () => Promise<T>): Promise<T> {
    return work().finally(() => {
      if (this.faults[0]) throw this.faults[0];
    });
  }
}

import { disclosed, type Keyed, Refusal } from '@ledger/rulebook';
import { findDifference } from './json.js';
import { ReplayedLedger } from './replayed-ledger.js';
import type { RulesTable } from './rules-table.js';
import { describeEntry, failedAt, playIn, type TableEntry } from './table-entry.js';

const isPermanent = ({ rulebook, command }: TableEntry) => rulebook.commands.get(command)?.permanent === true;

/** Whether the table is rightly never again as it was before this entry: it is outside undo, or it let a secret out. */
const isLasting = (entry: TableEntry) =>
  isPermanent(entry) ||
  entry.events.some(({ type }) => type === disclosed.type || entry.rulebook.revelations.has(type));

async function checkShows(ledger: ReplayedLedger, expected: Keyed<unknown>, fault: string): Promise<void> {
  const difference = findDifference(expected, await ledger.shown());
  if (difference)
    throw new Error(`${fault}: ${difference}. An evolve or a view may depend only on what it is given.`);
}

/** Plays up to the end of a run of entries, and then undoes the run, newest first. */
function checkBackwards(table: RulesTable, run: readonly TableEntry[]): Promise<void> {
  return ReplayedLedger.with(table, async (ledger) => {
    const shownBefore = new Map<TableEntry, Keyed<unknown>>();
    for (const entry of table.entries.slice(1)) {
      if (run.includes(entry)) shownBefore.set(entry, await ledger.shown());
      await ledger.play(entry);
      if (entry === run.at(-1)) break;
    }
    // A view that remembers must see the end too.
    await ledger.shown();
    for (const [entry, shown] of [...shownBefore].reverse()) {
      await ledger.send('gm', 'ledger.undo', { entry: entry.seq });
      await checkShows(
        ledger,
        shown,
        `The undo of ${describeEntry(entry)} does not bring back what was shown`,
      );
    }
  });
}

/** Gives false if the ledger refuses, as it does where a permanent entry depends on this one. */
async function undoWithLaterPlay(ledger: ReplayedLedger, entry: TableEntry): Promise<boolean> {
  try {
    await ledger.send('gm', 'ledger.undo', { entry: entry.seq, cascade: true });
    await ledger.shown();
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw failedAt(`The undo of ${describeEntry(entry)} fails`, error);
  }
}

/** Plays to the end, and then undoes and redoes each entry in the midst of the others. */
function checkOutOfOrder(table: RulesTable, play: readonly TableEntry[]): Promise<void> {
  return ReplayedLedger.with(table, async (ledger) => {
    for (const entry of table.entries.slice(1)) await ledger.play(entry);
    const shown = await ledger.shown();
    for (const entry of play) {
      if (isPermanent(entry) || !(await undoWithLaterPlay(ledger, entry))) continue;
      await ledger.send('gm', 'ledger.redo', {});
      await checkShows(
        ledger,
        shown,
        `The redo of ${describeEntry(entry)} does not bring back what was shown`,
      );
    }
    const { fault } = await ledger.verify();
    if (fault) throw new Error(`The ledger does not verify at entry ${fault.entry}. ${fault.detail}`);
  });
}

/**
 * Checks a table's play on a real ledger, in memory. An undo must bring back what every member was shown, a redo must
 * reverse it, no rule may throw when an earlier entry is taken away, and the ledger must then verify.
 */
export async function checkUndo(table: RulesTable): Promise<void> {
  const play = playIn(table);
  const runs: TableEntry[][] = [];
  for (const entry of table.entries) {
    if (isLasting(entry)) runs.push([]);
    else runs.at(-1)?.push(entry);
  }
  for (const run of runs) if (run.length > 0) await checkBackwards(table, run);
  await checkOutOfOrder(table, play);
}

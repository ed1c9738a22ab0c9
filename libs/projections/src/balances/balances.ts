import {
  decodeAudience,
  readEntries,
  isVisible,
  paced,
  splitIntoBlocks,
  type Projection,
  type Reader,
  select,
  type Span,
} from '@ledger/ledger';
import type { BalanceQuery } from './accounts.js';
import { type BalanceRow, balanceRows } from './balance-rows.js';

const COLUMNS = [
  'entry',
  'place',
  'seq',
  'audience',
  'account',
  'key',
  'character',
  'sheetAudience',
  'isLine',
  'hasMoved',
  'change',
  'temporaryChange',
  'balance',
  'max',
  'temporary',
  'at',
  'session',
] as const;

/**
 * Every account's balances, after each event that changed them. Undoing an entry shifts every later balance, so the rows
 * are those of the latest history, and a reversal has them written again from as far back as it reaches.
 */
export const balances: Projection = {
  name: 'balances',
  version: 2,
  tables: {
    balances: `(${COLUMNS.join()}, PRIMARY KEY (entry, place, account, key, character),
      UNIQUE (account, key, entry, place, character), UNIQUE (account, key, character, entry, place)) WITHOUT ROWID`,
  },
  async handle({ after, upTo, entries, timeline }, db) {
    const span = { after: timeline.history.reversals.unchangedUpTo(after, upTo), upTo };
    const remove = db.prepare('DELETE FROM balances WHERE entry > ? AND entry <= ?');
    for await (const stale of paced(splitIntoBlocks({ ...span, upTo: after })))
      remove.run(stale.after, stale.upTo);
    async function* revisited() {
      yield* readEntries(timeline.source, { ...span, upTo: after });
      yield* entries;
    }
    const insert = db.prepare(`INSERT OR REPLACE INTO balances VALUES (${COLUMNS.map(() => '?').join()})`);
    for await (const step of timeline.steps(span.after, revisited(), upTo))
      for (const row of await balanceRows(step, timeline))
        insert.run(...COLUMNS.map((column) => row[column]));
  },
};

/**
 * The position up to which the table holds the history that a reader is looking at. A reader of the past needs the
 * rest folded, if a reversal has reached behind their position since.
 */
export const tableValidUpTo = ({ history, position }: Reader): number =>
  history.reversals.unchangedUpTo(position, Infinity);

export const inOrder = (a: BalanceRow, b: BalanceRow): number => a.entry - b.entry || a.place - b.place;

/**
 * The lines of an account that a reader may know of, a few at a time. That takes seeing both the event and the sheet:
 * one disclosed blow says nothing of what its victim has left.
 */
export async function* balanceLines(
  reader: Reader,
  { name, key, character }: BalanceQuery,
  span: Span,
): AsyncGenerator<readonly BalanceRow[]> {
  const isWanted = (row: BalanceRow) =>
    row.isLine === 1 &&
    row.account === name &&
    row.key === key &&
    row.character === (character ?? row.character) &&
    reader.viewerFilter.seesAt(decodeAudience(row.sheetAudience), row.seq);
  async function* folded(part: Span) {
    for (const block of splitIntoBlocks(part)) {
      const rows: BalanceRow[] = [];
      for await (const step of reader.steps(block))
        rows.push(...(await balanceRows(step, reader.aggregate.timeline)));
      yield rows.filter((row) => isWanted(row) && isVisible(reader, row));
    }
  }
  const sql = `SELECT * FROM balances WHERE account = ? AND key = ? ${character === undefined ? '' : 'AND character = ?'}`;
  const parameters = character === undefined ? [name, key] : [name, key, character];
  for await (const part of select<BalanceRow>(reader, balances, { ...span, sql, parameters })) {
    const validUpTo = tableValidUpTo(reader);
    const rows = [...part.byEntry.values()].flat().filter((row) => row.entry <= validUpTo && isWanted(row));
    if (!span.newestFirst) yield rows.sort(inOrder);
    yield* folded({ ...part, after: Math.max(part.after, validUpTo) });
    if (span.newestFirst) yield rows.sort(inOrder).reverse();
  }
}

import { isDeepStrictEqual } from 'node:util';
import {
  decodeAudience,
  encodeAudience,
  readEntries,
  isVisible,
  paced,
  splitIntoBlocks,
  type ProjectedRow,
  type Projection,
  type Reader,
  select,
  type Span,
  type Step,
} from '@ledger/ledger';
import type { Account, Holding, Rulebook } from '@ledger/rulebook';
import type { BalanceQuery } from './accounts.js';

/** One balance, as one event left it. */
export interface BalanceRow extends ProjectedRow {
  readonly account: string;
  /** Which of a family of accounts, or else empty. */
  readonly key: string;
  readonly character: string;
  /** Who may know the numbers, which is apart from who may see the event. */
  readonly sheetAudience: string | null;
  /** 1 for a line of the statement. 0 where a balance comes or goes with a sheet, and the account lists no event for it. */
  readonly isLine: number;
  /** 1 if the balance or its maximum is new, or has changed. */
  readonly hasMoved: number;
  readonly change: number;
  readonly temporaryChange: number;
  /** null if the character no longer has such a number. */
  readonly balance: number | null;
  readonly max: number | null;
  readonly temporary: number | null;
  readonly at: string;
  readonly session: number | null;
}

const COLUMNS = [
  ...['entry', 'seq', 'audience', 'account', 'key', 'character', 'sheetAudience', 'isLine', 'hasMoved'],
  ...['change', 'temporaryChange', 'balance', 'max', 'temporary', 'at', 'session'],
] as (keyof BalanceRow)[];

/** Whether an event has changed a balance, or who may know it. */
function hasChanged(account: Account, holding: Holding, { before, after }: Step): boolean {
  const was = account.balancesOf(before, holding);
  const is = account.balancesOf(after, holding);
  if (!was || !is) return was !== is;
  if (was.balance !== is.balance || was.max !== is.max || was.temporary !== is.temporary) return true;
  const { character } = holding;
  return !isDeepStrictEqual(account.audienceOf(before, character), account.audienceOf(after, character));
}

function listHoldings({ family }: Account, character: string, { before, after }: Step): Holding[] {
  if (!family) return [{ character, key: undefined }];
  const keys = new Set(family.keysOf(before, character).concat(family.keysOf(after, character)));
  return [...keys].map((key) => ({ character, key }));
}

export function* balanceRows(step: Step, rulebook: Rulebook): Generator<BalanceRow> {
  const { entry, event } = step;
  const named = new Set(step.before === step.after ? [] : rulebook.charactersIn(event));
  for (const [name, account] of rulebook.accounts) {
    const lines = account.events.some(({ type }) => type === event.type) ? account.changedBy(event) : [];
    const holdings = [...lines];
    for (const character of named) {
      for (const holding of listHoldings(account, character, step)) {
        const isLine = lines.some((line) => line.character === character && line.key === holding.key);
        if (!isLine && hasChanged(account, holding, step)) holdings.push(holding);
      }
    }
    for (const holding of holdings) {
      const [start, before, after] = [step.start, step.before, step.after].map((state) =>
        account.balancesOf(state, holding),
      );
      const [was, is] = [before ?? account.blank, after ?? account.blank];
      const hasMoved =
        (!start && after !== undefined) || before?.balance !== after?.balance || before?.max !== after?.max;
      yield {
        entry: entry.seq,
        seq: event.seq,
        audience: encodeAudience(event.audience),
        account: name,
        key: holding.key ?? '',
        character: holding.character,
        sheetAudience: encodeAudience(account.audienceOf(step.after, holding.character)),
        isLine: Number(lines.includes(holding)),
        hasMoved: Number(hasMoved),
        change: is.balance - was.balance,
        temporaryChange: (is.temporary ?? 0) - (was.temporary ?? 0),
        balance: after?.balance ?? null,
        max: after?.max ?? null,
        temporary: after?.temporary ?? null,
        at: entry.at,
        session: entry.session,
      };
    }
  }
}

/**
 * Every account's balances, after each event that changed them. Undoing an entry shifts every later balance, so the rows
 * are those of the latest history, and an undo or a redo has them written again from as far back as it reaches.
 */
export const balances: Projection = {
  name: 'balances',
  version: 1,
  tables: {
    balances: `(${COLUMNS.join()}, PRIMARY KEY (entry, seq, account, key, character),
      UNIQUE (account, key, entry, seq, character), UNIQUE (account, key, character, entry, seq)) WITHOUT ROWID`,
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
      for (const row of balanceRows(step, timeline.rulebook))
        insert.run(...COLUMNS.map((column) => row[column]));
  },
};

/**
 * The position up to which the table holds the history that a reader is looking at. A reader of the past needs the
 * rest folded, if an undo or a redo has reached behind their position since.
 */
export const tableValidUpTo = ({ history, position }: Reader): number =>
  history.reversals.unchangedUpTo(position, Infinity);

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
      for await (const step of reader.steps(block)) rows.push(...balanceRows(step, reader.rulebook));
      yield rows.filter((row) => isWanted(row) && isVisible(reader, row));
    }
  }
  const sql = `SELECT * FROM balances WHERE account = ? AND key = ? ${character === undefined ? '' : 'AND character = ?'}`;
  const parameters = character === undefined ? [name, key] : [name, key, character];
  for await (const part of select<BalanceRow>(reader, balances, { ...span, sql, parameters })) {
    const validUpTo = tableValidUpTo(reader);
    const rows = [...part.byEntry.values()].flat().filter((row) => row.entry <= validUpTo && isWanted(row));
    if (!span.newestFirst) yield rows.sort((a, b) => a.seq - b.seq);
    yield* folded({ ...part, after: Math.max(part.after, validUpTo) });
    if (span.newestFirst) yield rows.sort((a, b) => b.seq - a.seq);
  }
}

import {
  decodeAudience,
  encodeAudience,
  Instant,
  paced,
  type Reader,
  sessionsSoFar,
  type Span,
} from '@ledger/ledger';
import { badField, type Data, Id, Seq } from '@ledger/rulebook';
import type { Database } from '@ledger/store';
import { z } from 'zod';
import type { BalanceQuery } from './accounts.js';
import type { BalanceRow } from './balance-rows.js';
import { balanceLines, balances, inOrder, tableValidUpTo } from './balances.js';

export const SeriesPoint = z
  .strictObject({
    character: Id,
    seq: Seq.describe('The entry that changed the balance, or the last of the session'),
    at: Instant,
    session: z.int().nullable(),
    value: z.int(),
    max: z.int().optional().describe('The maximum then, if the number has one'),
  })
  .meta({ id: 'SeriesPoint' });
export type SeriesPoint = Data<typeof SeriesPoint>;

type Place = Pick<SeriesPoint, 'seq' | 'at' | 'session'>;

type Balance = Pick<BalanceRow, 'character' | 'balance' | 'max'>;

/** The points of one position, in the order of the characters' ids. */
const pointsAt = (place: Place, found: Iterable<Balance>): SeriesPoint[] =>
  [...found]
    .sort((a, b) => (a.character < b.character ? -1 : 1))
    .map(({ character, balance, max }) => ({
      character,
      ...place,
      value: balance ?? 0,
      ...(max !== null && { max }),
    }));

async function* pointsByEntry(reader: Reader, query: BalanceQuery, span: Span) {
  for await (const lines of balanceLines(reader, query, span)) {
    const moved = lines.filter(({ hasMoved }) => hasMoved).sort(inOrder);
    const places = new Map(lines.map(({ entry, at, session }) => [entry, { seq: entry, at, session }]));
    for (const place of places.values()) {
      const own = moved.filter(({ entry }) => entry === place.seq);
      yield pointsAt(place, new Map(own.map((row) => [row.character, row])).values());
    }
  }
}

/** The balances that the viewer may know of after an entry. Where the table cannot give them, the state does. */
async function balancesAfter(reader: Reader, query: BalanceQuery, seq: number): Promise<Balance[]> {
  const { name, account, key, character: one } = query;
  async function known(
    find: (character: string) => (Balance & Pick<BalanceRow, 'sheetAudience'>) | undefined,
  ) {
    const found: Balance[] = [];
    for await (const character of paced(
      one === undefined ? reader.history.characterIds : [one],
      reader.signal,
    )) {
      const row = find(character);
      if (row && row.balance !== null && reader.viewerFilter.seesAt(decodeAudience(row.sheetAudience), seq))
        found.push(row);
    }
    return found;
  }
  function fromTable(db: Database) {
    const latest = db.prepare<[string, string, string, number], BalanceRow>(
      `SELECT character, balance, max, sheetAudience FROM balances
       WHERE account = ? AND key = ? AND character = ? AND entry <= ? ORDER BY entry DESC, place DESC LIMIT 1`,
    );
    return seq > tableValidUpTo(reader)
      ? undefined
      : known((character) => latest.get(name, key, character, seq));
  }
  async function fromState() {
    const { state } = await reader.stateAt(seq);
    return known((character) => {
      const { balance, max = null } = account.balancesOf(state, { character, key }) ?? {};
      if (balance === undefined) return undefined;
      return { character, balance, max, sheetAudience: encodeAudience(account.audienceOf(state, character)) };
    });
  }
  return (await reader.query(balances, fromTable)) ?? fromState();
}

/** A running session ends now. */
async function* pointsBySession(reader: Reader, query: BalanceQuery, { after, upTo, newestFirst }: Span) {
  const sessions = sessionsSoFar(reader);
  for (const { number, start, end } of newestFirst ? sessions.reverse() : sessions) {
    const seq = end?.seq ?? reader.position;
    if (seq <= after || seq > upTo) continue;
    const { at } = end ?? (await reader.entryWith(seq)) ?? start;
    yield pointsAt({ seq, at, session: number }, await balancesAfter(reader, query, seq));
  }
}

const POINTS = { entry: pointsByEntry, session: pointsBySession };

/** Several characters may have a point at one position, so a cursor names both. */
export const seriesCursor = ({ seq, character }: SeriesPoint): string => `${seq}.${character}`;

function parseCursor(cursor: string) {
  const [, seq, character] = /^(\d{1,15})\.(.+)$/.exec(cursor) ?? [];
  if (character === undefined)
    badField('after', 'is not a place in this series. Pass the "next" of the page before');
  return { seq: Number(seq), character };
}

export interface SeriesOrder {
  readonly per: keyof typeof POINTS;
  readonly after?: string | undefined;
  readonly newestFirst: boolean;
}

/** The balances that the viewer may know of, as they count at the reader's position. A bad cursor is refused at once. */
export function listSeries(
  reader: Reader,
  query: BalanceQuery,
  order: SeriesOrder,
): AsyncGenerator<SeriesPoint> {
  const { per, after, newestFirst } = order;
  const from = after === undefined ? undefined : parseCursor(after);
  const span = { after: 0, upTo: reader.position, newestFirst };
  if (from && newestFirst) span.upTo = Math.min(span.upTo, from.seq);
  else if (from) span.after = Math.max(0, from.seq - 1);
  const isBeyond = ({ seq, character }: SeriesPoint) =>
    seq !== from?.seq || (newestFirst ? character < from.character : character > from.character);
  async function* points() {
    for await (const some of paced(POINTS[per](reader, query, span)))
      yield* (newestFirst ? some.reverse() : some).filter(isBeyond);
  }
  return points();
}

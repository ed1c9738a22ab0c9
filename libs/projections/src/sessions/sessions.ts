import {
  Instant,
  type List,
  type Paging,
  type Reader,
  type SessionBounds,
  sessionNumbered,
  sessionsSoFar,
  takePage,
  Tally,
} from '@ledger/ledger';
import { type Data, Seq } from '@ledger/rulebook';
import { z } from 'zod';

const Boundary = z.strictObject({ seq: Seq, at: Instant });

export const Session = z.strictObject({
  number: z.int(),
  title: z.string().nullable(),
  start: Boundary,
  end: Boundary.nullable().describe('null while it runs'),
  totals: z.record(z.string(), z.int()).describe('Of the live events that you see'),
});
export type Session = Data<typeof Session>;

/** Each session's totals, as the events' own `tally` gives them. */
export const sessions = new Tally<{ session: number; name: string; amount: number }>({
  name: 'sessions',
  version: 2,
  by: ['session', 'name'],
  sums: ['amount'],
  rows({ type, data }, { session }, { events }) {
    if (session === null) return [];
    const totals = Object.entries(events.get(type)?.tally?.(data) ?? {});
    return totals.map(([name, amount]) => ({ session, name, amount }));
  },
});

/** The title that was given last. */
function latestTitle(reader: Reader, { start, end, amendments = [] }: SessionBounds): string | null {
  const amended = amendments.findLast(({ seq }) => seq <= reader.position && reader.counts(seq));
  if (amended && amended.seq > (end?.seq ?? 0)) return amended.title ?? null;
  return end?.title ?? amended?.title ?? start.title ?? null;
}

export async function showSession(reader: Reader, number: number): Promise<Session> {
  const bounds = sessionNumbered(reader, number);
  const { start, end } = bounds;
  const within = { after: start.seq - 1, upTo: end?.seq ?? reader.position };
  const totals = Object.fromEntries(reader.rulebook.totals.map((name) => [name, 0]));
  for await (const { name, amount } of sessions.sum(reader, {
    where: 'session = ?',
    parameters: [number],
    within,
  }))
    totals[name] = (totals[name] ?? 0) + amount;
  return {
    number,
    title: latestTitle(reader, bounds),
    start: { seq: start.seq, at: start.at },
    end: end ? { seq: end.seq, at: end.at } : null,
    totals,
  };
}

export function listSessions(
  reader: Reader,
  { after, limit, newestFirst = false }: Paging<number> & { readonly newestFirst?: boolean },
): Promise<List<Session, number>> {
  const numbers = sessionsSoFar(reader)
    .map(({ number }) => number)
    .filter((number) => after === undefined || (newestFirst ? number < after : number > after));
  return takePage(newestFirst ? numbers.reverse() : numbers, limit, {
    item: (number) => showSession(reader, number),
    cursor: (number) => number,
  });
}

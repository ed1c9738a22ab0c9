import { isImported, type Reader } from '@ledger/ledger';
import type { BalanceChange, EventWithChanges } from '@ledger/projections';
import { isRecord } from '@ledger/rulebook';
import { z } from 'zod';

/** A row of the events' CSV. */
export const EventLine = z.strictObject({
  seq: z.int(),
  entry: z.int(),
  at: z.string(),
  session: z.int().nullable(),
  type: z.string().nullable(),
  character: z.string().nullable(),
  amount: z.number().nullable(),
  total: z.number().nullable(),
  text: z.string(),
  data: z.unknown(),
  account: z.string().nullable(),
  delta: z.int().nullable(),
  line: z.int().nullable(),
});
type EventLine = z.infer<typeof EventLine>;

const SEALED = 'Changed by something that you may not see';

export const textIn = (data: unknown, field: string) =>
  isRecord(data) && typeof data[field] === 'string' ? data[field] : null;

const numberIn = (data: unknown, field: string) =>
  isRecord(data) && typeof data[field] === 'number' ? data[field] : null;

/** The columns that an event has by itself. */
export function eventColumns({ entry, event }: EventWithChanges, { viewerFilter, rulebook }: Reader) {
  const data = event?.data ?? {};
  return {
    seq: (event ?? entry).seq,
    entry: entry.seq,
    at: entry.at,
    session: event && isImported(event, rulebook) ? null : entry.session,
    type: event?.type ?? null,
    character: textIn(data, 'character'),
    amount: numberIn(data, 'amount'),
    total: numberIn(data, 'total'),
    text: event ? viewerFilter.text(event) : SEALED,
    data,
  };
}

/**
 * An event's first line has its character's first change, and each other change has a line more. Those leave `amount`
 * and `total` empty, so that no sum counts them twice.
 */
export async function* eventLines(
  all: AsyncIterable<EventWithChanges>,
  reader: Reader,
): AsyncGenerator<EventLine> {
  for await (const found of all) {
    const columns = eventColumns(found, reader);
    const changes = found.changes.filter(({ delta }) => delta !== 0);
    const own: BalanceChange | undefined = changes.find(({ character }) => character === columns.character);
    if (found.event) yield { ...columns, account: own?.account ?? null, delta: own?.delta ?? null, line: 1 };
    for (const [index, { character, account, delta }] of changes.filter((one) => one !== own).entries()) {
      const line = found.event ? index + 2 : null;
      yield { ...columns, character, amount: null, total: null, account, delta, line };
    }
  }
}

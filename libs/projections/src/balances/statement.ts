import { ListedEvent, type List, type Paging, pastCursor, type Reader, takePage } from '@ledger/ledger';
import { type Data, forbid, GM_ONLY, isRecord, type RecordedEvent, Seq } from '@ledger/rulebook';
import { anyCharacter, characterOf } from '@ledger/table';
import { z } from 'zod';
import type { BalanceQuery } from './accounts.js';
import { isCorrection } from './balance-rows.js';
import { balanceLines } from './balances.js';

export const PROJECTIONS_REFUSALS = ['sheet-closed'] as const;

declare module '@ledger/rulebook' {
  interface RefusalCodes {
    projections: (typeof PROJECTIONS_REFUSALS)[number];
  }
}

export const StatementLine = ListedEvent.omit({ data: true, audience: true, by: true, note: true })
  .extend({
    command: z.string().nullable().describe('The command that caused it, if you see all of its entry'),
    reason: z.string().nullable(),
    change: z.int().describe('What it added to the balance'),
    balance: z.int().describe('The number after it, such as current hit points'),
    max: z.int().optional().describe('The maximum after it, if the number has one'),
    temporary: z.int().optional().describe('Temporary hit points after it'),
    temporaryChange: z.int().optional().describe('What it added to temporary hit points, if it changed them'),
    correctedBy: z.array(Seq).optional().describe('As for its entry'),
  })
  .meta({ id: 'StatementLine' });

type Order = Paging<number> & { readonly newestFirst: boolean };

async function* findLines(reader: Reader, query: BalanceQuery, { after, newestFirst }: Order) {
  const { span, isPast } = pastCursor({ after: 0, upTo: reader.position, newestFirst }, after);
  for await (const found of balanceLines(reader, query, span)) {
    const rows = found.filter(({ seq }) => isPast(seq));
    for await (const entry of reader.entriesNumbered(
      rows.map((row) => row.entry),
      newestFirst,
    )) {
      const events = reader.eventsOf(entry);
      const own = rows.filter((row) => row.entry === entry.seq);
      const [first] = events;
      if (first && isCorrection(first)) yield* own.slice(0, 1).map((row) => ({ entry, event: first, row }));
      else yield* own.map((row) => ({ entry, event: events[row.place] as RecordedEvent, row }));
    }
  }
}

/** Every change to one of a character's numbers that counts at the reader's position. */
export function listStatement(
  reader: Reader,
  query: BalanceQuery & { readonly character: string },
  order: Order,
): Promise<List<Data<typeof StatementLine>, number>> {
  const { viewerFilter, state, position } = reader;
  const { account } = query;
  const { id, name } = (viewerFilter.seesAt(GM_ONLY, position) ? anyCharacter : characterOf)(
    state,
    query.character,
  );
  if (!viewerFilter.seesAt(account.audienceOf(state, id), position))
    forbid('sheet-closed', `The GM has not opened ${name}'s sheet.`);

  return takePage(findLines(reader, query, order), order.limit, {
    item({ entry, event, row: { seq, change, temporaryChange, balance, max, temporary } }) {
      const correctedBy = viewerFilter.corrections.correctedBy(entry, position);
      const { type, data } = reader.rulebook.upcast(event);
      return {
        seq,
        entry: entry.seq,
        at: entry.at,
        session: entry.session,
        type,
        text: viewerFilter.text(event),
        command: viewerFilter.seesAll(entry) ? entry.command.name : null,
        reason: isRecord(data) && typeof data.reason === 'string' ? data.reason : null,
        change,
        ...(balance === null ? account.blank : { balance }),
        ...(max !== null && { max }),
        ...(temporary !== null && { temporary }),
        ...(temporaryChange !== 0 && { temporaryChange }),
        ...(correctedBy.length > 0 && { correctedBy }),
      };
    },
    cursor: ({ row }) => row.seq,
  });
}

import { decodeAudience, isVisible, type Reader, type Step } from '@ledger/ledger';
import { type Data, Id, lookup } from '@ledger/rulebook';
import { findAnyCharacter } from '@ledger/table';
import { z } from 'zod';
import { type BalanceRow, eventRows } from '../balances/balance-rows.js';
import { titleOf } from './titles.js';

export const NumberChange = z
  .strictObject({
    character: Id,
    name: z.string().describe("The character's name"),
    title: z.string().describe('What the number is called, such as "Hit points" or "Gold"'),
    before: z.int(),
    after: z.int(),
    max: z.int().optional().describe('Its maximum afterwards, if it has one'),
  })
  .meta({ id: 'NumberChange' });
export type NumberChange = Data<typeof NumberChange>;

/** The lines that an event adds to statements, as far as the reader may know them. */
export const linesOf = (reader: Reader, step: Step): BalanceRow[] =>
  [...eventRows(step, reader.rulebook)].filter(
    (row) =>
      row.isLine === 1 &&
      (row.change !== 0 || row.temporaryChange !== 0) &&
      isVisible(reader, row) &&
      reader.viewerFilter.seesAt(decodeAudience(row.sheetAudience), row.seq),
  );

/** One change for each number that an entry's lines move. `last` is the entry's last step. */
export function sumLines({ rulebook, viewerFilter }: Reader, lines: readonly BalanceRow[], last: Step) {
  const changes = new Map<string, NumberChange>();
  for (const { character, account, key, change, temporaryChange, balance, temporary, max } of lines) {
    const add = (title: string, by: number, after: number | null, limit: number | null) => {
      const id = JSON.stringify([character, account, key, title]);
      changes.set(id, {
        character,
        name: viewerFilter.names.character(character),
        title,
        before: changes.get(id)?.before ?? (after ?? 0) - by,
        after: after ?? 0,
        ...(limit !== null && { max: limit }),
      });
    };
    const resource = lookup(findAnyCharacter(last.after, character)?.resources ?? {}, key);
    const title =
      key === '' ? titleOf(rulebook.accounts.get(account)?.name ?? account) : (resource?.name ?? key);
    add(`Temporary ${title.toLowerCase()}`, temporaryChange, temporary, null);
    add(title, change, balance, max);
  }
  return [...changes.values()].filter(({ before, after }) => before !== after);
}

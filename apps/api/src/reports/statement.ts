import { ListedEvent, type List, type Paging, type Reading, tags, takePage } from '@ledger/ledger';
import { type Data, type Fact, forbid, isRecord, type World } from '@ledger/rulebook';
import { type Account, characterOf, findCharacter, sheetAudience } from '@ledger/table';
import { z } from 'zod';

export const StatementLine = ListedEvent.omit({ data: true })
  .extend({
    command: z.string().nullable().describe('The command that caused it, if you see all of its entry'),
    reason: z.string().nullable(),
    change: z.int().describe('What it added to the balance'),
    balance: z.int().describe('Current hit points, or XP, after it'),
    max: z.int().optional().describe('Maximum hit points after it'),
    temporary: z.int().optional().describe('Temporary hit points after it'),
  })
  .meta({ id: 'StatementLine' });

/** Every change to one of a character's numbers that counted at the reading's moment. */
export function statementOf(
  reading: Reading,
  id: string,
  account: Account,
  { after, limit, newestFirst }: Paging<number> & { readonly newestFirst: boolean },
): Promise<List<Data<typeof StatementLine>, number>> {
  const { sight } = reading;
  const character = characterOf(reading.moment.world, id);
  if (!sight.sees(sheetAudience(character)))
    forbid('sheet-closed', `The GM has not opened ${character.name}'s sheet.`);

  const balancesIn = (world: World) => {
    const then = findCharacter(world, id);
    return then ? account.balances(then) : { balance: 0 };
  };
  const matches = (fact: Fact) =>
    account.isChangedBy(fact) && isRecord(fact.data) && fact.data.character === id && sight.seesFact(fact);
  const steps = reading.steps({
    tags: account.types.map((type) => tags.about(type, id)),
    matches,
    beyond: after,
    newestFirst,
  });
  return takePage(steps, limit, {
    item({ entry, fact, before, after }) {
      const { data, ...event } = sight.listed(entry, fact);
      const balances = balancesIn(after);
      return {
        ...event,
        command: sight.seesAll(entry) ? entry.command.name : null,
        reason: isRecord(data) && typeof data.reason === 'string' ? data.reason : null,
        change: balances.balance - balancesIn(before).balance,
        ...balances,
      };
    },
    cursor: ({ fact }) => fact.seq,
  });
}

import { findHidden } from '@ledger/table';
import { OBSERVER, PLAYERS, type RulesTable } from './rules-table.js';
import { describeEntry, playIn } from './table-entry.js';

/** Checks that no view gives away a hidden NPC to someone whom no event has told of it. */
export function checkHiddenNpcs(table: RulesTable): void {
  const { rulebook, history } = table;
  const created = history.flatMap(({ event }) => rulebook.characterCreatedBy(event) ?? []);
  for (const entry of playIn(table)) {
    const hidden = created.filter((id) => findHidden(entry.after, id));
    for (const member of hidden.length > 0 ? [...PLAYERS, OBSERVER] : []) {
      const { feed, ...views } = table.after(entry).everything(member);
      const untold = hidden.filter((id) => !JSON.stringify(feed).includes(`"${id}"`));
      const [path] =
        Object.entries(views).find(([, shown]) =>
          untold.some((id) => JSON.stringify(shown).includes(`"${id}"`)),
        ) ?? [];
      if (path !== undefined)
        throw new Error(
          `A hidden NPC shows. After ${describeEntry(entry)}, ${member} is given its id by ${path}. Ask context.sees(presenceAudience(character)) first.`,
        );
    }
  }
}

import { isOutside, listed } from '@ledger/rulebook';
import { checkHiddenNpcs } from './check-hidden-npcs.js';
import { checkPurity } from './check-purity.js';
import { checkRefusalsComeFirst } from './check-refusals.js';
import { checkUndo } from './check-undo.js';
import { MEMBERS, type RulesTable } from './rules-table.js';
import { playIn } from './table-entry.js';

/** Makes every check that needs only one table. That must have played each command of its outside games. */
export async function checkGame(table: RulesTable): Promise<void> {
  const { rulebook, entries } = table;
  const unplayed = [...rulebook.commands.values()]
    .filter((command) => isOutside(command.game) && rulebook.rules.keeps(command))
    .map(({ name }) => name)
    .filter((name) => !entries.some(({ command }) => command === name));
  if (unplayed.length > 0)
    throw new Error(`The checks judge only what was played, and this table never sent ${listed(unplayed)}.`);
  // A view that does not fit its shape is named as that, before any check can take it for its own kind of fault.
  for (const entry of playIn(table)) for (const member of MEMBERS) table.after(entry).everything(member);
  checkHiddenNpcs(table);
  checkPurity(table);
  checkRefusalsComeFirst(table);
  await checkUndo(table);
}

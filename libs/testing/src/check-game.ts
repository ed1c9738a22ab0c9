import { isOutside, listed } from '@ledger/rulebook';
import { checkPurity } from './check-purity.js';
import { checkRefusalsComeFirst } from './check-refusals.js';
import { checkUndo } from './check-undo.js';
import type { RulesTable } from './rules-table.js';

/** Makes every check that needs only one table. That must have played each command of its outside games. */
export async function checkGame(table: RulesTable): Promise<void> {
  const { rulebook, entries } = table;
  const unplayed = [...rulebook.commands.values()]
    .filter((command) => isOutside(command.game) && rulebook.rules.keeps(command))
    .map(({ name }) => name)
    .filter((name) => !entries.some(({ command }) => command === name));
  if (unplayed.length > 0)
    throw new Error(`The checks judge only what was played, and this table never sent ${listed(unplayed)}.`);
  checkPurity(table);
  checkRefusalsComeFirst(table);
  await checkUndo(table);
}

import type { RecordedEvent, State } from '@ledger/rulebook';
import { withoutImpureCalls } from './impure-calls.js';
import { findDifference } from './json.js';
import { MEMBERS, type RulesTable } from './rules-table.js';
import { describeEntry, failedAt, playIn, type TableEntry } from './table-entry.js';

const ADVICE =
  'Look for a variable outside the rule that changes. What must be remembered belongs in a slice.';

const outcomeOf = (events: readonly RecordedEvent[], state: State) => ({ events, state });

/** Decides an entry again, and gives what every member is then shown. */
function playAgain(table: RulesTable, entry: TableEntry): object {
  const again = table.before(entry);
  try {
    return withoutImpureCalls(() => {
      const events = again.send(entry.by, entry.command, entry.input);
      const difference = findDifference(outcomeOf(entry.events, entry.after), outcomeOf(events, again.state));
      if (difference) throw new Error(`Two runs differ: ${difference}. ${ADVICE}`);
      return Object.fromEntries(MEMBERS.map((member) => [member, again.everything(member)]));
    });
  } catch (cause) {
    throw failedAt(`Not pure, when ${describeEntry(entry)} was decided again`, cause);
  }
}

/**
 * Checks that a table's events, states and views follow from its commands alone. It decides each entry again, oldest
 * first and then newest first, with no clock and no randomness.
 */
export function checkPurity(table: RulesTable): void {
  const shownAfter = playIn(table).map((entry) => [entry, playAgain(table, entry)] as const);
  for (const [entry, shown] of shownAfter.reverse()) {
    const difference = findDifference(shown, playAgain(table, entry));
    if (difference)
      throw new Error(
        `Not pure. Two readings after ${describeEntry(entry)} differ: ${difference}. ${ADVICE}`,
      );
  }
}

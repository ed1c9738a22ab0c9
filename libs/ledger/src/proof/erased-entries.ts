import { readInput, type Rulebook, Rules, type State } from '@ledger/rulebook';
import { redactableFields } from '@ledger/witness';
import { canonical } from '../format/chain.js';
import { type Entry, inputOf } from '../format/entry.js';
import { type Replay, senderOf, UNUSED_SEED } from '../undo/decide-again.js';
import { isDecidedByRules } from '../undo/undoable.js';

/** Stands in for each field whose words are gone. */
const SOME_WORDS = 'Redacted';

/**
 * Decides an erased entry again with other words, which must give one event for the same audience. An entry of the first
 * rules versions has lost its whole input, so only its sender's right to send it can be checked. It throws a refusal.
 */
export function decideErasedAgain(entry: Entry, state: State, rulebook: Rulebook): Replay {
  const command = rulebook.commands.get(entry.command.name);
  if (!command?.redactable || !isDecidedByRules(command))
    return { mismatch: `It is erased, and ${entry.command.name} does more than write words.` };
  const sender = senderOf(entry, state);
  const fields = redactableFields(entry.command);
  if (!fields) {
    rulebook.checkMaySend(command, sender);
    return { state };
  }
  const words = Object.fromEntries(fields.map((field) => [field, SOME_WORDS]));
  const { events } = rulebook.decide(
    command,
    readInput(command.input, { ...inputOf(entry), ...words }),
    { state, sender, seq: entry.seq, seeds: { open: UNUSED_SEED, hidden: UNUSED_SEED } },
    new Rules(entry.rules),
  );
  const audiences = (all: readonly { audience: unknown }[]) => canonical(all.map(({ audience }) => audience));
  return audiences(events) === audiences(entry.events)
    ? { state }
    : { mismatch: `Event ${entry.seq} is not for the audience that the rules give.` };
}

import { readInput, type Rulebook, type State } from '@ledger/rulebook';
import { redactableFields } from '@ledger/witness';
import { type Entry, firstSeqOf } from '../format/entry.js';
import { areItsEvents, inputToDecideAgain } from '../format/erasure.js';
import { type Replay, senderOf, UNUSED_SEED } from '../undo/decide-again.js';
import { isDecidedByRules } from '../undo/undoable.js';

/**
 * Decides an erased entry again with other words, which must give the same events but for those. An entry of the first
 * rules versions has lost its whole input, so only its sender's right to send it can be checked. It throws a refusal.
 */
export function decideErasedAgain(entry: Entry, state: State, rulebook: Rulebook): Replay {
  const command = rulebook.commands.get(entry.command.name);
  if (!command?.redactable || !isDecidedByRules(command))
    return { mismatch: `It is erased, and ${entry.command.name} does more than write words.` };
  const sender = senderOf(entry, state);
  if (!redactableFields(entry.command)) {
    rulebook.checkMaySend(command, sender);
    return { state };
  }
  const outcome = rulebook.decide(
    command,
    readInput(command.input, inputToDecideAgain(entry)),
    { state, sender, seq: firstSeqOf(entry), seeds: { open: UNUSED_SEED, hidden: UNUSED_SEED } },
    rulebook.outside.rules(entry.rules, state),
  );
  return areItsEvents(entry, outcome.events)
    ? { state: outcome.state }
    : { mismatch: 'Its events, or the audience of its words, are not what the rules give.' };
}

import { diceRolled, isEventOf, type Viewer } from '@ledger/rulebook';
import { type Entry, viaOf } from '../format/entry.js';

/**
 * The number of the event that a key with `seesOwnRolls` may be shown in an answer. The rule of `dice.roll` makes such a
 * key's roll from its request and from what is public, so the event tells it nothing new but the faces.
 */
export function findOwnRoll({ command, events: [first] }: Entry, sender: Viewer): number | undefined {
  // A member's keys share their Idempotency-Keys, so a repeat may be answered with an entry that another of them sent.
  const isOwn = sender.seesOwnRolls && command.name === 'dice.roll' && viaOf(command) === sender.via;
  // Later events are what a game has added, and may rest on secrets.
  return isOwn && first && isEventOf(diceRolled, first) ? first.seq : undefined;
}

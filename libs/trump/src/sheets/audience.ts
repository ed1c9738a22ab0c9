import { type Audience, EVERYONE, gmAndPlayersOf } from '@ledger/rulebook';
import { type Character, sheetAudience } from '@ledger/table';

/** Who sees a roll made in front of some onlookers. An NPC's numbers show no further than its sheet. */
export function rollAudience(roller: Character, onlookers: Audience): Audience {
  if (roller.kind === 'pc') return onlookers;
  return onlookers === EVERYONE ? sheetAudience(roller) : gmAndPlayersOf(roller.id);
}

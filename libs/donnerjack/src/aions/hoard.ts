import { counted, type Play, refuse } from '@ledger/rulebook';
import { pointsAwarded, pointsSpent } from './events.js';
import { aionOf, confidantsOf, livingAion, MAX_POINTS, nameOf } from './state.js';

export function addToHoard(play: Play, character: string, amount: number, reason: string | null): void {
  if (aionOf(play.world, character).hoard + amount > MAX_POINTS)
    refuse('too-many-points', `A hoard holds at most ${MAX_POINTS} points.`);
  play.emit(pointsAwarded, { character, amount, reason }, confidantsOf(play.world, character));
}

/** Only an auction lets a god overreach; everything else is paid in hoarded points. */
export function payFromHoard(play: Play, character: string, amount: number, reason: string | null): void {
  const { hoard } = livingAion(play.world, character);
  if (amount > hoard) {
    refuse(
      'not-enough-points',
      `${nameOf(play.world, character)} has hoarded ${counted(hoard, 'point')} and cannot pay ${amount}.`,
    );
  }
  play.emit(pointsSpent, { character, amount, reason }, confidantsOf(play.world, character));
}

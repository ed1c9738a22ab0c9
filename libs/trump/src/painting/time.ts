import { IdMap, type State } from '@ledger/rulebook';
import { gameTime } from '@ledger/table';
import { byId } from '../by-id.js';

/** The game time by which each artist has done all their work. A card works at once, and the GM moves the clock after. */
export const finishingTimes = byId<number>('trump.finishing-times');

/** The time that a character has spent at the easel, and that the game clock has not passed yet. */
export const paintingSeconds = (state: State, character: string): number =>
  Math.max((finishingTimes.find(state, character) ?? 0) - gameTime(state), 0);

export const addSitting = (
  own: IdMap<number>,
  { character, seconds }: { readonly character: string; readonly seconds: number },
  _: unknown,
  state: State,
): IdMap<number> => own.set(character, gameTime(state) + paintingSeconds(state, character) + seconds);

import type { CommandContext } from '@ledger/rulebook';
import { livingAionFor, nameOf, type Place } from '../aions/state.js';
import { aionMoved } from './events.js';

interface Move {
  readonly character: string;
  readonly place: Place;
  readonly site: string | null;
  readonly reason: string | null;
}

/** Ruling: to enter Deep Fields is to trespass, unless Death has invited the god. */
const entersDeepFields = (context: CommandContext, character: string, place: Place) =>
  livingAionFor(context, character).place !== place && place === 'deep-fields';

export function warnOfTrespass(context: CommandContext, character: string, place: Place): void {
  if (entersDeepFields(context, character, place))
    context.quote(
      'warning',
      `This is a trespass: Death could then claim ${nameOf(context.state, character)} even on Mount Meru`,
    );
}

export function moveGod(context: CommandContext, move: Move, invited = false): void {
  context.emit(aionMoved, {
    ...move,
    trespass: entersDeepFields(context, move.character, move.place) && !invited,
  });
}

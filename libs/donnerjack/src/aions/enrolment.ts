import {
  type Character,
  type CommandContext,
  findHidden,
  knownActiveCharacter,
  knownCharacter,
  namedIn,
  reaction,
  refuse,
  revealCharacter,
} from '@ledger/rules';
import { isActorId } from '../actors.js';
import { aionArose } from './events.js';
import { findAion } from './state.js';

function checkIdIsFree({ state }: CommandContext, { id, label }: Character) {
  if (isActorId(state, id))
    refuse(
      'id-taken',
      `${label} cannot become an aion while an avatar or a proge has the same id. End that first.`,
    );
}

/** A character becomes an aion when the GM first gives them anything of a god's, so an NPC needs no sheet to bid. */
export function ensureAion(context: CommandContext, character: string): void {
  if (findAion(context.state, character)) return;
  const god = knownActiveCharacter(context, character);
  checkIdIsFree(context, god);
  context.emit(aionArose, { character, hidden: god.hidden || undefined });
}

/** Refuses to reveal a god whose id an avatar or a proge has taken. Their ids ignore hidden gods, so they can clash. */
export const revealedGodsKeepTheirIds = reaction(revealCharacter, (input, context): undefined => {
  for (const id of namedIn(input))
    if (findHidden(context.state, id) && findAion(context.state, id))
      checkIdIsFree(context, knownCharacter(context, id));
});

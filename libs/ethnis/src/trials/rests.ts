import { anyCharacter, namedIn, reaction, refuse, rest, sightOf } from '@ledger/rules';
import { downBelligerents } from '../rule-changes.js';
import { isHidden, trialOf } from './state.js';

/** A player cannot rest during a Trial, and the Narrator is warned. To a player, a hidden Belligerent is in none. */
export const noRestInTrial = reaction(rest, (input, context): undefined => {
  const { state, sender, rules } = context;
  if (!rules.has(downBelligerents)) return;
  for (const character of namedIn(input)) {
    const trial = trialOf(state, character);
    if (!trial || (isHidden(trial, character) && sightOf(sender).role !== 'gm')) continue;
    const { label } = anyCharacter(state, character);
    if (sender.role !== 'gm') refuse('cannot-rest', `${label} cannot rest in the middle of a Trial.`);
    context.quote('warning', `${label} is still in a Trial`);
  }
});

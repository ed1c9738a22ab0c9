import { type CommandContext, line, OptionalField, refuse, RequiredField } from '@ledger/rulebook';
import { type Character, CharacterInput } from '@ledger/table';
import { handCard, skillName } from '../choices.js';
import { checkNotHelpless, numericInHand, playCard } from '../decks/hand.js';
import { skillOf } from '../sheets/state.js';
import { anteOf } from '../trials/state.js';

export class DeclareInput extends CharacterInput {
  @RequiredField(skillName, 'The Skill used; one that is not on the sheet has a Mod of 0') skill!: string;
  @RequiredField(handCard, 'A Numeric from the hand') card!: string;
  @OptionalField(line(), 'What they try') description?: string;
}

/** Plays the Numeric of a Check or a Save. Its value is the Numeric, less the Ante, plus the Skill Mod. */
export function declare(
  context: CommandContext,
  actor: Character,
  input: DeclareInput,
  action: 'A Check' | 'A Save',
) {
  const { state } = context;
  const ante =
    anteOf(state, actor.id) ??
    refuse('not-anted', `${action} takes a card, so ${actor.label} must Ante first.`);
  checkNotHelpless(state, actor);
  const { card, numeric } = numericInHand(state, actor, input.card, action);
  const { skill, mod } = skillOf(state, actor.id, input.skill);
  const value = numeric - ante + mod;
  context.quote('odds', `makes ${value}`);
  playCard(context, actor, card);
  const { description = null } = input;
  return { character: actor.id, skill, card, numeric, ante, mod, value, description };
}

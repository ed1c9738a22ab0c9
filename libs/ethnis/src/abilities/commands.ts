import {
  badField,
  command,
  flag,
  given,
  id,
  line,
  name,
  Needs,
  newId,
  refuse,
  Takes,
  takesReason,
  theGm,
  unknown,
  whole,
  type World,
} from '@ledger/rulebook';
import { CharacterInput, characterOf, controllerOf, ReasonedInput } from '@ledger/table';
import { ANY_ROYAL, cardName, NO_ROYAL, triggerName, triggers } from '../cards/cards.js';
import { card, trigger } from '../cards/spelling.js';
import { cardPlayed } from '../decks/events.js';
import { cardInHand, checkNotHelpless } from '../decks/hand.js';
import { checkPlotFits, MAX_PLOT, payPlot, plotAdjusted } from '../sheets/plot.js';
import { type Ability, playerCharacter, sheetOf } from '../sheets/state.js';
import { checkActionsBegun, trialFoughtBy, trialOnTurnOf } from '../trials/belligerents.js';
import { turnOf } from '../trials/round.js';
import { trialOf } from '../trials/state.js';
import { sameName } from '../wording.js';
import { abilityAmended, abilityBought, abilityRemoved, abilityUpgraded, abilityUsed } from './events.js';

const MAX_ABILITIES = 100;

const effectText = line(4000);
const plot = whole(0, MAX_PLOT);

/** One of a character's Abilities, by its id or its name. */
function abilityOf(world: World, character: string, typed: string): Ability {
  const { abilities } = sheetOf(world, character);
  return (
    abilities.find(({ id }) => sameName(id, typed)) ??
    abilities.find(({ name }) => sameName(name, typed)) ??
    unknown('ability', typed)
  );
}

function checkNameIsFree(world: World, character: string, name: string, keeper?: Ability): void {
  if (sheetOf(world, character).abilities.some((one) => one !== keeper && sameName(one.name, name))) {
    refuse(
      'ability-already-known',
      `${characterOf(world, character).name} already has ${name}. Improve it with ethnis.upgrade-ability.`,
    );
  }
}

class TriggerInput extends CharacterInput {
  @Takes(trigger, 'The Royal that triggers it: a rank, perhaps with a suit; any (at first); or none')
  royal?: string;
  @Takes(flag, "Whether it works only on its owner's turn; at first it works on any") ownTurn?: boolean;
}

class BuyAbilityInput extends TriggerInput {
  @Takes(id, 'Derived from the name if left out') id?: string;
  @Needs(name, "The Ability's name") name!: string;
  @Needs(effectText, 'Its Effect text') effect!: string;
  @Needs(plot, 'Its price in Plot') cost!: number;
}

export const buyAbility = command({
  name: 'ethnis.buy-ability',
  summary: 'Give a character an Ability, paid for in Plot',
  input: BuyAbilityInput,
  sender: theGm,
  decide({ character, id, name, effect, cost, royal = ANY_ROYAL, ownTurn = false }, play) {
    const buyer = playerCharacter(play.world, character);
    const { abilities } = sheetOf(play.world, character);
    if (abilities.length >= MAX_ABILITIES)
      refuse('too-many-abilities', `Nobody has more than ${MAX_ABILITIES} Abilities. Remove one first.`);
    checkNameIsFree(play.world, character, name);
    const ability = newId('ability', { id, name }, play.seq, (id) => abilities.some((one) => one.id === id));
    payPlot(play, buyer, cost, name);
    play.emit(abilityBought, { character, ability, name, effect, royal, ownTurn });
  },
});

class NewTermsInput extends TriggerInput {
  @Takes(name, 'The Ability, by id or name') ability?: string;
  @Takes(id, 'The same as ability') id?: string;
  @Takes(name, 'Its new name; or, with no ability or id, the name it has') name?: string;
  @Takes(effectText, 'Its new Effect text') effect?: string;
}

function newTerms(world: World, { character, ability, id, name, effect, royal, ownTurn }: NewTermsInput) {
  const typed = ability ?? id ?? name ?? badField('ability', 'or name must say which Ability is meant');
  const was = abilityOf(world, character, typed);
  const newName = (ability ?? id) === undefined ? was.name : (name ?? was.name);
  checkNameIsFree(world, character, newName, was);
  return { character, ability: was.id, name: newName, ...given({ effect, royal, ownTurn }) };
}

class UpgradeAbilityInput extends NewTermsInput {
  @Needs(plot, "The upgrade's price in Plot") cost!: number;
}

export const upgradeAbility = command({
  name: 'ethnis.upgrade-ability',
  summary: 'Upgrade an Ability, paid for in Plot',
  input: UpgradeAbilityInput,
  sender: theGm,
  decide(input, play) {
    const buyer = playerCharacter(play.world, input.character);
    const terms = newTerms(play.world, input);
    payPlot(play, buyer, input.cost, `upgrading ${terms.name}`);
    play.emit(abilityUpgraded, terms);
  },
});

class AmendAbilityInput extends NewTermsInput {
  @Takes(whole(1, 1000), 'What its level should be') level?: number;
  @takesReason reason?: string;
}

export const amendAbility = command({
  name: 'ethnis.amend-ability',
  summary: 'Correct an Ability, at no cost',
  input: AmendAbilityInput,
  sender: theGm,
  decide(input, play) {
    const { character, level, reason = null } = input;
    playerCharacter(play.world, character);
    play.emit(abilityAmended, { ...newTerms(play.world, input), ...given({ level }), reason });
  },
});

class RemoveAbilityInput extends ReasonedInput {
  @Needs(name, 'The Ability, by id or name') ability!: string;
  @Takes(plot, 'The Plot to give back; 0 by default') refund?: number;
}

export const removeAbility = command({
  name: 'ethnis.remove-ability',
  summary: 'Take an Ability away',
  input: RemoveAbilityInput,
  sender: theGm,
  decide({ character, ability, refund = 0, reason = null }, play) {
    playerCharacter(play.world, character);
    const { id, name } = abilityOf(play.world, character, ability);
    checkPlotFits(play.world, character, refund);
    play.emit(abilityRemoved, { character, ability: id, name, reason });
    if (refund > 0) play.emit(plotAdjusted, { character, amount: refund, reason: `refund for ${name}` });
  },
});

class UseAbilityInput extends CharacterInput {
  @Needs(name, 'The Ability, by id or name') ability!: string;
  @Takes(card, 'The Royal that triggers it, or a Joker') card?: string;
  @Takes(line(), 'What it looks like') description?: string;
}

export const useAbility = command({
  name: 'ethnis.use-ability',
  summary: 'Trigger an Ability with a Royal or a Joker',
  input: UseAbilityInput,
  sender: controllerOf('character'),
  decide({ character, ability, card, description = null }, play) {
    const { world } = play;
    const user = playerCharacter(world, character);
    const { id, name, effect, royal, ownTurn } = abilityOf(world, character, ability);
    const used = { character, ability: id, name, effect, description };
    if (royal === NO_ROYAL && card !== undefined)
      refuse('no-card-needed', `${name} needs no card. Leave card out, and keep it.`);
    if (royal === NO_ROYAL && !trialOf(world, character)?.order.includes(character)) {
      play.emit(abilityUsed, { ...used, trial: null, onTurn: false });
      return;
    }
    // Ruling: the Effect text says when an Ability applies, so it works off turn unless it was bought as `ownTurn`.
    const trial = ownTurn ? trialOnTurnOf(play, character) : trialFoughtBy(play, character);
    checkActionsBegun(world, trial);
    checkNotHelpless(world, user);
    if (royal !== NO_ROYAL) {
      const needs = `${name} is triggered by ${triggerName(royal)} or a Joker`;
      const played = cardInHand(world, user, card ?? refuse('card-not-named', `${needs}. Name it in card.`));
      if (!triggers(played, royal)) refuse('wrong-royal', `${needs}, and not by ${cardName(played)}.`);
      play.emit(cardPlayed, { character, card: played });
    }
    play.emit(abilityUsed, { ...used, trial: trial.id, onTurn: turnOf(world, trial) === character });
  },
});

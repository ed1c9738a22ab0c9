import {
  badField,
  CharacterInput,
  characterOf,
  command,
  controllerOf,
  flag,
  given,
  id,
  line,
  name,
  newId,
  OptionalField,
  ReasonedInput,
  ReasonField,
  refuse,
  RequiredField,
  type State,
  theGm,
  Title,
  unknown,
  whole,
} from '@ledger/rules';
import { ANY_ROYAL, cardName, NO_ROYAL, triggerName, triggers } from '../cards/cards.js';
import { trigger } from '../cards/spelling.js';
import { checkNothingAimedAt } from '../checks/pending.js';
import { abilityName, handCard } from '../choices.js';
import { cardInHand, checkNotHelpless, playCard } from '../decks/hand.js';
import { checkPlotFits, MAX_PLOT, payPlot, plotAdjusted } from '../sheets/plot.js';
import { type Ability, playerCharacter, sheetOf } from '../sheets/state.js';
import { checkActionsBegun, trialFoughtBy, trialOnTurnOf } from '../trials/belligerents.js';
import { checkCanAct } from '../trials/down.js';
import { turnOf } from '../trials/round.js';
import { trialOf } from '../trials/state.js';
import { sameName } from '../wording.js';
import { abilityAmended, abilityBought, abilityRemoved, abilityUpgraded, abilityUsed } from './events.js';

export const REFUSALS = [
  'ability-already-known',
  'too-many-abilities',
  'unknown-ability',
  'wrong-royal',
] as const;

const MAX_ABILITIES = 100;

const effectText = line(4000);
const plot = whole(0, MAX_PLOT);

function abilityOf(state: State, character: string, typed: string): Ability {
  const { abilities } = sheetOf(state, character);
  return (
    abilities.find(({ id }) => sameName(id, typed)) ??
    abilities.find(({ name }) => sameName(name, typed)) ??
    unknown('ability', typed)
  );
}

function checkNameIsFree(state: State, character: string, name: string, keeper?: Ability) {
  if (sheetOf(state, character).abilities.some((one) => one !== keeper && sameName(one.name, name))) {
    refuse(
      'ability-already-known',
      `${characterOf(state, character).label} already has ${name}. Improve it with ethnis.upgrade-ability.`,
    );
  }
}

class TriggerInput extends CharacterInput {
  @Title('Triggered by')
  @OptionalField(trigger, 'The Royal that triggers it: a rank, perhaps with a suit; any (at first); or none')
  royal?: string;
  @Title('Own turn only')
  @OptionalField(flag, "Whether it works only on its owner's turn; at first it works on any")
  ownTurn?: boolean;
}

class BuyAbilityInput extends TriggerInput {
  @OptionalField(id, 'Derived from the name if left out') id?: string;
  @RequiredField(name, "The Ability's name") name!: string;
  @RequiredField(effectText, 'Its Effect text') effect!: string;
  @Title('Cost in Plot')
  @RequiredField(plot, 'Its price in Plot')
  cost!: number;
}

export const buyAbility = command({
  name: 'ethnis.buy-ability',
  summary: 'Give a character an Ability, paid for in Plot',
  audit: 'sheet',
  input: BuyAbilityInput,
  sender: theGm,
  decide({ character, id, name, effect, cost, royal = ANY_ROYAL, ownTurn = false }, context) {
    const buyer = playerCharacter(context.state, character);
    const { abilities } = sheetOf(context.state, character);
    if (abilities.length >= MAX_ABILITIES)
      refuse('too-many-abilities', `Nobody has more than ${MAX_ABILITIES} Abilities. Remove one first.`);
    checkNameIsFree(context.state, character, name);
    const ability = newId('ability', { id, name }, context.seq, (id) =>
      abilities.some((one) => one.id === id),
    );
    payPlot(context, buyer, cost, name);
    context.emit(abilityBought, { character, ability, name, effect, royal, ownTurn });
  },
});

class NewTermsInput extends TriggerInput {
  @OptionalField(abilityName, 'The Ability, by id or name') ability?: string;
  @OptionalField(id, 'The same, by its id alone') id?: string;
  @OptionalField(name, 'Its new name; or, if no Ability is given, the name it has') name?: string;
  @OptionalField(effectText, 'Its new Effect text') effect?: string;
}

function newTerms(state: State, { character, ability, id, name, effect, royal, ownTurn }: NewTermsInput) {
  const typed = ability ?? id ?? name ?? badField('ability', 'or name must say which Ability is meant');
  const was = abilityOf(state, character, typed);
  const newName = (ability ?? id) === undefined ? was.name : (name ?? was.name);
  checkNameIsFree(state, character, newName, was);
  return { character, ability: was.id, name: newName, ...given({ effect, royal, ownTurn }) };
}

class UpgradeAbilityInput extends NewTermsInput {
  @Title('Cost in Plot')
  @RequiredField(plot, "The upgrade's price in Plot")
  cost!: number;
}

export const upgradeAbility = command({
  name: 'ethnis.upgrade-ability',
  summary: 'Upgrade an Ability, paid for in Plot',
  audit: 'sheet',
  input: UpgradeAbilityInput,
  sender: theGm,
  decide(input, context) {
    const buyer = playerCharacter(context.state, input.character);
    const terms = newTerms(context.state, input);
    payPlot(context, buyer, input.cost, `upgrading ${terms.name}`);
    context.emit(abilityUpgraded, terms);
  },
});

class AmendAbilityInput extends NewTermsInput {
  @OptionalField(whole(1, 1000), 'What its level should be') level?: number;
  @ReasonField reason?: string;
}

export const amendAbility = command({
  name: 'ethnis.amend-ability',
  summary: 'Correct an Ability, at no cost',
  audit: 'correction',
  input: AmendAbilityInput,
  sender: theGm,
  decide(input, context) {
    const { character, level, reason = null } = input;
    playerCharacter(context.state, character);
    context.emit(abilityAmended, { ...newTerms(context.state, input), ...given({ level }), reason });
  },
});

class RemoveAbilityInput extends ReasonedInput {
  @RequiredField(abilityName, 'The Ability, by id or name') ability!: string;
  @OptionalField(plot, 'The Plot to give back; 0 by default') refund?: number;
}

export const removeAbility = command({
  name: 'ethnis.remove-ability',
  summary: 'Take an Ability away',
  audit: 'correction',
  input: RemoveAbilityInput,
  sender: theGm,
  decide({ character, ability, refund = 0, reason = null }, context) {
    playerCharacter(context.state, character);
    const { id, name } = abilityOf(context.state, character, ability);
    checkPlotFits(context.state, character, refund);
    context.emit(abilityRemoved, { character, ability: id, name, reason });
    if (refund > 0) context.emit(plotAdjusted, { character, amount: refund, reason: `refund for ${name}` });
  },
});

class UseAbilityInput extends CharacterInput {
  @RequiredField(abilityName, 'The Ability, by id or name') ability!: string;
  @OptionalField(handCard, 'The Royal that triggers it, or a Joker') card?: string;
  @OptionalField(line(), 'What it looks like') description?: string;
}

export const useAbility = command({
  name: 'ethnis.use-ability',
  summary: 'Trigger an Ability with a Royal or a Joker',
  input: UseAbilityInput,
  sender: controllerOf('character'),
  decide({ character, ability, card, description = null }, context) {
    const { state } = context;
    const user = playerCharacter(state, character);
    checkCanAct(context, character);
    const { id, name, effect, royal, ownTurn } = abilityOf(state, character, ability);
    const used = { character, ability: id, name, effect, description };
    if (royal === NO_ROYAL && card !== undefined)
      refuse('no-card-needed', `${name} needs no card. Keep yours.`);
    if (royal === NO_ROYAL && !trialOf(state, character)?.order.includes(character)) {
      context.emit(abilityUsed, { ...used, trial: null, onTurn: false });
      return;
    }
    // Ruling: the Effect text says when an Ability applies, so it works off turn unless it was bought as `ownTurn`.
    const trial = ownTurn ? trialOnTurnOf(context, character) : trialFoughtBy(context, character);
    checkActionsBegun(context, trial);
    checkNotHelpless(state, user);
    const onTurn = turnOf(context, trial) === character;
    if (onTurn) checkNothingAimedAt(context, character);
    if (royal !== NO_ROYAL) {
      const needs = `${name} is triggered by ${triggerName(royal)} or a Joker`;
      const played = cardInHand(state, user, card ?? refuse('card-not-named', `${needs}. Say which card.`));
      if (!triggers(played, royal)) refuse('wrong-royal', `${needs}, and not by ${cardName(played)}.`);
      playCard(context, user, played);
    }
    context.emit(abilityUsed, { ...used, trial: trial.id, onTurn });
  },
});

import {
  characterId,
  characterOf,
  command,
  controllerOf,
  DrawingInput,
  EVERYONE,
  formulaStats,
  GmField,
  hasSecretPrefix,
  id,
  line,
  type Modifier,
  nested,
  OptionalField,
  ReasonInput,
  refuse,
  RequiredField,
  secretableFormula,
  secretPrefixes,
  type State,
  storedFormula,
  theGm,
  Title,
  whole,
} from '@ledger/rules';
import { isHelpless } from '../ability.js';
import { freeVictim } from '../contacts/ending.js';
import { contactIn, otherParty } from '../contacts/state.js';
import { healthOf } from '../d20/health.js';
import { cardId, cardIds, contactId, contestId, InContactInput, RollingInput } from '../inputs.js';
import { collapseIfDown } from '../lapses/lapsing.js';
import { rollText } from '../odds/chance.js';
import { planAction, quoteAction, takeAction } from '../rounds/actions.js';
import {
  planCrushing,
  planDeepening,
  planDomination,
  planEscape,
  planForcing,
  planJam,
  planLowering,
} from './attacks.js';
import { cancelContest } from './closing.js';
import { openContest } from './contest.js';
import { askDefense, Defense, DEFENSE_FIELDS, EffortField, FocusField, resisting } from './defense.js';
import { linkStruck } from './events.js';
import { findContest, type Focus } from './state.js';

export const REFUSALS = ['no-contest', 'no-damage-formula', 'not-dominating'] as const;

export const MAX_JAMMED = 32;
export const levelCount = whole(1, 3);

export class EffortfulInput extends RollingInput {
  @Title('Extra effort') @EffortField effort?: number;
  @FocusField focus?: Focus;
}

class AttackInput extends EffortfulInput {
  @OptionalField(
    id,
    'A name for the contest and for a forced contact, which commands take as their id; from a player it is an alias',
  )
  id?: string;
  @Title('Defence')
  @OptionalField(
    nested(Defense),
    'The defence, from a sender who controls both sides; it settles the contest at once',
  )
  defense?: Defense;
}

class ForceInput extends AttackInput {
  @RequiredField(cardId, "The defender's Trump, in hand or memorised") card!: string;
}

class ContactAttackInput extends AttackInput {
  @RequiredField(contactId, 'The contact') contact!: string;
}

class LowerInput extends ContactAttackInput {
  @OptionalField(levelCount, '1 by default; 2 take -5, and 3 take -10') levels?: number;
}

class CrushInput extends ContactAttackInput {
  @GmField(
    secretableFormula,
    'The damage on a success, which /gmroll keeps secret; by default the house rule for psychic damage',
  )
  damage?: string;
}

class JamInput extends AttackInput {
  @RequiredField(cardIds(MAX_JAMMED), 'The Trumps of those to jam') cards!: readonly string[];
}

export const forceContact = command({
  name: 'trump.force-contact',
  summary: 'Force surface contact on someone who will not answer, at -5 and for 1d8 hit points',
  input: ForceInput,
  sender: controllerOf('character'),
  decide: (input, context) => openContest(context, planForcing(context, input), input),
});

export const deepen = command({
  name: 'trump.deepen',
  summary: 'Take a contact from surface to deep, or from deep to total',
  input: ContactAttackInput,
  sender: controllerOf('character'),
  decide: (input, context) => openContest(context, planDeepening(context, input), input),
});

export const lower = command({
  name: 'trump.lower',
  summary: 'Lower a contact by up to three levels; below surface it ends',
  input: LowerInput,
  sender: controllerOf('character'),
  decide: (input, context) => openContest(context, planLowering(context, input), input),
});

export const dominate = command({
  name: 'trump.dominate',
  summary: 'Pin the other mind, which can then only try to escape',
  input: ContactAttackInput,
  sender: controllerOf('character'),
  decide: (input, context) => openContest(context, planDomination(context, input), input),
});

export const escape = command({
  name: 'trump.escape',
  summary: 'Break a domination, for 1d6-1 hit points; further levels lower the contact',
  input: LowerInput,
  sender: controllerOf('character'),
  decide: (input, context) => openContest(context, planEscape(context, input), input),
});

export const attack = command({
  name: 'trump.attack',
  summary: 'Crush the other mind, for damage that the GM sets',
  input: CrushInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const crushing = planCrushing(context, input);
    if (crushing.damage === undefined) {
      refuse(
        'no-damage-formula',
        'A psychic attack needs a damage formula. The GM can send the attack with one, or set the house rule for psychic damage.',
        { unless: ['damage'] },
      );
    }
    const damage = storedFormula(crushing.damage, context, formulaStats(context, crushing.action.actor));
    const secretDamage = context.rules.has(secretPrefixes) && hasSecretPrefix(crushing.damage, context);
    openContest(context, { ...crushing, damage, secretDamage }, input);
  },
});

export const jam = command({
  name: 'trump.jam',
  summary: 'Jam some Trumps, for 1d8 hit points: one roll, and a contest with each subject',
  input: JamInput,
  sender: controllerOf('character'),
  decide: (input, context) => openContest(context, planJam(context, input), input),
});

class DefendInput extends DrawingInput {
  @RequiredField(characterId, 'The defender') character!: string;
  @RequiredField(contestId, 'The contest') contest!: string;
  @DEFENSE_FIELDS.willing willing?: boolean;
  @DEFENSE_FIELDS.take10 take10?: boolean;
  @Title('Extra effort') @EffortField effort?: number;
  @FocusField focus?: Focus;
  @DEFENSE_FIELDS.penaltyOn penaltyOn?: Focus;
  @DEFENSE_FIELDS.modifiers modifiers?: readonly Modifier[];
}

export const defend = command({
  name: 'trump.defend',
  summary: 'Resist or yield in a contest, which settles it',
  input: DefendInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const defender = characterOf(context.state, input.character);
    const contest = findContest(context.state, input.contest);
    if (contest?.defender !== defender.id) {
      refuse(
        'no-contest',
        `No such contest waits for ${defender.label}'s defence: it is over, or was never theirs.`,
      );
    }
    if (!input.willing && isHelpless(context, defender.id))
      refuse('unconscious', `${defender.label} is ${healthOf(context, defender)}, and can only yield.`);
    const settle = askDefense(
      context,
      { action: contest.action, defender, damage: contest.attack?.damage ?? null },
      input,
    );
    const take = input.take10 ? 10 : undefined;
    if (!input.willing)
      context.quote('odds', () => rollText({ modifiers: resisting(context.state, contest, input), take }));
    settle(contest);
  },
});

class CancelInput extends ReasonInput {
  @RequiredField(contestId, 'The contest') contest!: string;
}

export const cancelContestByRuling = command({
  name: 'trump.cancel-contest',
  summary: 'Call a contest off; what was paid stays paid',
  audit: 'correction',
  input: CancelInput,
  sender: theGm,
  decide({ contest: id, reason = null }, context) {
    const contest =
      findContest(context.state, id) ??
      refuse('no-contest', 'No such contest is open: it is over, or never began.');
    cancelContest(context, contest, reason);
    collapseIfDown(context, contest.attacker);
  },
});

function dominationBy(state: State, { character, contact: id }: InContactInput) {
  const contact = contactIn(state, { character, contact: id });
  const victim = otherParty(contact, character);
  if (contact.dominator !== character || victim === null)
    refuse('not-dominating', `${characterOf(state, character).label} dominates nobody in this contact.`);
  return { contact, victim };
}

export const release = command({
  name: 'trump.release',
  summary: 'Let a dominated mind go; the contact stays',
  input: InContactInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const { contact } = dominationBy(context.state, input);
    const action = planAction(context, input.character, { name: 'release', kind: 'free' });
    takeAction(context, action, EVERYONE);
    freeVictim(context, contact, 'released');
  },
});

class StrikeInput extends InContactInput {
  @Title('Strike with') @RequiredField(line(), 'The weapon or spell') with!: string;
}

export const strike = command({
  name: 'trump.strike',
  summary: 'Send a blow or a spell at a dominated victim; the GM settles it by the combat rules',
  input: StrikeInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const { contact, victim } = dominationBy(context.state, input);
    const action = planAction(context, input.character, { name: 'strike', kind: 'standard' });
    quoteAction(context, action);
    takeAction(context, action, EVERYONE);
    context.emit(linkStruck, { contact: contact.id, attacker: input.character, victim, with: input.with });
  },
});

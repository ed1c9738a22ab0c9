import {
  type Audience,
  badField,
  type Character,
  characterOf,
  type Input,
  type Modifier,
  sheetAudience,
  signed,
  sumOf,
  type ViewContext,
} from '@ledger/rules';
import { seemsHelpless } from '../ability.js';
import { planAid, planBreach } from '../barriers/breach.js';
import {
  type Attack,
  automaticIfWilling,
  checkWithinReach,
  planCrushing,
  planDeepening,
  planDomination,
  planEscape,
  planForcing,
  planJam,
  planLowering,
  TOTAL_CONTACT_DC,
} from '../conflict/attacks.js';
import { checkMayTake10, defendingWill, defenseModifiers } from '../conflict/defense.js';
import { planGate } from '../contacts/gates.js';
import { seemingParty } from '../contacts/state.js';
import { checkCanPay, type Cost } from '../d20/costs.js';
import { modifier } from '../d20/rolls.js';
import { planPainting, planRepair } from '../painting/works.js';
import type { Action } from '../rounds/actions.js';
import { checkFocusHolds } from '../rounds/focus.js';
import { planEavesdropping } from '../sensing/eavesdropping.js';
import { planScan } from '../sensing/scanning.js';
import { facesOf, type Trial } from './chance.js';
import type { OddsQuery } from './query.js';

/** An action as its command would plan it, with the asker's guesses about the other side. */
export interface Prospect extends Pick<Trial, 'dc' | 'against'> {
  readonly modifiers: readonly Modifier[];
  readonly action?: Action;
  readonly costs?: readonly Cost[];
  readonly xp?: number;
  readonly seconds?: number;
  readonly take?: number;
  /** Sentences that state what the chance assumes. */
  readonly assumptions?: readonly string[];
}

function needed<Field extends keyof OddsQuery>(
  query: Input<OddsQuery>,
  field: Field,
): NonNullable<Input<OddsQuery>[Field]> {
  return query[field] ?? badField(field, `is required for the odds of ${query.action}`);
}

const circumstances = (value = 0) => modifier('circumstances', value);

/** The defender's Will: the asker's guess, or else what the sheet says, if the asker may read it. */
function willAgainst(context: ViewContext, defender: Character, query: Input<OddsQuery>) {
  const readable = context.sees(sheetAudience(defender));
  if (query.will === undefined && readable)
    return { will: sumOf(defendingWill(context.state, defender.id)), assumptions: [] };
  const will = needed(query, 'will');
  const source = readable ? 'as you gave it' : 'which is a guess: you cannot see their sheet';
  return { will, assumptions: [`${defender.label} has Will ${signed(will)}, ${source}.`] };
}

/** An opposed action, using only what the asker may know. A disguised defender is taken for who they seem to be. */
function opposed(context: ViewContext, attack: Attack, query: Input<OddsQuery>): Prospect {
  const { state } = context;
  const sees = (audience: Audience) => context.sees(audience);
  const { character, take10, dc, defenseEffort: effort, defenseFocus: focus, penaltyOn } = query;
  const { name: action, contact, defenders } = attack;
  const mayRead = (one: Character) => sees(sheetAudience(one));
  checkMayTake10(action, take10);
  checkWithinReach(context, attack, mayRead);
  const defender = characterOf(state, (contact ? seemingParty(contact, character) : defenders[0]?.id) ?? '');
  const willing = seemsHelpless(context, defender, mayRead(defender)) || query.willing;
  if (willing && automaticIfWilling(attack)) return { action: attack.action, modifiers: [] };
  checkCanPay(context, attack.action.actor, attack.costs);
  const { label } = defender;
  const assumptions = [
    ...(defenders.length > 1 ? [`This is the contest with ${label}; each of the others defends alone.`] : []),
    ...(action === 'force-contact' && !mayRead(defender)
      ? [`${label} is conscious, and your Trump reaches them.`]
      : []),
  ];
  const least = attack.to === 'total' ? TOTAL_CONTACT_DC : undefined;
  if (willing) return { ...attack, dc: least, assumptions };
  if (dc !== undefined) return { ...attack, dc: Math.max(dc, least ?? dc), assumptions };

  const known = willAgainst(context, defender, query);
  const defense = { effort, focus, penaltyOn, modifiers: circumstances(query.defenseModifier) };
  const added = defenseModifiers(state, { action, defender: defender.id, contact, sees }, defense);
  const withAdded = added.map(({ reason, value }) => `${signed(value)} ${reason}`).join(', ');
  return {
    ...attack,
    dc: least,
    against: { faces: facesOf(take10 ? 10 : undefined), modifier: known.will + sumOf(added) },
    assumptions: [
      ...assumptions,
      ...known.assumptions,
      `${label} ${take10 ? 'Takes 10' : 'rolls'}, adding ${added.length > 0 ? withAdded : 'nothing'} to their Will.`,
    ],
  };
}

export function prospectOf(context: ViewContext, asked: Input<OddsQuery>): Prospect {
  const { state } = context;
  const query = { ...asked, modifiers: circumstances(asked.modifier) };
  const { take, will } = query;
  if (will !== undefined && query.dc !== undefined) badField('will', 'and dc cannot both be given');
  checkFocusHolds(context, characterOf(state, query.character), query.focus);
  const withCard = () => ({ ...query, card: needed(query, 'card') });
  const withCards = () => ({ ...query, cards: needed(query, 'cards') });
  const inContact = () => ({ ...query, contact: needed(query, 'contact') });
  switch (query.action) {
    case 'force-contact':
      return opposed(context, planForcing(context, withCard()), query);
    case 'deepen':
      return opposed(context, planDeepening(context, inContact()), query);
    case 'lower':
      return opposed(context, planLowering(context, inContact()), query);
    case 'dominate':
      return opposed(context, planDomination(context, inContact()), query);
    case 'escape':
      return opposed(context, planEscape(context, inContact()), query);
    case 'attack':
      return opposed(context, planCrushing(context, inContact()), query);
    case 'jam':
      return opposed(context, planJam(context, withCards()), query);
    case 'breach': {
      const plan = planBreach(context, withCard());
      const assumptions = [
        `What you gave for the ${plan.inTheWay.length > 1 ? 'barriers is right, and only one of them can stop you' : 'barrier is right'}.`,
        ...(plan.aid.length > 0 ? ['No helper is secretly resisting.'] : []),
      ];
      if (will === undefined) return { ...plan, assumptions, dc: needed(query, 'dc') };
      return { ...plan, assumptions, against: { faces: facesOf(), modifier: will } };
    }
    case 'aid':
      return planAid(context, { ...query, barrier: needed(query, 'barrier') });
    case 'open-gate':
      return planGate(context, inContact());
    case 'scan':
      return {
        ...planScan(context, withCards()),
        take,
        dc: needed(query, 'dc'),
        assumptions: ['The DC that you gave is right.'],
      };
    case 'eavesdrop':
      // The roll must beat the subject's, where other checks need only meet their DC.
      return {
        ...planEavesdropping(context, withCard(), () => query.inContact ?? true),
        dc: needed(query, 'dc') + 1,
        assumptions: [
          'The DC that you gave is right, and your Trump reaches the subject.',
          `The subject is in ${query.inContact === false ? 'no' : 'a'} contact.`,
        ],
      };
    case 'paint': {
      const plan = planPainting(context, query);
      return { ...plan, take, dc: query.dc ?? plan.dc };
    }
    case 'repair':
      return { ...planRepair(context, withCard()), take };
  }
}

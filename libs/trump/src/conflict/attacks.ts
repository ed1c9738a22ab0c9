import { type Character, type InputContext, type Modifier, refuse, type State } from '@ledger/rules';
import { barriers, checkNoBarrier, jamsOf } from '../barriers/state.js';
import { personIn } from '../cards/images.js';
import { checkNotLinked } from '../contacts/calls.js';
import { focusIn, trumpDistraction } from '../contacts/distraction.js';
import { checkCanWake } from '../contacts/holding.js';
import {
  checkFree,
  type Contact,
  contactIn,
  contactsOf,
  otherParty,
  seemingParty,
  sideOf,
} from '../contacts/state.js';
import { type Cost, effortBonus, effortCost, strain } from '../d20/costs.js';
import { knownHealth } from '../d20/health.js';
import { modifier } from '../d20/rolls.js';
import { houseRules } from '../house-rules.js';
import { type Action, type ActionRule, planAction } from '../rounds/actions.js';
import { facesLookAlike } from '../rule-changes.js';
import { sheetOf, willOf } from '../sheets/state.js';
import { failuresAt, retryPenalty } from './retries.js';
import { checkNoContestIn, type ContestAction, contests, type Focus, isOutOfReach } from './state.js';

export const REFUSALS = [
  'already-dominating',
  'already-jamming',
  'already-total',
  'not-dominated',
  'same-subject',
  'too-many-jams',
] as const;

/** What every attacker chooses before the dice. */
interface Declared {
  readonly character: string;
  readonly effort?: number;
  readonly focus?: Focus;
  readonly modifiers?: readonly Modifier[];
}

interface InContact extends Declared {
  readonly contact: string;
}

interface Terms {
  readonly name: ContestAction;
  readonly action: Action;
  readonly defenders: readonly Character[];
  readonly contact?: Contact;
  /** The attacker's own unanswered call to the one they force, whose focus carries over. */
  readonly ringing?: Contact;
  readonly modifiers?: readonly Modifier[];
  readonly costs?: readonly Cost[];
  readonly to?: 'deep' | 'total';
  readonly levels?: number;
  readonly damage?: string;
  /** Whether only the GM sees the damage's formula and dice. */
  readonly secretDamage?: boolean;
  readonly jamDc?: number;
}

/** An opposed action that the rules allow now, with all its modifiers and costs. Commands and odds both use it. */
export interface Attack extends Terms {
  readonly modifiers: readonly Modifier[];
  readonly costs: readonly Cost[];
  readonly focus: Focus;
}

export const TOTAL_CONTACT_DC = 25;

const RETRY = -2;
const RETRY_FOR_TOTAL = -3;
const MAX_COST_DICE = 100;
const PER_FURTHER_LEVEL = -5;
const PER_DOUBLING = -2;
/** With the GM's barriers, this keeps a breach and the end of a round within the 1,000 events of one entry. */
const MAX_JAMS = 200;

function withModifiersAndCosts(state: State, declared: Declared, terms: Terms): Attack {
  const { character, effort, modifiers: circumstances = [] } = declared;
  const within = terms.contact ?? terms.ringing;
  const focus = declared.focus ?? focusIn(within, character);
  const modifiers = [
    willOf(state, character),
    ...(terms.modifiers ?? []),
    ...effortBonus(effort),
    ...trumpDistraction(state, character, { focus, contact: within?.id }),
    ...circumstances,
  ];
  return { ...terms, focus, modifiers, costs: [...(terms.costs ?? []), ...effortCost(effort)] };
}

/** Refuses an attack on someone who is known to be beyond it. If their sheet is closed, the attempt goes ahead. */
export function checkWithinReach(
  context: InputContext,
  { name, defenders }: Attack,
  mayReadSheet: (of: Character) => boolean,
): void {
  for (const defender of defenders) {
    const health = knownHealth(context, defender, mayReadSheet(defender));
    if (!isOutOfReach(context, name, health)) continue;
    const attempt = name === 'jam' ? 'a jam' : 'a forced surface contact';
    refuse('unconscious', `${defender.label} is ${health}, and ${attempt} cannot reach them.`);
  }
}

export function planForcing(context: InputContext, declared: Declared & { readonly card: string }): Attack {
  const { state } = context;
  const { character, card } = declared;
  const name = 'force-contact';
  const action = planAction(context, character, {
    name,
    kind: 'standard',
    needs: ['basic-tricks', 'force contact'],
    cards: [card],
  });
  const defenders = action.images.map((image) => personIn(state, action.actor, image, 'force contact on'));
  const target = { subject: defenders[0]?.id ?? null, place: null };
  // The attacker's own call to the defender is already past any barrier, and does not count as another contact.
  const ringing = contactsOf(state, character).find(
    ({ level, subject }) => level === 'ringing' && subject === target.subject,
  );
  for (const defender of defenders) {
    checkNotLinked(state, action.actor, defender, ringing?.id);
    if (houseRules.of(state).oneContact && contactsOf(state, defender.id).some(({ conflict }) => conflict))
      refuse('already-in-contact', `${defender.label} is locked in another conflict, which must end first.`);
  }
  checkFree(state, action.actor, ringing?.id);
  if (!ringing) checkNoBarrier(state, action.actor, target);
  return withModifiersAndCosts(state, declared, {
    name,
    action,
    defenders,
    ringing,
    costs: [strain('forcing contact')],
    modifiers: [
      ...modifier('forcing contact', -5),
      ...retryPenalty(failuresAt(state, name, character, target), RETRY),
    ],
  });
}

function inContact(
  context: InputContext,
  { character, contact: id }: InContact,
  rule: Pick<ActionRule, 'needs' | 'maintains'> & { readonly name: ContestAction },
) {
  const { state } = context;
  const contact = contactIn(state, { character, contact: id });
  checkNoContestIn(state, id);
  const action = planAction(context, character, { ...rule, kind: 'standard' });
  const other = otherParty(contact, character);
  if (other === null) refuse('not-a-person', 'This contact leads to a place, which has no mind to contest.');
  checkCanWake(state, contact, character);
  return { name: rule.name, action, contact, defenders: [sideOf(state, contact, other)] };
}

export function planDeepening(context: InputContext, declared: InContact): Attack {
  const { state, rules } = context;
  const terms = inContact(context, declared, { name: 'deepen' });
  const { level } = terms.contact;
  if (level === 'total') refuse('already-total', 'The contact is already total.');
  const to = level === 'surface' ? 'deep' : 'total';
  // Retries are counted against the face that is seen. The offer shows the count, and must not reveal a disguise.
  const opponent = rules.has(facesLookAlike) ? seemingParty : otherParty;
  const target = { subject: opponent(terms.contact, declared.character), place: null };
  const failed = failuresAt(state, to, declared.character, target);
  const price =
    to === 'deep'
      ? {
          modifiers: [...modifier('deepening', -5), ...retryPenalty(failed, RETRY)],
          costs: failed === 0 ? [] : [strain('deepening a contact')],
        }
      : {
          modifiers: [
            ...modifier('reaching for total contact', -10),
            ...retryPenalty(failed, RETRY_FOR_TOTAL),
          ],
          costs: [strain('deepening a contact', Math.min(failed + 1, MAX_COST_DICE))],
        };
  return withModifiersAndCosts(state, declared, { ...terms, ...price, to });
}

type Lowering = InContact & { readonly levels?: number };

const atOnce = (levels: number) => modifier(`${levels} levels at once`, (levels - 1) * PER_FURTHER_LEVEL);

/** Fighting to get out of a contact does not keep it up. */
export function planLowering(context: InputContext, declared: Lowering): Attack {
  const { state } = context;
  const { levels = 1 } = declared;
  const terms = inContact(context, declared, { name: 'lower', maintains: false });
  return withModifiersAndCosts(state, declared, { ...terms, levels, modifiers: atOnce(levels) });
}

export function planEscape(context: InputContext, declared: Lowering): Attack {
  const { state } = context;
  const { character, levels = 1 } = declared;
  const terms = inContact(context, declared, { name: 'escape', maintains: false });
  if ([null, character].includes(terms.contact.dominator))
    refuse(
      'not-dominated',
      `${terms.action.actor.label} is not dominated here. To get out, lower the contact.`,
    );
  const costs = [{ purpose: 'cost', reason: 'struggling to escape', dice: 1, sides: 6, less: 1 }];
  return withModifiersAndCosts(state, declared, { ...terms, levels, costs, modifiers: atOnce(levels) });
}

export function planDomination(context: InputContext, declared: InContact): Attack {
  const { state } = context;
  const terms = inContact(context, declared, { name: 'dominate', needs: ['advanced-tricks', 'dominate'] });
  if (terms.contact.dominator !== null)
    refuse('already-dominating', `${terms.action.actor.label} already dominates in this contact.`);
  return withModifiersAndCosts(state, declared, terms);
}

export function planCrushing(
  context: InputContext,
  declared: InContact & { readonly damage?: string },
): Attack {
  const { state } = context;
  const terms = inContact(context, declared, { name: 'attack' });
  const damage = declared.damage ?? houseRules.of(state).psychicDamage ?? undefined;
  return withModifiersAndCosts(state, declared, { ...terms, damage });
}

export function planJam(
  context: InputContext,
  declared: Declared & { readonly cards: readonly string[] },
): Attack {
  const { state } = context;
  const { character, cards } = declared;
  const name = 'jam';
  const action = planAction(context, character, {
    name,
    kind: 'standard',
    needs: ['advanced-tricks', 'jam'],
    cards,
  });
  if (jamsOf(state, character).length > 0) {
    refuse(
      'already-jamming',
      `${action.actor.label} is already jamming. Stop that first, then jam all the cards together.`,
    );
  }
  const defenders = action.images.map((image) => personIn(state, action.actor, image, 'jam'));
  const twice = defenders.find((one, index) => defenders.indexOf(one) < index);
  if (twice) refuse('same-subject', `Two of these cards show ${twice.label}. One is enough.`);
  const standing = barriers.of(state).countWhere('kind', 'jam');
  const contested = contests.of(state).countWhere('action', name);
  if (standing + contested + cards.length > MAX_JAMS)
    refuse('too-many-jams', `A campaign has at most ${MAX_JAMS} jammed Trumps. Stop some jams first.`);
  const penalty = PER_DOUBLING * Math.ceil(Math.log2(cards.length));
  return withModifiersAndCosts(state, declared, {
    name,
    action,
    defenders,
    costs: [strain('jamming')],
    modifiers: modifier(`${cards.length} Trumps at once`, penalty),
    jamDc: 10 + sheetOf(state, character).will + penalty,
  });
}

/** Consent makes the roll needless, except on the way to total contact. */
export const automaticIfWilling = ({ name, to }: Attack): boolean => name === 'lower' || to === 'deep';

/** What the depth of a contact takes from the defence. At total contact the -5 replaces the -2. */
export function depthPenalty(action: ContestAction, contact: Contact | undefined): Modifier[] {
  if (contact?.level === 'total') return modifier('total contact', -5);
  return modifier('deep contact', contact?.level === 'deep' && action === 'attack' ? -2 : 0);
}

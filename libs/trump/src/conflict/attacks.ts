import { type Modifier, refuse, type World } from '@ledger/rulebook';
import { type Character, characterOf } from '@ledger/table';
import { checkNoBarrier, jamsOf, standingBarriers } from '../barriers/state.js';
import { personIn } from '../cards/images.js';
import { checkNotLinked } from '../contacts/calls.js';
import { focusIn, trumpDistraction } from '../contacts/distraction.js';
import { checkCanWake } from '../contacts/holding.js';
import { checkFree, type Contact, contactsOf, openContactWith, otherParty } from '../contacts/state.js';
import { checkCanPay, type Cost, effortBonus, effortCost, strain } from '../d20/costs.js';
import { modifier } from '../d20/rolls.js';
import { houseRules } from '../house-rules.js';
import { type Action, type ActionRule, planAction } from '../rounds/actions.js';
import { sheetOf, willOf } from '../sheets/state.js';
import { failuresAt, retryPenalty } from './retries.js';
import { checkNoContestIn, type ContestAction, type Focus, openContests } from './state.js';

/** What every attacker chooses before the dice. */
export interface Declared {
  readonly character: string;
  readonly effort?: number | undefined;
  readonly focus?: Focus | undefined;
  readonly modifiers?: readonly Modifier[] | undefined;
}

interface InContact extends Declared {
  readonly contact: string;
}

interface Terms {
  readonly name: ContestAction;
  readonly action: Action;
  readonly defenders: readonly Character[];
  readonly contact?: Contact;
  readonly modifiers?: readonly Modifier[];
  readonly costs?: readonly Cost[];
  readonly to?: 'deep' | 'total';
  readonly levels?: number;
  readonly damage?: string;
  readonly jamDc?: number;
}

/** An opposed action that the rules allow now, with its whole roll and price. Commands and odds both start here. */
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

function priced(world: World, declared: Declared, terms: Terms): Attack {
  const { character, effort, modifiers: circumstances = [] } = declared;
  const focus = declared.focus ?? focusIn(terms.contact, character);
  const modifiers = [
    willOf(world, character),
    ...(terms.modifiers ?? []),
    ...effortBonus(effort),
    ...trumpDistraction(world, character, { focus, contact: terms.contact?.id }),
    ...circumstances,
  ];
  return { ...terms, focus, modifiers, costs: [...(terms.costs ?? []), ...effortCost(effort)] };
}

export const checkAffordable = ({ action, costs }: Attack): void => checkCanPay(action.actor, costs);

export function planForcing(world: World, declared: Declared & { readonly card: string }): Attack {
  const { character, card } = declared;
  const name = 'force-contact';
  const action = planAction(world, character, {
    name,
    kind: 'standard',
    needs: ['basic-tricks', 'force contact'],
    cards: [card],
  });
  const defenders = action.images.map((image) => personIn(world, action.actor, image, 'force contact on'));
  const target = { subject: defenders[0]?.id ?? null, place: null };
  // A call that already rings is past any barrier, and is no other business.
  const ringing = contactsOf(world, character).find(
    ({ level, subject }) => level === 'ringing' && subject === target.subject,
  );
  for (const defender of defenders) {
    checkNotLinked(world, action.actor, defender, ringing?.id);
    if (houseRules.of(world).oneContact && contactsOf(world, defender.id).some(({ conflict }) => conflict))
      refuse('already-in-contact', `${defender.name} is locked in another conflict, which must end first.`);
  }
  checkFree(world, action.actor, ringing?.id);
  if (!ringing) checkNoBarrier(world, action.actor, target);
  return priced(world, declared, {
    name,
    action,
    defenders,
    costs: [strain('forcing contact')],
    modifiers: [
      ...modifier('forcing contact', -5),
      ...retryPenalty(failuresAt(world, name, character, target), RETRY),
    ],
  });
}

function inContact(
  world: World,
  { character, contact: id }: InContact,
  rule: Pick<ActionRule, 'needs' | 'maintains'> & { readonly name: ContestAction },
) {
  const contact = openContactWith(world, characterOf(world, character), id);
  checkNoContestIn(world, id);
  const action = planAction(world, character, { ...rule, kind: 'standard' });
  const other = otherParty(contact, character);
  if (other === null) refuse('not-a-person', `"${id}" leads to a place, which has no mind to contest.`);
  checkCanWake(world, contact);
  return { name: rule.name, action, contact, defenders: [characterOf(world, other)] };
}

export function planDeepening(world: World, declared: InContact): Attack {
  const terms = inContact(world, declared, { name: 'deepen' });
  const { level, id } = terms.contact;
  if (level === 'total') refuse('already-total', `"${id}" is already at total contact.`);
  const to = level === 'surface' ? 'deep' : 'total';
  const target = { subject: otherParty(terms.contact, declared.character), place: null };
  const failed = failuresAt(world, to, declared.character, target);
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
  return priced(world, declared, { ...terms, ...price, to });
}

type Lowering = InContact & { readonly levels?: number | undefined };

const atOnce = (levels: number) => modifier(`${levels} levels at once`, (levels - 1) * PER_FURTHER_LEVEL);

/** Fighting to get out of a contact does not keep it up. */
export function planLowering(world: World, declared: Lowering): Attack {
  const { levels = 1 } = declared;
  const terms = inContact(world, declared, { name: 'lower', maintains: false });
  return priced(world, declared, { ...terms, levels, modifiers: atOnce(levels) });
}

export function planEscape(world: World, declared: Lowering): Attack {
  const { character, levels = 1 } = declared;
  const terms = inContact(world, declared, { name: 'escape', maintains: false });
  if ([null, character].includes(terms.contact.dominator))
    refuse(
      'not-dominated',
      `${terms.action.actor.name} is not dominated here. To get out, send trump.lower.`,
    );
  const costs = [{ purpose: 'cost', reason: 'struggling to escape', dice: 1, sides: 6, less: 1 }];
  return priced(world, declared, { ...terms, levels, costs, modifiers: atOnce(levels) });
}

export function planDomination(world: World, declared: InContact): Attack {
  const terms = inContact(world, declared, { name: 'dominate', needs: ['advanced-tricks', 'dominate'] });
  if (terms.contact.dominator !== null)
    refuse('already-dominating', `${terms.action.actor.name} already dominates in "${terms.contact.id}".`);
  return priced(world, declared, terms);
}

export function planCrushing(
  world: World,
  declared: InContact & { readonly damage?: string | undefined },
): Attack {
  const damage = declared.damage ?? houseRules.of(world).psychicDamage ?? undefined;
  return priced(world, declared, { ...inContact(world, declared, { name: 'attack' }), damage });
}

export function planJam(world: World, declared: Declared & { readonly cards: readonly string[] }): Attack {
  const { character, cards } = declared;
  const name = 'jam';
  const action = planAction(world, character, {
    name,
    kind: 'standard',
    needs: ['advanced-tricks', 'jam'],
    cards,
  });
  if (jamsOf(world, character).length > 0) {
    refuse(
      'already-jamming',
      `${action.actor.name} is already jamming. Send trump.stop-jamming, then name all the cards together.`,
    );
  }
  const defenders = action.images.map((image) => personIn(world, action.actor, image, 'jam'));
  const twice = defenders.find((one, index) => defenders.indexOf(one) < index);
  if (twice) refuse('same-subject', `Two of these cards show ${twice.name}. One is enough.`);
  const standing = standingBarriers(world).filter(({ jammer }) => jammer !== null);
  const contested = openContests(world).filter((contest) => contest.action === name);
  if (standing.length + contested.length + cards.length > MAX_JAMS)
    refuse('too-many-jams', `A campaign has at most ${MAX_JAMS} jammed Trumps. Stop some jams first.`);
  const spread = modifier(
    `${cards.length} Trumps at once`,
    PER_DOUBLING * Math.ceil(Math.log2(cards.length)),
  );
  const jamDc = 10 + sheetOf(world, character).will + (spread[0]?.value ?? 0);
  return priced(world, declared, {
    name,
    action,
    defenders,
    costs: [strain('jamming')],
    modifiers: spread,
    jamDc,
  });
}

/** Consent makes the roll needless, except on the way to total contact. */
export const yieldsFreely = ({ name, to }: Attack): boolean => name === 'lower' || to === 'deep';

/** What the depth of a contact takes from the defence. At total contact the -5 replaces the -2. */
export function exposure(action: ContestAction, contact: Contact | undefined): Modifier[] {
  if (contact?.level === 'total') return modifier('total contact', -5);
  return modifier('deep contact', contact?.level === 'deep' && action === 'attack' ? -2 : 0);
}

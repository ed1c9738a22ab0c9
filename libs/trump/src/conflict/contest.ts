import {
  type Audience,
  type Character,
  characterOf,
  type CommandContext,
  controls,
  EVERYONE,
  forbid,
  GM_ONLY,
  gmAndPlayersOf,
  hitPointsOf,
  type Input,
  mayReadSheet,
  newId,
  refuse,
  sumOf,
} from '@ledger/rules';
import { seemsHelpless } from '../ability.js';
import { checkReach } from '../cards/reach.js';
import { betweenOf, conflictBegan } from '../contacts/events.js';
import { showTrueFace } from '../contacts/faces.js';
import { checkOtherCanWake, chooseFocus, wake } from '../contacts/holding.js';
import { audienceOf, type Contact, newContactId, seemingParty } from '../contacts/state.js';
import { askCosts, checkCanPay } from '../d20/costs.js';
import { isFelled, paidInSecret } from '../d20/deferred-costs.js';
import { D20 } from '../d20/rolls.js';
import { collapseIfDown } from '../lapses/lapsing.js';
import { checkPercent, facesOf, percentOf, rollText } from '../odds/chance.js';
import { quoteAction, takeAction } from '../rounds/actions.js';
import { checkFocusHolds } from '../rounds/focus.js';
import { quietCosts, secretCostsAreOwed } from '../rule-changes.js';
import { checkInSecret, idOrAlias, rollAudience, senderSees } from '../secrecy.js';
import { type Attack, automaticIfWilling, checkWithinReach, TOTAL_CONTACT_DC } from './attacks.js';
import { askDefense, defendingWill, type Defense, defenseModifiers } from './defense.js';
import { attackCommitted, contestOpened, damageSealed } from './events.js';
import { contests, contestsOf, findContest, type Focus } from './state.js';

export const REFUSALS = ['too-many-contests'] as const;

/** The odds against one defender, who is taken to resist plainly unless their defence is given. */
function oddsText(
  context: CommandContext,
  attack: Attack,
  id: string,
  defense: Input<Defense> | undefined,
): string {
  const { state } = context;
  const { name: action, contact, modifiers } = attack;
  const defender = characterOf(state, id);
  const { label } = defender;
  const dc = attack.to === 'total' ? TOTAL_CONTACT_DC : undefined;
  if (defense?.willing) return `${checkPercent(attack, dc ?? -Infinity)} to succeed, ${rollText(attack)}`;
  const ifWilling = !defense && automaticIfWilling(attack) ? `; certain if ${label} is willing` : '';
  if (!mayReadSheet(context, defender)) return `${rollText(attack)} against ${label}'s Will${ifWilling}`;

  const sees = (audience: Audience) => senderSees(context, audience);
  const added = defenseModifiers(state, { action, defender: id, contact, sees }, defense ?? {});
  const against = (take10: boolean | undefined) =>
    percentOf({
      faces: facesOf(),
      modifier: sumOf(modifiers),
      dc,
      against: {
        faces: facesOf(take10 ? 10 : undefined),
        modifier: sumOf([...defendingWill(state, id), ...added]),
      },
    });
  const ifTaking10 = !defense && action === 'force-contact' ? `; ${against(true)} if ${label} Takes 10` : '';
  return `${against(defense?.take10)} to beat ${label}, ${rollText(attack)}${ifTaking10}${ifWilling}`;
}

/** States an attack's odds. Behind a false face, the defender is the person they seem to be. */
function quoteAttack(
  context: CommandContext,
  attack: Attack,
  defenses: readonly (Input<Defense> | undefined)[],
) {
  const { action, contact, defenders, to, jamDc } = attack;
  if (to === 'total') context.quote('difficulty', `DC ${TOTAL_CONTACT_DC}`);
  for (const [index, { id }] of defenders.entries()) {
    const seeming = (contact && seemingParty(contact, action.actor.id)) ?? id;
    context.quote('odds', () => oddsText(context, attack, seeming, defenses[index]));
  }
  if (jamDc !== undefined) context.quote('difficulty', `the jam will have DC ${jamDc}`);
}

const MAX_CONTESTS = 200;

/** The defence of someone who is known to be down. Nobody need wait for it. */
const YIELDING: Input<Defense> = { willing: true };

interface Opening {
  readonly id?: string;
  readonly defense?: Defense;
  readonly focus?: Focus;
}

/** Who sees a contest. Deepening and lowering may be friendly, so they stay private until someone resists. */
function onlookersOf({ name }: Attack, contact: Contact | undefined): Audience {
  return contact && (name === 'deepen' || name === 'lower') ? audienceOf(contact) : EVERYONE;
}

/** Asks for the attacker's dice. Returns a function that rolls the attack and then pays for it. */
function askAttack(
  context: CommandContext,
  { action, costs, modifiers }: Attack,
  audience: Audience,
  onlookers: Audience,
) {
  const d20 = context.dice('attack', D20);
  const peaceful = onlookers !== EVERYONE && context.rules.has(quietCosts);
  const secrecy = context.rules.has(secretCostsAreOwed)
    ? paidInSecret(context, action.actor)
    : { knownTo: rollAudience(action.actor, onlookers) };
  const pay = askCosts(context, action.actor, costs, peaceful ? secrecy : {});
  return () => {
    const { seq, total } = d20.roll({ character: action.actor.id, modifiers, audience });
    pay();
    return { roll: seq, total, modifier: sumOf(modifiers) };
  };
}

/** Makes an id for the contest with each defender. Only the first takes the `id` that was asked for. */
function newContests(
  { state, seq }: CommandContext,
  defenders: readonly Character[],
  id: string | undefined,
) {
  if (contests.of(state).size + defenders.length > MAX_CONTESTS)
    refuse('too-many-contests', `A campaign has at most ${MAX_CONTESTS} open contests. Settle some first.`);
  return defenders.map((defender, index) => ({
    defender: defender.id,
    contest: newId('contest', { id: index === 0 ? id : undefined }, seq + index, (taken) =>
      Boolean(findContest(state, taken) ?? (index > 0 && taken === id)),
    ),
  }));
}

/** Opens a contest against each defender, on one roll. Given the defence too, it settles them in the same entry. */
export function openContest(context: CommandContext, attack: Attack, opening: Opening): void {
  const { name: action, defenders, focus, to = null, levels = null, damage = null, jamDc = null } = attack;
  const { actor } = attack.action;
  const unplayed = opening.defense && defenders.find((defender) => !controls(context, defender.id));
  if (unplayed)
    forbid('not-your-character', `${unplayed.label}'s defence is not yours to choose. Leave it to them.`);
  checkReach(context, attack.action.images);
  checkWithinReach(context, attack, (defender) => mayReadSheet(context, defender));
  const defenses = defenders.map((defender) =>
    seemsHelpless(context, defender, mayReadSheet(context, defender)) ? YIELDING : opening.defense,
  );
  const defense = defenses.every((one) => one === YIELDING) ? YIELDING : opening.defense;
  checkFocusHolds(context, actor, opening.focus);
  const needsRoll = !(defense?.willing && automaticIfWilling(attack));
  if (needsRoll) checkCanPay(context, actor, attack.costs);
  const own = contestsOf(context.state, actor.id);
  const { id, alias } = idOrAlias(context, opening.id, own, context.sender.role === 'gm');

  const settles = defenders.map((defender, index) => {
    const [given, suffix] = [defenses[index], index === 0 ? '' : `-${index + 1}`];
    return given && askDefense(context, { action, defender, damage, suffix }, given);
  });
  quoteAction(context, attack.action);
  if (needsRoll) quoteAttack(context, attack, defenses);
  const contact = attack.contact && showTrueFace(context, attack.contact);
  const onlookers = defense && !defense.willing ? EVERYONE : onlookersOf(attack, contact);
  const sealed = defense ? rollAudience(actor, onlookers) : gmAndPlayersOf(actor.id);
  const roll = needsRoll ? askAttack(context, attack, sealed, onlookers) : undefined;

  if (attack.contact) checkOtherCanWake(context, attack.contact, actor.id);
  if (damage !== null) checkInSecret(context, GM_ONLY, () => defenders.forEach(hitPointsOf));
  const contactId = action === 'force-contact' ? newContactId(context, id) : (contact?.id ?? null);
  const opened = checkInSecret(context, GM_ONLY, () => newContests(context, defenders, id));

  if (contact) {
    wake(context, contact, actor.id);
    if (onlookers === EVERYONE && !contact.conflict) context.emit(conflictBegan, betweenOf(contact));
    chooseFocus(context, contact.id, actor.id, focus);
  }
  takeAction(context, attack.action, onlookers);
  for (const [index, { contest, defender }] of opened.entries()) {
    const aim = { contact: contactId, to, levels, focus, alias: index === 0 ? alias : undefined };
    context.emit(contestOpened, { contest, action, attacker: actor.id, defender, ...aim }, onlookers);
  }
  const rolled = roll?.();
  const [openDamage, secretDamage] = attack.secretDamage ? [null, damage] : [damage, null];
  for (const { contest } of opened) {
    if (rolled)
      context.emit(
        attackCommitted,
        { contest, attacker: actor.id, ...rolled, damage: openDamage, jamDc },
        sealed,
      );
    if (secretDamage !== null) context.emit(damageSealed, { contest, damage: secretDamage }, GM_ONLY);
  }
  if (isFelled(context, actor.id)) collapseIfDown(context, actor.id);
  for (const [index, { contest }] of opened.entries()) {
    const open = findContest(context.state, contest);
    if (open) settles[index]?.(open);
  }
}

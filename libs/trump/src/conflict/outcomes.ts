import {
  type Character,
  characterOf,
  type CommandContext,
  EVERYONE,
  GM_ONLY,
  loseHitPoints,
  MAX_HIT_POINTS,
  type Named,
  sheetAudience,
} from '@ledger/rules';
import { barrierRaised, barrierRated } from '../barriers/events.js';
import { newBarrierId } from '../barriers/state.js';
import { canReach } from '../cards/reach.js';
import { askConcentration } from '../contacts/concentration.js';
import { displacedBy, endContact, freeVictim, makeRoom, shaken } from '../contacts/ending.js';
import { contactOpened, dominationBegan } from '../contacts/events.js';
import { chooseFocus } from '../contacts/holding.js';
import { changeLevel } from '../contacts/rulings.js';
import { type Contact, DEPTHS, findContact } from '../contacts/state.js';
import { healthOf } from '../d20/health.js';
import { forcingLapses } from '../rule-changes.js';
import { rollAudience } from '../secrecy.js';
import { type Contest, type Focus, isOutOfReach } from './state.js';

function lowerBy(context: CommandContext, contact: Contact, levels: number) {
  if (levels === 0) return;
  const level = DEPTHS[DEPTHS.findIndex((depth) => depth === contact.level) - levels];
  if (level) changeLevel(context, contact, level, null);
  else endContact(context, contact, 'lowered');
}

/** Whether a won forcing takes hold: the attacker's Trump must reach the defender, who must be conscious. */
export const canForce = (context: CommandContext, attacker: string, defender: string): boolean =>
  canReach(context.state, attacker, defender) &&
  !isOutOfReach(context, 'force-contact', healthOf(context, characterOf(context.state, defender)));

/** Whether a forcing fails because it would displace a conflict. It may displace only a peaceful contact. */
export const forcingLapsesNow = (
  { state, rules }: CommandContext,
  attacker: string,
  defender: string,
): boolean =>
  rules.has(forcingLapses) && displacedBy(state, attacker, defender).some(({ conflict }) => conflict);

export function forceOpen(
  context: CommandContext,
  { id, alias }: Named,
  caller: string,
  subject: string,
): void {
  makeRoom(context, caller, subject, id);
  context.emit(contactOpened, { contact: id, alias, caller, subject, place: null, how: 'forced' });
}

/** Each jammed subject gets a barrier of their own, so that each can be let go alone. */
function raiseJam(context: CommandContext, { attacker, defender, attack }: Contest) {
  const jammer = characterOf(context.state, attacker);
  const name = `${jammer.name}'s jam on ${characterOf(context.state, defender).name}`;
  const barrier = newBarrierId(context, 'jam', { name: `jam ${defender}` });
  context.emit(barrierRaised, { barrier, name, characters: [defender], places: [], jammer: attacker });
  context.emit(barrierRated, { barrier, dc: attack?.jamDc ?? null, creator: null }, sheetAudience(jammer));
}

/** Asks for the dice of a psychic attack. Returns a function that deals the damage. */
function askCrushing(context: CommandContext, victim: Character, formula: string) {
  const dice = context.dice('damage', formula, { gmOnly: true, stored: true });
  const concentrate = askConcentration(context, victim.id);
  return ({ attacker, attack }: Contest) => {
    const audience = attack?.secretDamage
      ? GM_ONLY
      : rollAudience(characterOf(context.state, attacker), EVERYONE);
    const damage = Math.min(Math.max(dice.roll({ character: attacker, audience }).total, 0), MAX_HIT_POINTS);
    loseHitPoints(context, victim.id, damage, 'a psychic attack');
    if (damage > 0) shaken(context, victim.id, () => concentrate({ damage }));
  };
}

/** Asks for any dice that a won contest needs. Returns a function that applies the win. */
export function askOutcome(context: CommandContext, defender: Character, damage: string | null) {
  const crush = damage === null ? undefined : askCrushing(context, defender, damage);
  return (contest: Contest, defenderFocus: Focus | undefined): void => {
    const { action, attacker, contact: id, to, levels } = contest;
    if (id === null) {
      raiseJam(context, contest);
      return;
    }
    const contact = findContact(context.state, id);
    if (!contact) {
      forceOpen(context, { id, alias: contest.alias }, attacker, defender.id);
      chooseFocus(context, id, attacker, contest.focus);
      chooseFocus(context, id, defender.id, defenderFocus);
    } else if (to !== null) {
      changeLevel(context, contact, to, null);
    } else if (action === 'dominate') {
      context.emit(dominationBegan, { contact: id, dominator: attacker, victim: defender.id, reason: null });
    } else if (action === 'escape') {
      freeVictim(context, contact, null);
      lowerBy(context, contact, (levels ?? 1) - 1);
    } else if (action === 'lower') lowerBy(context, contact, levels ?? 1);
    else crush?.(contest);
  };
}

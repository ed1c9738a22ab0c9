import { EVERYONE, newId, type Play } from '@ledger/rulebook';
import { type Character, characterOf, loseHitPoints, MAX_HIT_POINTS, sheetAudience } from '@ledger/table';
import { barrierRaised, barrierRated } from '../barriers/events.js';
import { findBarrier } from '../barriers/state.js';
import { askConcentration } from '../contacts/concentration.js';
import { endContact, makeRoom } from '../contacts/ending.js';
import { betweenOf, contactOpened, dominationBegan, levelChanged } from '../contacts/events.js';
import { chooseFocus } from '../contacts/holding.js';
import { freeVictim } from '../contacts/rulings.js';
import { audienceOf, type Contact, DEPTHS, findContact } from '../contacts/state.js';
import { rollAudience } from '../sheets/audience.js';
import type { Contest, Focus } from './state.js';

function lowerBy(play: Play, contact: Contact, levels: number): void {
  if (levels === 0) return;
  const level = DEPTHS[DEPTHS.findIndex((depth) => depth === contact.level) - levels];
  if (level) play.emit(levelChanged, { ...betweenOf(contact), level, reason: null }, audienceOf(contact));
  else endContact(play, contact, 'lowered');
}

export function forceOpen(play: Play, contact: string, caller: string, subject: string): void {
  makeRoom(play, caller, subject, contact);
  play.emit(contactOpened, { contact, caller, subject, place: null, how: 'forced' });
}

/** Each jammed subject gets a barrier of their own, so that each can be let go alone. */
function raiseJam(play: Play, { attacker, defender, attack }: Contest): void {
  const jammer = characterOf(play.world, attacker);
  const name = `${jammer.name}'s jam on ${characterOf(play.world, defender).name}`;
  const barrier = newId('jam', { name: `jam ${defender}` }, play.seq, (id) => !!findBarrier(play.world, id));
  play.emit(barrierRaised, { barrier, name, characters: [defender], places: [], jammer: attacker });
  play.emit(barrierRated, { barrier, dc: attack?.jamDc ?? null, creator: null }, sheetAudience(jammer));
}

/** Asks for the dice of a psychic attack. The function it gives deals the damage. */
function askCrushing(play: Play, victim: Character, formula: string): (attacker: string) => void {
  const dice = play.dice('damage', formula, { gmOnly: true });
  const concentrate = askConcentration(play, victim.id);
  return (attacker) => {
    const audience = rollAudience(characterOf(play.world, attacker), EVERYONE);
    const damage = Math.min(Math.max(dice.roll({ character: attacker, audience }).total, 0), MAX_HIT_POINTS);
    loseHitPoints(play, victim.id, damage, 'a psychic attack');
    if (damage > 0) concentrate({ damage });
  };
}

/** Asks for any dice that a success needs. The function it gives brings the success about. */
export function askOutcome(
  play: Play,
  defender: Character,
  damage: string | null,
): (contest: Contest, defenderFocus: Focus | undefined) => void {
  const crush = damage === null ? undefined : askCrushing(play, defender, damage);
  return (contest, defenderFocus) => {
    const { action, attacker, contact: id, to, levels } = contest;
    if (id === null) {
      raiseJam(play, contest);
      return;
    }
    const contact = findContact(play.world, id);
    if (!contact) {
      forceOpen(play, id, attacker, defender.id);
      chooseFocus(play, id, attacker, contest.focus);
      chooseFocus(play, id, defender.id, defenderFocus);
    } else if (to !== null) {
      play.emit(levelChanged, { ...betweenOf(contact), level: to, reason: null }, audienceOf(contact));
    } else if (action === 'dominate') {
      play.emit(dominationBegan, { contact: id, dominator: attacker, victim: defender.id, reason: null });
    } else if (action === 'escape') {
      freeVictim(play, contact, null);
      lowerBy(play, contact, (levels ?? 1) - 1);
    } else if (action === 'lower') lowerBy(play, contact, levels ?? 1);
    else crush?.(attacker);
  };
}

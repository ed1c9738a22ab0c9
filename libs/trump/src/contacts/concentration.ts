import {
  command,
  EVERYONE,
  type FollowUp,
  gmAndPlayersOf,
  isFactOf,
  line,
  type Modifier,
  type Play,
  reaction,
  refuse,
  Takes,
  theGm,
  whole,
  type World,
} from '@ledger/rulebook';
import {
  activeCharacter,
  amendCharacter,
  characterOf,
  damage,
  findCharacter,
  hitPointsLost,
  MAX_HIT_POINTS,
  spendHitPoints,
} from '@ledger/table';
import { jamsOf } from '../barriers/state.js';
import { isConscious } from '../d20/health.js';
import { D20 } from '../d20/rolls.js';
import { RollingInput } from '../inputs.js';
import { rollAudience } from '../sheets/audience.js';
import { sheetOf } from '../sheets/state.js';
import { collapseIfDown, dropJams, endContact, shutGate } from './ending.js';
import { concentrationChecked } from './events.js';
import { type Contact, contactsOf } from './state.js';

const BASE_DC = 10;

interface Shock {
  readonly damage: number;
  readonly reason?: string | null;
  readonly modifiers?: readonly Modifier[] | undefined;
  /** Damage is public, so a check for a call that still rings would show who is calling. A startle is sealed. */
  readonly reachesCalls?: boolean;
}

function heldOpen(world: World, character: string, reachesCalls = false): Contact[] {
  return contactsOf(world, character).filter(({ level, heldBy, gate }) =>
    level === 'ringing' ? reachesCalls : gate || heldBy.includes(character),
  );
}

const concentrates = (world: World, character: string, reachesCalls = false): boolean =>
  heldOpen(world, character, reachesCalls).length + jamsOf(world, character).length > 0;

/** Asks for the die of a Concentration check. The function it gives makes one, if the character holds anything open. */
export function askConcentration(play: Play, character: string): (shock: Shock) => void {
  const d20 = play.dice('concentration', D20);
  return ({ damage, reason = null, modifiers = [], reachesCalls }) => {
    const shaken = characterOf(play.world, character);
    if (!isConscious(shaken) || !concentrates(play.world, character, reachesCalls)) return;
    const held = heldOpen(play.world, character, reachesCalls);
    const watched = held.every(({ conflict }) => conflict);
    const audience = rollAudience(shaken, watched ? EVERYONE : gmAndPlayersOf(character));
    const skill = { reason: 'Concentration', value: sheetOf(play.world, character).concentration };
    const dc = BASE_DC + damage;
    const success = d20.roll({ character, modifiers: [skill, ...modifiers], audience }).total >= dc;
    play.emit(concentrationChecked, { character, dc, success, reason }, audience);
    if (success) return;
    for (const contact of held) {
      if (contact.heldBy.every((holder) => holder === character))
        endContact(play, contact, 'concentration-lost');
      else if (contact.gate) shutGate(play, contact);
    }
    dropJams(play, character, 'concentration lost');
  };
}

export const damageShakes = reaction(damage, ({ character }, play): FollowUp => {
  const concentrate = concentrates(play.world, character) ? askConcentration(play, character) : undefined;
  return (facts) => {
    collapseIfDown(play, character);
    for (const fact of facts)
      if (isFactOf(hitPointsLost, fact) && fact.data.amount > 0) concentrate?.({ damage: fact.data.amount });
  };
});

const mayCollapse = ({ character }: { readonly character: string }, play: Play) =>
  findCharacter(play.world, character) && (() => collapseIfDown(play, character));

export const spendingFells = reaction(spendHitPoints, mayCollapse);
export const amendmentFells = reaction(amendCharacter, mayCollapse);

class StartleInput extends RollingInput {
  @Takes(whole(0, MAX_HIT_POINTS), 'Added to DC 10, as damage would be; no hit points are lost')
  damage?: number;
  @Takes(line(), 'What happens') reason?: string;
}

export const startle = command({
  name: 'trump.startle',
  summary: 'Make someone who holds a call, contact, gate or jam open check Concentration',
  input: StartleInput,
  sender: theGm,
  decide({ character, damage = 0, reason, modifiers }, play) {
    const startled = activeCharacter(play.world, character);
    if (!isConscious(startled) || !concentrates(play.world, character, true))
      refuse('not-concentrating', `${startled.name} is holding no call, contact, gate or jam open.`);
    askConcentration(play, character)({ damage, reason, modifiers, reachesCalls: true });
  },
});

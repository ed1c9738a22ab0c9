import {
  activeCharacter,
  characterOf,
  command,
  type CommandContext,
  damage,
  EVERYONE,
  findCharacter,
  type FollowUp,
  gmAndPlayersOf,
  hitPointsLost,
  type InputContext,
  isEventOf,
  line,
  MAX_HIT_POINTS,
  type Modifier,
  namedIn,
  OptionalField,
  reaction,
  refuse,
  theGm,
  whole,
} from '@ledger/rules';
import { jamsOf } from '../barriers/state.js';
import { cancelContest } from '../conflict/closing.js';
import { type Contest, contestsOf } from '../conflict/state.js';
import { isConscious } from '../d20/health.js';
import { D20, labelRoll } from '../d20/rolls.js';
import { RollingInput } from '../inputs.js';
import { collapseIfDown, isOpenlyDown, letGoIfDown, payIfFelled } from '../lapses/lapsing.js';
import { quoteCheck } from '../odds/chance.js';
import { callsTakeConcentration, evenEntries, onlyTheAble } from '../rule-changes.js';
import { rollAudience } from '../secrecy.js';
import { bonusOf } from '../sheets/state.js';
import { dropJams, endContact, freeVictim, shaken, shutGate } from './ending.js';
import { concentrationChecked } from './events.js';
import { endQuiet } from './holding.js';
import { type Contact, contactsOf } from './state.js';

export const REFUSALS = ['not-concentrating'] as const;

const BASE_DC = 10;

interface Shock {
  readonly damage: number;
  readonly reason?: string | null;
  readonly modifiers?: readonly Modifier[];
  /** Whether it tests a call that still rings. Under rules version 1 only a startle does. */
  readonly reachesCalls?: boolean;
}

const dominates = ({ rules }: InputContext, { dominator }: Contact, character: string): boolean =>
  dominator === character && rules.has(onlyTheAble);

function heldOpen(context: InputContext, character: string, reachesCalls = false): Contact[] {
  return contactsOf(context.state, character).filter((contact) =>
    contact.level === 'ringing'
      ? reachesCalls
      : contact.gate || contact.heldBy.includes(character) || dominates(context, contact, character),
  );
}

/** The attacks that wait for their defence. Trying to get out of a contact takes no concentration. */
const listAttacks = ({ state, rules }: InputContext, character: string): Contest[] =>
  contestsOf(state, character).filter(
    ({ attacker, action }) =>
      attacker === character && action !== 'lower' && action !== 'escape' && rules.has(onlyTheAble),
  );

const concentrates = (context: InputContext, character: string, reachesCalls = false): boolean =>
  heldOpen(context, character, reachesCalls).length > 0 ||
  jamsOf(context.state, character).length > 0 ||
  listAttacks(context, character).length > 0;

function loseConcentration(context: CommandContext, character: string, held: readonly Contact[]) {
  const reason = 'concentration lost';
  for (const contest of listAttacks(context, character)) cancelContest(context, contest, reason);
  for (const contact of held) {
    if (contact.heldBy.every((holder) => holder === character))
      endContact(context, contact, 'concentration-lost');
    else if (contact.gate) shutGate(context, contact);
    else if (contact.keeper === character) endQuiet(context, contact);
    else if (dominates(context, contact, character)) freeVictim(context, contact, reason);
  }
  dropJams(context, character, reason);
}

/** Asks for a Concentration check's die. Returns a function that makes the check, if anything is held open. */
export function askConcentration(context: CommandContext, character: string, purpose = 'concentration') {
  const d20 = context.dice(purpose, D20);
  const testsCalls = context.rules.has(callsTakeConcentration);
  return ({ damage, reason = null, modifiers = [], reachesCalls = testsCalls }: Shock): void => {
    const holder = characterOf(context.state, character);
    if (!isConscious(context, holder) || !concentrates(context, character, reachesCalls)) return;
    const held = heldOpen(context, character, reachesCalls);
    const isPublic = ({ conflict }: Contact) => conflict;
    // If everyone expects a check, it is public: sealing it would reveal that there is also a secret contact.
    const expected =
      held.some(isPublic) ||
      jamsOf(context.state, character).length > 0 ||
      listAttacks(context, character).some(({ audience }) => audience === EVERYONE);
    const watched = expected && (held.every(isPublic) || context.rules.has(evenEntries));
    const audience = rollAudience(holder, watched ? EVERYONE : gmAndPlayersOf(character));
    const dc = BASE_DC + damage;
    const skill = bonusOf(context.state, character, 'concentration');
    const label = labelRoll(context, 'Concentration');
    const success = d20.roll({ character, modifiers: [skill, ...modifiers], audience, label }).total >= dc;
    context.emit(concentrationChecked, { character, dc, success, reason }, audience);
    if (!success) loseConcentration(context, character, held);
  };
}

export const damageShakes = reaction(damage, (input, context): FollowUp => {
  // A hidden NPC holds nothing open.
  const hurt = namedIn(input).filter((id) => findCharacter(context.state, id));
  const checks = hurt.map((character) => ({
    character,
    concentrate: concentrates(context, character, context.rules.has(callsTakeConcentration))
      ? askConcentration(context, character, hurt.length > 1 ? `concentration-${character}` : undefined)
      : undefined,
  }));
  return (events) => {
    const fall = context.rules.has(onlyTheAble) ? payIfFelled : collapseIfDown;
    for (const character of hurt) fall(context, character);
    const losses = events.filter((event) => isEventOf(hitPointsLost, event));
    for (const { character, concentrate } of checks) {
      const { amount = 0, pastFloor = 0 } =
        losses.find(({ data }) => data.character === character)?.data ?? {};
      // `collapseIfDown` pads a fall that everyone sees. A secret one shares the padding of the check.
      if (amount + pastFloor === 0 || isOpenlyDown(context, characterOf(context.state, character))) continue;
      shaken(context, character, () => {
        letGoIfDown(context, character);
        concentrate?.({ damage: amount + pastFloor });
      });
    }
  };
});

class StartleInput extends RollingInput {
  @OptionalField(whole(0, MAX_HIT_POINTS), 'Added to DC 10, as damage would be; no hit points are lost')
  damage?: number;
  @OptionalField(line(), 'What happens') reason?: string;
}

export const startle = command({
  name: 'trump.startle',
  summary: 'Make someone who keeps up a call, contact, gate, jam or attack check Concentration',
  input: StartleInput,
  sender: theGm,
  decide({ character, damage = 0, reason, modifiers = [] }, context) {
    const startled = activeCharacter(context.state, character);
    if (!isConscious(context, startled) || !concentrates(context, character, true))
      refuse('not-concentrating', `${startled.label} is keeping up no call, contact, gate, jam or attack.`);
    const skill = bonusOf(context.state, character, 'concentration');
    quoteCheck(context, { modifiers: [skill, ...modifiers] }, BASE_DC + damage);
    askConcentration(context, character)({ damage, reason, modifiers, reachesCalls: true });
  },
});

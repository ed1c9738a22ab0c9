import {
  command,
  type CommandContext,
  EVERYONE,
  type FollowUp,
  gmAndPlayersOf,
  isEventOf,
  line,
  type Modifier,
  OptionalField,
  reaction,
  refuse,
  type State,
  theGm,
  whole,
} from '@ledger/rulebook';
import {
  activeCharacter,
  amendCharacter,
  characterOf,
  damage,
  findCharacter,
  hasOpenSheet,
  hitPointsLost,
  MAX_HIT_POINTS,
  namedIn,
  spendHitPoints,
} from '@ledger/table';
import { jamsOf } from '../barriers/state.js';
import { isConscious } from '../d20/health.js';
import { D20 } from '../d20/rolls.js';
import { RollingInput } from '../inputs.js';
import { quoteCheck } from '../odds/chance.js';
import { callsTakeConcentration, evenEntries } from '../rule-changes.js';
import { rollAudience } from '../secrecy.js';
import { bonusOf } from '../sheets/state.js';
import { collapseIfDown, dropJams, endContact, shaken, shutGate } from './ending.js';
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

function heldOpen(state: State, character: string, reachesCalls = false): Contact[] {
  return contactsOf(state, character).filter(({ level, heldBy, gate }) =>
    level === 'ringing' ? reachesCalls : gate || heldBy.includes(character),
  );
}

const concentrates = (state: State, character: string, reachesCalls = false): boolean =>
  heldOpen(state, character, reachesCalls).length + jamsOf(state, character).length > 0;

/** Asks for a Concentration check's die. Returns a function that makes the check, if anything is held open. */
export function askConcentration(context: CommandContext, character: string, purpose = 'concentration') {
  const d20 = context.dice(purpose, D20);
  const testsCalls = context.rules.has(callsTakeConcentration);
  return ({ damage, reason = null, modifiers = [], reachesCalls = testsCalls }: Shock): void => {
    const holder = characterOf(context.state, character);
    if (!isConscious(holder) || !concentrates(context.state, character, reachesCalls)) return;
    const held = heldOpen(context.state, character, reachesCalls);
    const isPublic = ({ conflict }: Contact) => conflict;
    // If everyone expects a check, it is public: sealing it would reveal that there is also a secret contact.
    const expected = held.some(isPublic) || jamsOf(context.state, character).length > 0;
    const watched = held.every(isPublic) || (expected && context.rules.has(evenEntries));
    const audience = rollAudience(holder, watched ? EVERYONE : gmAndPlayersOf(character));
    const dc = BASE_DC + damage;
    const skill = bonusOf(context.state, character, 'concentration');
    const success = d20.roll({ character, modifiers: [skill, ...modifiers], audience }).total >= dc;
    context.emit(concentrationChecked, { character, dc, success, reason }, audience);
    if (success) return;
    for (const contact of held) {
      if (contact.heldBy.every((holder) => holder === character))
        endContact(context, contact, 'concentration-lost');
      else if (contact.gate) shutGate(context, contact);
      else if (contact.keeper === character) endQuiet(context, contact);
    }
    dropJams(context, character, 'concentration lost');
  };
}

export const damageShakes = reaction(damage, (input, context): FollowUp => {
  // A hidden NPC holds nothing open.
  const hurt = namedIn(input).filter((id) => findCharacter(context.state, id));
  const checks = hurt.map((character) => ({
    character,
    concentrate: concentrates(context.state, character, context.rules.has(callsTakeConcentration))
      ? askConcentration(context, character, hurt.length > 1 ? `concentration-${character}` : undefined)
      : undefined,
  }));
  return (events) => {
    for (const character of hurt) collapseIfDown(context, character);
    const losses = events.filter((event) => isEventOf(hitPointsLost, event));
    for (const { character, concentrate } of checks) {
      const { amount = 0, pastFloor = 0 } =
        losses.find(({ data }) => data.character === character)?.data ?? {};
      const victim = characterOf(context.state, character);
      // `collapseIfDown` has already padded a fall that everyone sees.
      if (amount + pastFloor > 0 && (isConscious(victim) || !hasOpenSheet(victim)))
        shaken(context, character, () => concentrate?.({ damage: amount + pastFloor }));
    }
  };
});

const mayCollapse = ({ character }: { readonly character: string }, context: CommandContext) =>
  findCharacter(context.state, character) && (() => collapseIfDown(context, character));

export const spendingFells = reaction(spendHitPoints, mayCollapse);
export const amendmentFells = reaction(amendCharacter, mayCollapse);

class StartleInput extends RollingInput {
  @OptionalField(whole(0, MAX_HIT_POINTS), 'Added to DC 10, as damage would be; no hit points are lost')
  damage?: number;
  @OptionalField(line(), 'What happens') reason?: string;
}

export const startle = command({
  name: 'trump.startle',
  summary: 'Make someone who holds a call, contact, gate or jam open check Concentration',
  input: StartleInput,
  sender: theGm,
  decide({ character, damage = 0, reason, modifiers = [] }, context) {
    const startled = activeCharacter(context.state, character);
    if (!isConscious(startled) || !concentrates(context.state, character, true))
      refuse('not-concentrating', `${startled.label} is holding no call, contact, gate or jam open.`);
    const skill = bonusOf(context.state, character, 'concentration');
    quoteCheck(context, { modifiers: [skill, ...modifiers] }, BASE_DC + damage);
    askConcentration(context, character)({ damage, reason, modifiers, reachesCalls: true });
  },
});

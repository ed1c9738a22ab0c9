import {
  aside,
  command,
  CommandInput,
  flag,
  OptionalField,
  ReasonField,
  RequiredField,
  refuse,
  theGm,
  whole,
} from '@ledger/rulebook';
import { z } from 'zod';
import { reasoned } from './characters/events.js';
import { MAX_XP, ReasonedInput } from './characters/inputs.js';
import { CharacterField, CharactersField, targetsOf } from './characters/targets.js';
import { activeCharacter, changeCharacter, controllerOf, sheetAudience, table } from './state.js';

export const REFUSALS = ['not-enough-xp', 'nothing-to-split', 'too-much-xp'] as const;

const XpChange = z.strictObject({ ...reasoned, amount: z.int() });

export const xpAwarded = table.event({
  type: 'xp.awarded',
  summary: 'A character earns experience',
  shape: XpChange,
  text: ({ character, amount, reason }, names) =>
    `${names.character(character)} earns ${amount} XP${aside(reason)}`,
  tally: ({ amount }) => ({ xpAwarded: amount }),
  evolve: (state, { character, amount }) =>
    changeCharacter(state, character, ({ xp }) => ({ xp: xp + amount })),
});

export const xpSpent = table.event({
  type: 'xp.spent',
  summary: 'A character pays experience',
  shape: XpChange,
  text: ({ character, amount, reason }, names) =>
    `${names.character(character)} spends ${amount} XP${aside(reason)}`,
  tally: ({ amount }) => ({ xpSpent: amount }),
  evolve: (state, { character, amount }) =>
    changeCharacter(state, character, ({ xp }) => ({ xp: xp - amount })),
});

class AwardInput extends CommandInput {
  @CharacterField() character?: string;
  @CharactersField() characters?: readonly string[];
  @RequiredField(whole(1, MAX_XP), 'How much') amount!: number;
  @OptionalField(flag, 'Shares the amount out equally, rounded down; otherwise each earns it all')
  split?: boolean;
  @ReasonField reason?: string;
}

export const awardXp = command({
  name: 'character.award-xp',
  summary: 'Award experience',
  audit: 'gain',
  input: AwardInput,
  sender: theGm,
  decide(input, context) {
    const { split, reason = null } = input;
    const earners = targetsOf(input, context);
    const amount = split ? Math.floor(input.amount / earners.length) : input.amount;
    if (amount === 0)
      refuse('nothing-to-split', `${input.amount} XP is less than 1 each for ${earners.length}.`);
    for (const earner of earners) {
      if (earner.xp + amount > MAX_XP) refuse('too-much-xp', `Nobody can hold more than ${MAX_XP} XP.`);
      context.emit(xpAwarded, { character: earner.id, amount, reason }, sheetAudience(earner));
    }
  },
});

class XpInput extends ReasonedInput {
  @RequiredField(whole(1, MAX_XP), 'How much') amount!: number;
}

export const spendXp = command({
  name: 'character.spend-xp',
  summary: 'Spend experience, never more than the character has',
  input: XpInput,
  sender: controllerOf('character'),
  retractable: true,
  decide({ character, amount, reason = null }, context) {
    const spender = activeCharacter(context.state, character);
    if (amount > spender.xp)
      refuse('not-enough-xp', `${spender.label} has ${spender.xp} XP and cannot spend ${amount}.`);
    context.emit(xpSpent, { character, amount, reason }, sheetAudience(spender));
  },
});

import {
  CharacterId,
  characterId,
  command,
  DrawingInput,
  gmAndPlayersOf,
  type Keyed,
  lookup,
  RequiredField,
  definitionsIn,
  put,
  refuse,
  type RuleSet,
  sheet,
  slice,
} from '@ledger/rulebook';
import { activeCharacter, controllerOf } from '@ledger/table';
import { z } from 'zod';

const REFUSALS = ['out-of-luck'] as const;

declare module '@ledger/rulebook' {
  interface RefusalCodes {
    luck: (typeof REFUSALS)[number];
  }
}

const STARTING_LUCK = 9;

/** How much Luck each character has lost. */
const losses = slice<Keyed<number>>('luck', {});

const luckOf = (lost: Keyed<number>, character: string) => STARTING_LUCK - (lookup(lost, character) ?? 0);

const luckTested = losses.event({
  type: 'luck.tested',
  summary: 'A character tests their Luck, and loses a point of it',
  shape: z.strictObject({ character: CharacterId, lucky: z.boolean() }),
  text: ({ character, lucky }, names) => `${names.character(character)} is ${lucky ? 'lucky' : 'unlucky'}`,
  evolve: (lost, { character }) => put(lost, character, (lookup(lost, character) ?? 0) + 1),
});

class TestInput extends DrawingInput {
  @RequiredField(characterId, 'Who tests their Luck') character!: string;
}

const testLuck = command({
  name: 'luck.test',
  summary: 'Roll 2d6 in secret: up to your Luck is lucky',
  input: TestInput,
  sender: controllerOf('character'),
  decide({ character }, context) {
    const { name } = activeCharacter(context.state, character);
    const luck = luckOf(losses.of(context.state), character);
    if (luck === 0) refuse('out-of-luck', `${name} has no Luck left.`);
    context.quote('cost', `1 of ${name}'s ${luck} Luck`);
    const { total } = context.dice('luck', '2d6').roll({ character, audience: gmAndPlayersOf(character) });
    context.emit(luckTested, { character, lucky: total <= luck });
  },
});

const luckSheet = sheet({
  shape: z.strictObject({ points: z.int() }),
  show: (character, context) => ({ points: luckOf(losses.of(context.state), character) }),
});

export const luck: RuleSet = {
  name: 'luck',
  title: 'Luck',
  totals: [],
  definitions: definitionsIn({ REFUSALS, luckTested, testLuck, luckSheet }),
};

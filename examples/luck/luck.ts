import {
  CharacterId,
  characterId,
  command,
  DrawingInput,
  gmAndPlayersOf,
  type Keyed,
  lookup,
  Needs,
  partsOf,
  put,
  refuse,
  type RuleSet,
  sheet,
  slice,
} from '@ledger/rulebook';
import { activeCharacter, controllerOf } from '@ledger/table';
import { z } from 'zod';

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
  @Needs(characterId, 'Who tests their Luck') character!: string;
}

const testLuck = command({
  name: 'luck.test',
  summary: 'Roll 2d6 in secret: up to your Luck is lucky',
  input: TestInput,
  sender: controllerOf('character'),
  decide({ character }, play) {
    const { name } = activeCharacter(play.world, character);
    const luck = luckOf(losses.of(play.world), character);
    if (luck === 0) refuse('out-of-luck', `${name} has no Luck left.`);
    const { total } = play.dice('luck', '2d6').roll({ character, audience: gmAndPlayersOf(character) });
    play.emit(luckTested, { character, lucky: total <= luck });
  },
});

const luckSheet = sheet({
  shape: z.strictObject({ points: z.int() }),
  show: (character, look) => ({ points: luckOf(losses.of(look.world), character) }),
});

export const luck: RuleSet = {
  name: 'luck',
  title: 'Luck',
  since: 1,
  totals: [],
  parts: partsOf({ luckTested, testLuck, luckSheet }),
};

import {
  CharacterId,
  checkGmGives,
  command,
  counted,
  flag,
  gmAndPlayersOf,
  Id,
  listed,
  Needs,
  put,
  refuse,
  Takes,
  type World,
} from '@ledger/rulebook';
import { activeCharacter, CharacterInput, characterOf, controllerOf, DAY, gameTime } from '@ledger/table';
import { z } from 'zod';
import { cardIds } from '../inputs.js';
import { checkFeat, intelligenceOf, picksOf, sheetOf } from '../sheets/state.js';
import { heldCard } from './images.js';
import { memories, memoriesOf, Picture, pictureOf, targetText } from './state.js';

const CARDS_A_PICK = 8;
const DAYS_TO_MEMORIZE = 7;

export const capacityOf = (world: World, character: string): number =>
  picksOf(sheetOf(world, character), 'memory') * (CARDS_A_PICK + intelligenceOf(world, character));

const remembered = z.array(z.strictObject({ card: Id, ...Picture.shape }));

export const cardsMemorized = memories.event({
  type: 'trump.cards-memorized',
  summary: 'A character commits Trumps to memory, to be usable so many days from now',
  shape: z.strictObject({ character: CharacterId, cards: remembered, days: z.int() }),
  text: ({ character, cards, days }, names) =>
    `${names.character(character)} ${days === 0 ? 'knows by heart' : `sets about ${counted(days, 'day')} of memorising`} ${listed(
      cards.map((card) => targetText(card, names)),
    )}`,
  evolve: (state, { character, cards, days }, _, world) =>
    put(state, character, [
      ...memoriesOf(world, character),
      ...cards.map((card) => ({ ...card, readyAt: gameTime(world) + days * DAY })),
    ]),
});

export const cardsForgotten = memories.event({
  type: 'trump.cards-forgotten',
  summary: 'A character lets memorised Trumps go',
  shape: z.strictObject({ character: CharacterId, cards: remembered }),
  text: ({ character, cards }, names) =>
    `${names.character(character)} forgets how to picture ${listed(cards.map((card) => targetText(card, names)))}`,
  evolve: (state, { character, cards }, _, world) =>
    put(
      state,
      character,
      memoriesOf(world, character).filter((memory) => !cards.some(({ card }) => card === memory.card)),
    ),
});

class MemoryInput extends CharacterInput {
  @Needs(cardIds(200), 'The Trumps') cards!: readonly string[];
}

class MemorizeInput extends MemoryInput {
  @Takes(flag, 'GM only: skip the week, for Trumps learned before play began') ready?: boolean;
}

export const memorize = command({
  name: 'trump.memorize',
  summary: 'Memorise Trumps in hand; a week later they work without the card',
  input: MemorizeInput,
  sender: controllerOf('character'),
  decide({ character, cards: ids, ready }, play) {
    checkGmGives(play, { ready });
    const student = activeCharacter(play.world, character);
    checkFeat(play.world, student, 'memory', 'memorise a Trump');
    const known = memoriesOf(play.world, character);
    const cards = ids.map((id) => {
      if (known.some(({ card }) => card === id))
        refuse('already-memorized', `${student.name} has already memorised "${id}".`);
      const card = heldCard(play.world, student, id);
      // Memory never fades, so it would turn a free sketch into a lasting Trump.
      if (card.kind === 'sketch') refuse('sketch-too-faint', `"${id}" is a sketch, too faint to memorise.`);
      return { card: id, ...pictureOf(card) };
    });
    const capacity = capacityOf(play.world, character);
    if (known.length + cards.length > capacity) {
      refuse(
        'memory-full',
        `${student.name} can memorise ${counted(capacity, 'Trump')}, and this would make ${known.length + cards.length}. Forget some first.`,
      );
    }
    play.emit(
      cardsMemorized,
      { character, cards, days: ready ? 0 : DAYS_TO_MEMORIZE },
      gmAndPlayersOf(character),
    );
  },
});

export const forget = command({
  name: 'trump.forget',
  summary: 'Forget memorised Trumps, to make room for others',
  input: MemoryInput,
  sender: controllerOf('character'),
  decide({ character, cards: ids }, play) {
    const { name } = characterOf(play.world, character);
    const cards = ids.map((id) => {
      const memory = memoriesOf(play.world, character).find(({ card }) => card === id);
      return {
        card: id,
        ...pictureOf(memory ?? refuse('not-memorized', `${name} has not memorised "${id}".`)),
      };
    });
    play.emit(cardsForgotten, { character, cards }, gmAndPlayersOf(character));
  },
});

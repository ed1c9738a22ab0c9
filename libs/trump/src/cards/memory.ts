import {
  CharacterId,
  CharacterInput,
  command,
  controllerOf,
  counted,
  DAY,
  flag,
  gameTime,
  GM_ONLY,
  gmAndPlayersOf,
  GmField,
  knownActiveCharacter,
  knownCharacter,
  listed,
  refuse,
  RequiredField,
  type State,
  Title,
  z,
} from '@ledger/rules';
import { checkCanHandleCards } from '../ability.js';
import { cardIds } from '../inputs.js';
import { checkFeat, intelligenceOf, picksOf, sheetOf } from '../sheets/state.js';
import { heldCard } from './images.js';
import {
  cardName,
  findCard,
  findMemory,
  memories,
  memoriesOf,
  Picture,
  Pictured,
  pictured,
  pictureOf,
  showsHidden,
  targetText,
} from './state.js';

export const REFUSALS = ['already-memorized', 'memory-full', 'not-memorized', 'sketch-too-faint'] as const;

const CARDS_A_PICK = 8;
const DAYS_TO_MEMORIZE = 7;

export const capacityOf = (state: State, character: string): number =>
  picksOf(sheetOf(state, character), 'memory') * (CARDS_A_PICK + intelligenceOf(state, character));

const remembered = z.array(Pictured);

export const cardsMemorized = memories.event({
  type: 'trump.cards-memorized',
  summary: 'A character commits Trumps to memory, to be usable so many days from now',
  shape: z.strictObject({ character: CharacterId, cards: remembered, days: z.int() }),
  text: ({ character, cards, days }, names) =>
    `${names.character(character)} ${days === 0 ? 'knows by heart' : `sets about ${counted(days, 'day')} of memorising`} ${listed(
      cards.map((card) => targetText(card, names)),
    )}`,
  evolve: (own, { character, cards, days }, _, state) =>
    own.set(character, [
      ...memoriesOf(state, character),
      ...cards.map((card) => ({ ...card, readyAt: gameTime(state) + days * DAY })),
    ]),
});

export const cardsForgotten = memories.event({
  type: 'trump.cards-forgotten',
  summary: 'A character lets memorised Trumps go',
  shape: z.strictObject({ character: CharacterId, cards: remembered }),
  text: ({ character, cards }, names) =>
    `${names.character(character)} forgets how to picture ${listed(cards.map((card) => targetText(card, names)))}`,
  evolve: (own, { character, cards }, _, state) =>
    own.set(
      character,
      memoriesOf(state, character).filter((memory) => !cards.some(({ card }) => card === memory.card)),
    ),
});

const knownTo = (state: State, character: string, pictures: readonly Picture[]) =>
  pictures.some((one) => showsHidden(state, one)) ? GM_ONLY : gmAndPlayersOf(character);

class MemoryInput extends CharacterInput {
  @RequiredField(cardIds(200), 'The Trumps') cards!: readonly string[];
}

class MemorizeInput extends MemoryInput {
  @Title('Known already')
  @GmField(flag, 'Skip the week, for Trumps learned before play began')
  ready?: boolean;
}

export const memorize = command({
  name: 'trump.memorize',
  summary: 'Memorise Trumps in hand; a week later they work without the card',
  input: MemorizeInput,
  sender: controllerOf('character'),
  decide({ character, cards: ids, ready }, context) {
    const student = knownActiveCharacter(context, character);
    checkCanHandleCards(context, character);
    checkFeat(context.state, student, 'memory', 'memorise a Trump');
    const known = memoriesOf(context.state, character);
    const cards = ids.map((id) => {
      const memory = findMemory(context.state, character, id);
      if (memory)
        refuse(
          'already-memorized',
          `${student.label} has already memorised ${cardName(context.state, memory)}.`,
        );
      // Only a character with no player may memorise a hidden NPC's Trump. A player would notice the lost capacity.
      const card = heldCard(context.state, student, id, student.player === null);
      // Memory never fades, so it would turn a free sketch into a lasting Trump.
      if (card.kind === 'sketch')
        refuse(
          'sketch-too-faint',
          `${student.label} cannot memorise ${cardName(context.state, card)}: a sketch is too faint.`,
        );
      return pictured(card);
    });
    const capacity = capacityOf(context.state, character);
    if (known.length + cards.length > capacity) {
      refuse(
        'memory-full',
        `${student.label} can memorise ${counted(capacity, 'Trump')}, and this would make ${known.length + cards.length}. Forget some first.`,
      );
    }
    const days = ready ? 0 : DAYS_TO_MEMORIZE;
    if (days > 0) context.quote('time', counted(days, 'day'));
    context.emit(cardsMemorized, { character, cards, days }, knownTo(context.state, character, cards));
  },
});

export const forget = command({
  name: 'trump.forget',
  summary: 'Forget memorised Trumps, to make room for others',
  input: MemoryInput,
  sender: controllerOf('character'),
  decide({ character, cards: ids }, context) {
    const { label } = knownCharacter(context, character);
    checkCanHandleCards(context, character);
    const cards = ids.map((id) => {
      const memory = findMemory(context.state, character, id);
      if (!memory) refuse('not-memorized', `${label} has not memorised that Trump.`);
      return { card: id, ...pictureOf(memory) };
    });
    for (const lost of cards.filter(({ card }) => findCard(context.state, card)?.holder !== character))
      context.quote(
        'warning',
        () => `${label} no longer holds ${cardName(context.state, lost)}, and cannot learn it again`,
      );
    context.emit(cardsForgotten, { character, cards }, knownTo(context.state, character, cards));
  },
});

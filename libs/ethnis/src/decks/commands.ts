import {
  badField,
  type Character,
  characterId,
  CharacterInput,
  command,
  controllerOf,
  DrawingInput,
  EnteredField,
  line,
  lookup,
  oneOf,
  OptionalField,
  ReasonedInput,
  refuse,
  RequiredField,
  type State,
  theGm,
  Title,
  whole,
} from '@ledger/rules';
import { EITHER_JOKER } from '../cards/cards.js';
import { cards } from '../cards/spelling.js';
import { playerCharacter } from '../sheets/state.js';
import { trialFoughtBy } from '../trials/belligerents.js';
import { checkCanAct } from '../trials/down.js';
import { anteOf } from '../trials/state.js';
import { anted } from '../trials/turn-events.js';
import { publicReason } from '../wording.js';
import { ANTE, cardsGranted, cardsMoved, deckCorrected, EXTRA_CARDS } from './events.js';
import { prepareDraw, refreshDeck } from './hand.js';
import { handAudience, type Zone, ZONES } from './state.js';

export const REFUSALS = ['already-anted', 'not-anted', 'too-late-to-refresh'] as const;

/** Well above a deck's size, so that too large a draw is refused in the rule's own words. */
const MAX_COUNT = 1000;

class DrawInput extends DrawingInput {
  @RequiredField(characterId, 'Who draws') character!: string;
  @Title('How many')
  @OptionalField(whole(0, MAX_COUNT), 'Up to the number left to draw. Real cards count themselves')
  count?: number;
  @Title('Real cards')
  @EnteredField(cards, 'The cards drawn from a real deck, where the settings allow it')
  cards?: readonly string[];
}

const countOf = ({ count, cards }: DrawInput) => count ?? cards?.length ?? badField('count', 'is required');

export const ante = command({
  name: 'ethnis.ante',
  summary: "Draw this Round's hand. Each card drawn makes every Check and Save harder by one",
  input: DrawInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const { character, cards } = input;
    const drawer = playerCharacter(context.state, character);
    checkCanAct(context, character);
    const trial = trialFoughtBy(context, character);
    if (lookup(trial.antes, character) !== undefined)
      refuse('already-anted', `${drawer.label} has already Anted. There is one Ante a Round.`);
    const count = countOf(input);
    if (count === 0)
      context.quote('warning', `With no cards ${drawer.label} is helpless this Round, and cannot Save`);
    else context.quote('difficulty', `Checks and Saves -${count}`);
    const draw = prepareDraw(context, drawer, ANTE, count, cards);
    context.emit(anted, { trial: trial.id, character, count });
    draw();
  },
});

export const refresh = command({
  name: 'ethnis.refresh',
  summary: 'Return the discards to the draw pile',
  input: CharacterInput,
  sender: controllerOf('character'),
  retractable: true,
  decide({ character }, context) {
    const owner = playerCharacter(context.state, character);
    if (context.sender.role !== 'gm') checkCanAct(context, character);
    if (anteOf(context.state, character) !== undefined) {
      refuse(
        'too-late-to-refresh',
        `${owner.label} has Anted. A Refresh comes before the Ante or at Upkeep, once the hands are discarded.`,
      );
    }
    refreshDeck(context, owner);
  },
});

function checkHasHand(state: State, { id, label }: Character) {
  if (anteOf(state, id) === undefined)
    refuse('not-anted', `${label} has not Anted. Cards are held and played only between an Ante and Upkeep.`);
}

class GrantCardsInput extends DrawInput {
  @OptionalField(line(), 'Why, such as the Ability that grants them') reason?: string;
}

export const grantCards = command({
  name: 'ethnis.grant-cards',
  summary: 'Let a character draw more cards without raising their Ante',
  audit: 'correction',
  input: GrantCardsInput,
  sender: theGm,
  decide(input, context) {
    const { character, cards, reason = null } = input;
    const drawer = playerCharacter(context.state, character);
    checkHasHand(context.state, drawer);
    const count = countOf(input);
    if (count === 0) badField('count', 'must be above 0');
    const draw = prepareDraw(context, drawer, EXTRA_CARDS, count, cards);
    context.emit(cardsGranted, { character, count, reason });
    draw();
  },
});

class MoveCardsInput extends ReasonedInput {
  @RequiredField(cards, 'The cards, wherever they are now') cards!: readonly string[];
  @Title('Move to')
  @RequiredField(oneOf(ZONES), 'Where they should be')
  to!: Zone;
}

export const moveCards = command({
  name: 'ethnis.move-cards',
  summary: 'Correct a deck by moving cards to another zone',
  audit: 'correction',
  input: MoveCardsInput,
  sender: theGm,
  decide({ character, cards, to, reason = null }, context) {
    const owner = playerCharacter(context.state, character);
    if (to === 'hand' || to === 'played') checkHasHand(context.state, owner);
    if (cards.length === 0) badField('cards', 'must list at least one card');
    if (cards.includes(EITHER_JOKER)) badField('cards', 'must say which Joker moves: the red or the black');
    context.emit(deckCorrected, {
      character,
      count: cards.length,
      to,
      reason: publicReason(context, reason),
    });
    context.emit(cardsMoved, { character, cards, to, reason }, handAudience(character));
  },
});

import { CharacterId, charactersOf, collection, findCharacter, Id, z } from '@ledger/rules';
import { Card } from '../cards/cards.js';
import { cardsKnownIn } from '../revelations.js';
import { anteOf } from '../trials/state.js';
import { isHelpless } from './hand.js';
import { deckOf, handAudience } from './state.js';

export const REFUSALS = ['unknown-deck'] as const;

const Zone = z
  .strictObject({
    count: z.int(),
    cards: z
      .array(Card)
      .optional()
      .describe(
        "Sorted. Those of the hand and the draw pile are for the character's player and the Narrator",
      ),
  })
  .meta({ id: 'EthnisZone' });

const DeckView = z
  .strictObject({
    id: Id,
    character: CharacterId,
    draw: Zone,
    hand: Zone,
    played: Zone,
    discard: Zone,
    ante: z.int().nullable().describe("This Round's Ante; null before it, and outside a Trial"),
    helpless: z.boolean(),
    known: z
      .array(Card)
      .optional()
      .describe('Cards of this hand that everyone can read in undone entries. Left out if there are none'),
  })
  .meta({ id: 'EthnisDeck' });

const faceUp = (cards: readonly string[]) => ({ count: cards.length, cards: cards.toSorted() });
const faceDown = (cards: readonly string[]) => ({ count: cards.length });

export const deckViews = collection({
  path: 'decks',
  noun: 'deck',
  summary: "Each player character's 54 cards",
  shape: DeckView,
  current: (state) => charactersOf(state).filter(({ kind }) => kind === 'pc'),
  find(state, id) {
    const character = findCharacter(state, id);
    return character?.kind === 'pc' ? character : undefined;
  },
  show({ id }, context) {
    const { draw, hand, played, discard } = deckOf(context.state, id);
    const held = context.sees(handAudience(id)) ? faceUp : faceDown;
    const known = cardsKnownIn(context.state, id);
    return {
      id,
      character: id,
      draw: held(draw),
      hand: held(hand),
      played: faceUp(played),
      discard: faceUp(discard),
      ante: anteOf(context.state, id) ?? null,
      helpless: isHelpless(context.state, id),
      ...(known.length > 0 && { known }),
    };
  },
});

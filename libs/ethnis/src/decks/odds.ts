import {
  bonus,
  Chance,
  chanceIn,
  CharacterId,
  characterId,
  flag,
  forbid,
  name,
  OptionalField,
  RequiredField,
  view,
  z,
} from '@ledger/rules';
import { ANY_ROYAL, NO_ROYAL, numberOn, triggers } from '../cards/cards.js';
import { trigger } from '../cards/spelling.js';
import { houseRules } from '../house-rules.js';
import { playerCharacter, skillOf } from '../sheets/state.js';
import { deckOf, handAudience } from './state.js';

const HandChance = Chance.meta({ id: 'EthnisChance' });

const Odds = z
  .strictObject({
    character: CharacterId,
    target: z.int(),
    mod: z.int(),
    cardsLeft: z.int(),
    best: z
      .int()
      .nullable()
      .describe('The smallest Ante with the best chance of meeting the Target, if any can'),
    antes: z.array(
      z.strictObject({
        ante: z.int(),
        needs: z.int().describe('The lowest Numeric that meets the Target at this Ante'),
        numeric: HandChance.describe('Of holding such a Numeric'),
        royal: HandChance.describe('Of holding a Royal, or a Joker to stand for one'),
        both: HandChance,
      }),
    ),
  })
  .meta({ id: 'EthnisOdds' });

/** The binomial coefficient: how many hands of `size` can be dealt from `cards`. */
function hands(cards: number, size: number): bigint {
  if (size > cards) return 0n;
  let count = 1n;
  for (let taken = 1; taken <= size; taken++) count = (count * BigInt(cards - size + taken)) / BigInt(taken);
  return count;
}

class OddsQuery {
  @RequiredField(characterId, 'Whose deck') character!: string;
  @RequiredField(bonus, 'The Target to meet, Factors included') target!: number;
  @OptionalField(name, 'The Skill whose Mod to add') skill?: string;
  @OptionalField(bonus, 'A Mod to add, on top of any Skill') mod?: number;
  @OptionalField(trigger, 'Count only this Royal, and the Jokers') royal?: string;
  @OptionalField(flag, 'Reckon as if the discards were Refreshed first') refresh?: boolean;
}

export const odds = view({
  path: 'odds',
  summary: 'For each size of Ante, the exact chance of holding a Numeric that meets a Target, and a Royal',
  shape: Odds,
  query: OddsQuery,
  show(context, { character, target, skill, mod: extra = 0, royal = ANY_ROYAL, refresh = false }) {
    const { state } = context;
    const owner = playerCharacter(state, character);
    // The odds are private, since the draw pile gives away the hand.
    if (!context.sees(handAudience(character)))
      forbid('not-your-character', `Only ${owner.label}'s player and the Narrator may count that deck.`);
    const { draw, discard } = deckOf(state, character);
    const pile = refresh ? [...draw, ...discard] : draw;
    const mod = extra + (skill === undefined ? 0 : skillOf(state, character, skill).mod);
    const numbers = pile.flatMap((card) => numberOn(card, houseRules.of(state).aceHigh) ?? []);
    const royals = pile.filter((card) => triggers(card, royal === NO_ROYAL ? ANY_ROYAL : royal)).length;

    const antes = Array.from({ length: pile.length + 1 }, (_, ante) => {
      const needs = target + ante - mod;
      const enough = numbers.filter((number) => number >= needs).length;
      const lacking = (cards: number) => hands(pile.length - cards, ante);
      const all = lacking(0);
      return {
        ante,
        needs,
        numeric: chanceIn(all - lacking(enough), all),
        royal: chanceIn(all - lacking(royals), all),
        both: chanceIn(all - lacking(enough) - lacking(royals) + lacking(enough + royals), all),
      };
    });
    const highest = Math.max(...antes.map(({ numeric }) => numeric.chance));
    const best = highest > 0 ? antes.findIndex(({ numeric }) => numeric.chance === highest) : null;
    return { character, target, mod, cardsLeft: pile.length, best, antes };
  },
});

import {
  Chance,
  CharacterId,
  characterOf,
  forbid,
  gmAndPlayersOf,
  Modifier,
  sumOf,
  view,
  z,
} from '@ledger/rules';
import { withIds } from '../aliases.js';
import { formulaOf, mayFell } from '../d20/costs.js';
import { ACTION_KINDS } from '../rounds/state.js';
import { chanceOf, facesOf } from './chance.js';
import { prospectOf } from './prospects.js';
import { ODDS_ACTIONS, OddsQuery } from './query.js';

const Odds = z
  .strictObject({
    character: CharacterId,
    action: z.enum(ODDS_ACTIONS),
    modifiers: z.array(Modifier),
    modifier: z.int().describe('All the modifiers together'),
    dc: z.int().nullable().describe('The least total that succeeds, besides beating any defender'),
    defense: z
      .int()
      .nullable()
      .describe("The defender's supposed modifier, after the contact's depth and their focus"),
    assumptions: z.array(z.string()).describe('What the chance supposes of the other side, in sentences'),
    ...Chance.shape,
    needs: z.int().nullable().describe('The lowest face that can succeed; null if none can'),
    cost: z.strictObject({
      hitPoints: z.array(
        z.strictObject({
          purpose: z.string(),
          formula: z.string(),
          min: z.int(),
          max: z.int(),
          average: z.number(),
        }),
      ),
      xp: z.int(),
      seconds: z.int().nullable().describe('The game time that painting or repairing takes'),
      kind: z.enum(ACTION_KINDS).nullable(),
      findsCard: z.boolean(),
      provokes: z.boolean(),
    }),
  })
  .meta({ id: 'TrumpOdds' });

export const odds = view({
  path: 'odds',
  summary: 'The modifiers, cost and exact chance of an action that your character could take now',
  shape: Odds,
  query: OddsQuery,
  show(context, query) {
    const { character } = query;
    const actor = characterOf(context.state, character);
    const { label } = actor;
    const plays = (one: string) => context.sees(gmAndPlayersOf(one));
    if (!plays(character))
      forbid('not-your-character', `${label} is not yours to play. Ask for the odds of your own characters.`);
    const prospect = prospectOf(context, withIds(context.state, query, plays));
    const { action, modifiers, dc, against, take, costs = [], xp = 0, seconds = null } = prospect;
    const modifier = sumOf(modifiers);
    const hitPoints = costs.map((cost) => {
      const { purpose, dice, sides, less = 0 } = cost;
      const [min, max] = [dice - less, dice * sides - less];
      return { purpose, formula: formulaOf(cost), min, max, average: (min + max) / 2 };
    });
    return {
      character,
      action: query.action,
      modifiers,
      modifier,
      dc: dc ?? null,
      defense: against?.modifier ?? null,
      assumptions: [
        ...(prospect.assumptions ?? []),
        ...(mayFell(context, actor, costs) ? [`The cost does not fell ${label}.`] : []),
      ],
      ...chanceOf({ faces: facesOf(take), modifier, dc, against }),
      cost: {
        hitPoints,
        xp,
        seconds,
        kind: action?.kind ?? null,
        findsCard: action?.findsCard ?? false,
        provokes: action?.provokes ?? false,
      },
    };
  },
});

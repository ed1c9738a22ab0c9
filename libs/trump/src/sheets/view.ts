import {
  anyCharacter,
  CharacterId,
  collection,
  gameTime,
  gmAndPlayersOf,
  Id,
  sheet,
  sheetAudience,
  type ViewContext,
  z,
} from '@ledger/rules';
import { capacityOf } from '../cards/memory.js';
import { cardsHeldBy, memoriesOf, Picture, pictureAudience, Pictured } from '../cards/state.js';
import { Columns, inForce, penaltiesOf, Penalty } from '../contacts/distraction.js';
import { gatesShownTo } from '../contacts/state.js';
import { unpaidBy } from '../d20/costs.js';
import { HEALTH, healthOf } from '../d20/health.js';
import { paintingSeconds } from '../painting/works.js';
import { FEAT_IDS, FEATS } from './feats.js';
import { findSheet, Numbers } from './state.js';

export const REFUSALS = ['unknown-feat'] as const;

const TrumpSheetView = z
  .strictObject({
    ...Numbers.partial().shape,
    feats: z.array(z.enum(FEAT_IDS)).optional().describe('Trump Memory stands here once for each pick'),
    health: z.enum(HEALTH).optional(),
    cards: z.array(Id).optional().describe("For the character's player and the GM"),
    memory: z
      .array(Pictured.extend({ readyAt: z.int(), ready: z.boolean() }))
      .optional()
      .describe("For the character's player and the GM; readyAt is in seconds of game time"),
    memoryCapacity: z.int().optional(),
    unpaidHitPoints: z
      .int()
      .optional()
      .describe("Owed for breaches and peaceful contests; for the character's player and the GM"),
    paintingSeconds: z
      .int()
      .optional()
      .describe(
        "Time spent painting that the game clock has yet to pass; for the character's player and the GM",
      ),
    gates: z
      .array(z.strictObject({ contact: Id, to: CharacterId }))
      .optional()
      .describe("Others' open gates that the character has been shown; for their player and the GM"),
    penalties: z.array(Penalty).describe('Those whose cause you may see'),
    penaltyTotals: Columns.describe('What the listed penalties come to'),
  })
  .meta({ id: 'TrumpSheet' });

function belongingsOf(character: string, context: ViewContext) {
  const { state } = context;
  const isKnown = (picture: Picture) => context.sees(pictureAudience(state, picture, character));
  return {
    cards: cardsHeldBy(state, character)
      .filter(isKnown)
      .map(({ id }) => id),
    memory: memoriesOf(state, character)
      .filter(isKnown)
      .map((one) => ({ ...one, ready: one.readyAt <= gameTime(state) })),
    memoryCapacity: capacityOf(state, character),
    unpaidHitPoints: unpaidBy(state, character),
    paintingSeconds: paintingSeconds(state, character),
    gates: gatesShownTo(state, character),
  };
}

export const trumpSheet = sheet({
  shape: TrumpSheetView,
  show(id, context) {
    const character = anyCharacter(context.state, id);
    const numbers = context.sees(sheetAudience(character)) ? findSheet(context.state, id) : undefined;
    const belongings = context.sees(gmAndPlayersOf(id)) ? belongingsOf(id, context) : undefined;
    const penalties = penaltiesOf(context.state, id)
      .filter(({ audience }) => context.sees(audience))
      .map(({ penalty }) => penalty);
    if (!numbers && !belongings?.cards.length && !belongings?.gates.length && penalties.length === 0)
      return undefined;
    return {
      ...(numbers && { ...numbers, health: healthOf(context, character) }),
      ...belongings,
      penalties,
      penaltyTotals: inForce(penalties),
    };
  },
});

export const featList = collection({
  path: 'feats',
  noun: 'feat',
  summary: 'The seven Trump feats',
  shape: z
    .strictObject({
      id: z.enum(FEAT_IDS),
      name: z.string(),
      prerequisites: z.array(z.enum(FEAT_IDS)),
      allows: z.array(z.string()),
      repeatable: z.boolean(),
      tags: z.array(z.literal('metamagic')).describe('A wizard may take any of them as a bonus feat'),
    })
    .meta({ id: 'TrumpFeat' }),
  current: () => FEAT_IDS.map((id) => ({ id })),
  show: ({ id }) => ({ id, repeatable: false, ...FEATS[id], tags: ['metamagic' as const] }),
});

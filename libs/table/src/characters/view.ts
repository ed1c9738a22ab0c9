import { collection, GM_ONLY, Id, type State, type ViewContext } from '@ledger/rulebook';
import { z } from 'zod';
import { gameTime } from '../clock.js';
import { expiries } from '../conditions/timers.js';
import { encounter, timerKey } from '../encounter/state.js';
import { byKey } from '../sheets/keys.js';
import { findNextLevel, NextLevel } from '../sheets/levels.js';
import { savedRollsShown } from '../sheets/saved-rolls.js';
import {
  allCharacters,
  type Character,
  CHARACTER_KINDS,
  findAnyCharacter,
  hasOpenSheet,
  HitPoints,
  labelOf,
  presenceAudience,
  Resource,
  sheetAudience,
} from '../state.js';
import { wasRevealed } from './revelations.js';

export const REFUSALS = ['unknown-character'] as const;

const sealedForNpcs = "Left out of an NPC's sheet that you may not read";

export const CharacterView = z.strictObject({
  id: Id,
  name: z.string(),
  label: z.string().describe('The name, with a number if someone else had it first, as in "Guard (2)"'),
  kind: z.enum(CHARACTER_KINDS),
  player: Id.nullable(),
  hitPoints: HitPoints.nullable().optional().describe(`null for a character without any. ${sealedForNpcs}`),
  xp: z.int().optional().describe(sealedForNpcs),
  level: z.int().optional().describe(sealedForNpcs),
  nextLevel: NextLevel.optional().describe(`Left out if the table has no such level. ${sealedForNpcs}`),
  stats: z.record(z.string(), z.int()).optional().describe(sealedForNpcs),
  resources: z.record(z.string(), Resource).optional().describe(sealedForNpcs),
  rolls: z
    .record(z.string(), z.strictObject({ name: z.string(), formula: z.string() }))
    .optional()
    .describe(
      `Saved rolls. One with a secret prefix is there only for the GM and the character's player. ${sealedForNpcs}`,
    ),
  fields: z
    .record(z.string(), z.string())
    .optional()
    .describe(
      `Text, such as the class, by its name in lower case. Left out if there is none. ${sealedForNpcs}`,
    ),
  conditions: z.array(z.string()),
  timedConditions: z
    .array(
      z.strictObject({
        condition: z.string(),
        round: z.int(),
        turn: Id,
        atEnd: z.literal(true).optional().describe('There if it lasts to the end of that turn'),
      }),
    )
    .optional()
    .describe('The conditions that run out at the start of a turn of this fight. Left out if there are none'),
  expiringConditions: z
    .array(z.strictObject({ condition: z.string(), secondsLeft: z.int() }))
    .optional()
    .describe('The other conditions that run out, by the game clock. Left out if there are none'),
  open: z.boolean().describe('Whether everyone may read the sheet'),
  retired: z.boolean(),
  hidden: z.literal(true).optional().describe('There for an NPC that only the GM knows of'),
  alias: Id.optional().describe(
    'For the GM, what may be given in place of the id of an NPC that was made hidden',
  ),
  known: z
    .literal(true)
    .optional()
    .describe('There for a hidden NPC whose name everyone can read in an undone entry'),
});

function showNumbers(character: Character, context: ViewContext) {
  const { hitPoints, xp, level, stats, resources, fields = {} } = character;
  const rolls = savedRollsShown(character, context).map(
    ([key, { name, formula }]) => [key, { name, formula }] as const,
  );
  return {
    hitPoints,
    xp,
    level,
    nextLevel: findNextLevel(context.state, character),
    stats: Object.fromEntries(byKey(stats)),
    resources: Object.fromEntries(byKey(resources)),
    rolls: Object.fromEntries(rolls),
    ...(Object.keys(fields).length > 0 && { fields: Object.fromEntries(byKey(fields)) }),
  };
}

function showTimers(state: State, character: string) {
  const { timers } = encounter.of(state);
  const byTurn = timers.where('character', character).map(({ condition, round, turn, edge }) => ({
    condition,
    round,
    turn,
    ...(edge === 'end' && { atEnd: true as const }),
  }));
  const byClock = expiries
    .of(state)
    .where('character', character)
    .filter((expiry) => !timers.has(timerKey(expiry)))
    .map(({ condition, endsAt }) => ({ condition, secondsLeft: endsAt - gameTime(state) }));
  return {
    ...(byTurn.length > 0 && { timedConditions: byTurn }),
    ...(byClock.length > 0 && { expiringConditions: byClock }),
  };
}

export const characters = collection({
  path: 'characters',
  noun: 'character',
  summary: 'Character sheets',
  shape: CharacterView,
  current: allCharacters,
  find: findAnyCharacter,
  show(character, context) {
    const { id, name, kind, player, conditions, retired, hidden, alias } = character;
    if (!context.sees(presenceAudience(character))) return undefined;
    return {
      id,
      name,
      label: labelOf(context.state, character),
      kind,
      player,
      ...(context.sees(sheetAudience(character)) && showNumbers(character, context)),
      conditions,
      ...showTimers(context.state, id),
      ...(hidden && wasRevealed(context.state, id) && { known: true as const }),
      open: hasOpenSheet(character),
      retired,
      ...(alias !== undefined && context.sees(GM_ONLY) && { alias }),
      ...(hidden && { hidden }),
      ...context.sheetsOf(id),
    };
  },
});

import { aside, CharacterId, counted, type Data, event, type Names } from '@ledger/rulebook';
import { z } from 'zod';
import { reasoned } from '../characters/events.js';
import { durationText } from '../clock.js';
import { timedConditions, wholeSheets } from '../rule-changes.js';
import { changeCharacter, table } from '../state.js';

export const TURN_EDGES = ['start', 'end'] as const;

const Condition = z.strictObject({ ...reasoned, condition: z.string() });

const TimedCondition = Condition.extend({
  rounds: z.int().optional().describe('How long it lasts, if that was given in rounds'),
  seconds: z.int().optional().describe('How long it lasts on the game clock, if it ends by itself'),
  until: z
    .strictObject({
      edge: z.enum(TURN_EDGES),
      turn: CharacterId,
      round: z.int().nullable().describe('null if they are in no fight yet'),
    })
    .optional()
    .describe('The turn that it ends with, if one was named'),
});
export type TimedCondition = Data<typeof TimedCondition>;

function describeDuration({ rounds, seconds, until }: TimedCondition, names: Names): string {
  if (until) return ` until the ${until.edge} of ${names.character(until.turn)}'s next turn`;
  if (rounds) return ` for ${counted(rounds, 'round')}`;
  return seconds ? ` for ${durationText(seconds)}` : '';
}

export const conditionAdded = table.event({
  type: 'condition.added',
  summary: 'A character gains a condition',
  shape: TimedCondition,
  addedFields: {
    rounds: { by: wholeSheets },
    seconds: { by: timedConditions },
    until: { by: timedConditions },
  },
  text: (data, names) =>
    `${names.character(data.character)} is ${data.condition}${describeDuration(data, names)}${aside(data.reason)}`,
  evolve: (state, { character, condition }) =>
    changeCharacter(state, character, ({ conditions }) => ({ conditions: [...conditions, condition] })),
});

export const conditionRenewed = event({
  type: 'condition.renewed',
  summary: 'A condition that was running out is given again, and lasts for the new time instead',
  shape: TimedCondition,
  minor: true,
  text: (data, names) =>
    `${names.character(data.character)} stays ${data.condition}${describeDuration(data, names)}${aside(data.reason)}`,
});

export const conditionRemoved = table.event({
  type: 'condition.removed',
  summary: 'A condition ends',
  shape: Condition,
  text: ({ character, condition, reason }, names) =>
    `${names.character(character)} is no longer ${condition}${aside(reason)}`,
  evolve: (state, { character, condition }) =>
    changeCharacter(state, character, ({ conditions }) => ({
      conditions: conditions.filter((other) => other !== condition),
    })),
});

import { aside, counted } from '@ledger/rulebook';
import { z } from 'zod';
import { reasoned } from '../characters/events.js';
import { changeCharacter, type HitPoints, table, type TableState } from '../state.js';

const Change = z.strictObject({ ...reasoned, amount: z.int() });

const Loss = Change.extend({
  fromTemporary: z.int().optional().describe('How much of the amount temporary hit points took, if any'),
});

function adjust(state: TableState, character: string, by: Partial<HitPoints>): TableState {
  return changeCharacter(state, character, ({ hitPoints }) => ({
    hitPoints: hitPoints && {
      current: hitPoints.current + (by.current ?? 0),
      max: hitPoints.max,
      temporary: hitPoints.temporary + (by.temporary ?? 0),
    },
  }));
}

const deduct = (state: TableState, { character, amount, fromTemporary = 0 }: z.infer<typeof Loss>) =>
  adjust(state, character, { current: fromTemporary - amount, temporary: -fromTemporary });

export const hitPointsLost = table.event({
  type: 'hit-points.lost',
  summary: 'A character takes damage',
  shape: Loss,
  text: ({ character, amount, reason }, names) =>
    `${names.character(character)} loses ${counted(amount, 'hit point')}${aside(reason)}`,
  tally: ({ amount }) => ({ hitPointsLost: amount }),
  evolve: deduct,
});

export const hitPointsSpent = table.event({
  type: 'hit-points.spent',
  summary: 'A character pays hit points for something',
  shape: Loss,
  text: ({ character, amount, reason }, names) =>
    `${names.character(character)} spends ${counted(amount, 'hit point')}${aside(reason)}`,
  tally: ({ amount }) => ({ hitPointsSpent: amount }),
  evolve: deduct,
});

export const hitPointsHealed = table.event({
  type: 'hit-points.healed',
  summary: 'A character recovers. The amount is what was really healed',
  shape: Change,
  text: ({ character, amount, reason }, names) =>
    `${names.character(character)} recovers ${counted(amount, 'hit point')}${aside(reason)}`,
  tally: ({ amount }) => ({ hitPointsHealed: amount }),
  evolve: (state, { character, amount }) => adjust(state, character, { current: amount }),
});

export const temporaryHitPointsGranted = table.event({
  type: 'hit-points.granted',
  summary: 'A character gains temporary hit points. The amount is what was really gained',
  shape: Change,
  text: ({ character, amount, reason }, names) =>
    `${names.character(character)} gains ${counted(amount, 'temporary hit point')}${aside(reason)}`,
  evolve: (state, { character, amount }) => adjust(state, character, { temporary: amount }),
});

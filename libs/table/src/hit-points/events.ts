import { aside, counted } from '@ledger/rulebook';
import { z } from 'zod';
import { reasoned } from '../characters/events.js';
import { surplusHealing, wholeSheets } from '../rule-changes.js';
import { changeCharacter, type HitPoints, table, type TableState } from '../state.js';

const Change = z.strictObject({ ...reasoned, amount: z.int() });

const Loss = Change.extend({
  fromTemporary: z.int().optional().describe('How much of the amount temporary hit points took, if any'),
  pastFloor: z.int().optional().describe('How much more it would have been but for hitPointFloor, if any'),
});

const lossText = ({ amount, pastFloor, reason }: z.infer<typeof Loss>) =>
  `${counted(amount, 'hit point')}${pastFloor ? ` instead of ${amount + pastFloor}, and can go no lower` : ''}${aside(reason)}`;

function adjust(state: TableState, character: string, by: Partial<HitPoints>): TableState {
  return changeCharacter(state, character, ({ hitPoints }) => ({
    hitPoints: hitPoints && {
      current: hitPoints.current + (by.current ?? 0),
      max: hitPoints.max,
      temporary: hitPoints.temporary + (by.temporary ?? 0),
    },
  }));
}

/** Damage and payments change a sheet in the same way. */
const deduction = {
  shape: Loss,
  addedFields: { pastFloor: { by: wholeSheets } },
  evolve: (state: TableState, { character, amount, fromTemporary = 0 }: z.infer<typeof Loss>) =>
    adjust(state, character, { current: fromTemporary - amount, temporary: -fromTemporary }),
};

export const hitPointsLost = table.event({
  type: 'hit-points.lost',
  summary: 'A character takes damage',
  ...deduction,
  text: (loss, names) => `${names.character(loss.character)} loses ${lossText(loss)}`,
  tally: ({ amount }) => ({ hitPointsLost: amount }),
});

export const hitPointsSpent = table.event({
  type: 'hit-points.spent',
  summary: 'A character pays hit points for something',
  ...deduction,
  text: (loss, names) => `${names.character(loss.character)} spends ${lossText(loss)}`,
  tally: ({ amount }) => ({ hitPointsSpent: amount }),
});

export const hitPointsHealed = table.event({
  type: 'hit-points.healed',
  summary: 'A character recovers. The amount is what was really healed',
  shape: Change.extend({
    surplus: z.int().optional().describe('How much more it would have been but for the maximum, if any'),
  }),
  addedFields: { surplus: { by: surplusHealing } },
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

import { type Data, MissingRules, Seq } from '@ledger/rulebook';
import { CHECKS } from '@ledger/witness';
import { z } from 'zod';
import { EntryRef } from '../format/shapes.js';

export const Fault = z.strictObject({
  entry: z.int().describe('The first entry that is not sound'),
  check: z.enum(CHECKS),
  detail: z.string(),
});
export type Fault = Data<typeof Fault>;

export const Verification = z
  .strictObject({
    sound: z.boolean().describe('Nothing that could be checked is wrong'),
    entries: z.int().describe('The entries found sound'),
    head: EntryRef.describe('The last of them'),
    unchecked: z
      .int()
      .describe(
        'Of those, the ones not decided again: sealed, after a sealed one, of a later rules version, of a game that is missing, or erased with their command',
      ),
    sealed: z.int().describe('Events that are only digests here'),
    draws: z.strictObject({
      checked: z.int().describe('Made again from their committed seeds'),
      unchecked: z.int().describe('Visible, but their seed is not'),
      entered: z.int().describe('From real dice or cards, and checked only for range'),
    }),
    reseeds: z.array(Seq).describe('Forks and imports, where the seeds started afresh'),
    erased: z.array(Seq).optional().describe('The entries whose words have been redacted, if there are any'),
    missingRules: z
      .array(MissingRules)
      .optional()
      .describe('The games that were played and are not loaded, if there are any'),
    fault: Fault.nullable(),
  })
  .meta({ id: 'Verification' });
export type Verification = Data<typeof Verification>;

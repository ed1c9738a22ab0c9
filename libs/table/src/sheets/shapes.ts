import { DIALECTS } from '@ledger/dice';
import { z } from 'zod';
import { REFILLS } from '../state.js';

export const ResourceShape = z
  .strictObject({
    name: z.string(),
    current: z.int(),
    max: z.int().nullable(),
    refills: z.enum(REFILLS).nullable(),
  })
  .meta({ id: 'Resource' });

export const SavedRollShape = z.strictObject({
  name: z.string(),
  formula: z.string(),
  dialect: z.enum(DIALECTS).describe('The dice dialect that it was typed in, and is always read in'),
  secret: z
    .literal(true)
    .optional()
    .describe("It has a secret prefix, and is known only to the GM and the character's player"),
});

/** One event holds all of this, since a stub for each item would tell how much is on an NPC's sheet. */
export const startingSheet = {
  stats: z.record(z.string(), z.int()).optional(),
  resources: z.record(z.string(), ResourceShape).optional(),
  rolls: z.record(z.string(), SavedRollShape).optional(),
};

import { CharacterId, isEventOf, projection, z } from 'campaign-ledger/rules';
import { wreckSearched } from './search.js';

export const hauls = projection({
  path: 'hauls',
  summary: 'What each wrecker has hauled, in all',
  shape: z.strictObject({ character: CharacterId, searches: z.int(), haul: z.int() }),
  sums: ['searches', 'haul'],
  rows: (event) =>
    isEventOf(wreckSearched, event)
      ? [{ character: event.data.character, searches: 1, haul: event.data.haul }]
      : [],
});

import { CharacterId, gmAndPlayersOf, view, z } from '@ledger/rules';
import { ACTION_KINDS, encounter } from './state.js';

export const encounterView = view({
  path: 'encounter',
  summary: 'The round, the actions that you have seen in it, and what your characters have used of it',
  shape: z
    .strictObject({
      running: z.boolean(),
      round: z.int().nullable(),
      spent: z.array(z.strictObject({ character: CharacterId, move: z.boolean(), standard: z.boolean() })),
      actions: z
        .array(z.strictObject({ character: CharacterId, action: z.string(), kind: z.enum(ACTION_KINDS) }))
        .describe("This round's actions that you saw, whoever took them; free ones are left out"),
    })
    .meta({ id: 'TrumpEncounter' }),
  show(context) {
    const { round, spent, taken } = encounter.of(context.state);
    const known = [...spent].filter(([character]) => context.sees(gmAndPlayersOf(character)));
    return {
      running: round !== null,
      round,
      spent: known.map(([character, used]) => ({ character, ...used })),
      actions: taken
        .values()
        .filter(({ audience, seq }) => context.sees(audience, seq))
        .map(({ character, action, kind }) => ({ character, action, kind })),
    };
  },
});

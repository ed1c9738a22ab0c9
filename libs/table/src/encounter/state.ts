import { CharacterId, IdMap, slice, type State, view } from '@ledger/rulebook';
import { z } from 'zod';
import { characterOf, sheetAudience } from '../state.js';

export interface Initiative {
  readonly total: number;
  /** The character's `initiative` stat when they rolled, which breaks ties. */
  readonly stat: number;
}

/** A condition that ends by itself, at the start of someone's turn in a later round. */
export interface Timer {
  readonly character: string;
  readonly condition: string;
  readonly round: number;
  readonly turn: string;
}

export interface Encounter {
  /** `null` outside a fight, as is `turn`. */
  readonly round: number | null;
  readonly turn: string | null;
  readonly order: readonly string[];
  readonly initiatives: IdMap<Initiative>;
  readonly timers: IdMap<Timer, 'character'>;
}

export const NO_ENCOUNTER: Encounter = {
  round: null,
  turn: null,
  order: [],
  initiatives: IdMap.empty(),
  timers: IdMap.empty({ character: ({ character }: Timer) => character }),
};

export const encounter = slice<Encounter>('encounter', NO_ENCOUNTER);

export const fightRound = (state: State): number | null => encounter.of(state).round;

export function turnAfter(order: readonly string[], round: number, turn: string) {
  const next = order[order.indexOf(turn) + 1];
  return next === undefined ? { round: round + 1, turn: order[0] ?? turn } : { round, turn: next };
}

export const encounterView = view({
  path: 'encounter',
  summary: 'The fight: its round, its order, and whose turn it is',
  shape: z
    .strictObject({
      active: z.boolean(),
      round: z.int().nullable(),
      turn: CharacterId.nullable(),
      order: z.array(
        z.strictObject({
          character: CharacterId,
          initiative: z.int().optional().describe('Left out for an NPC whose sheet you may not read'),
        }),
      ),
    })
    .meta({ id: 'Encounter' }),
  show(context) {
    const { round, turn, order, initiatives } = encounter.of(context.state);
    return {
      active: round !== null,
      round,
      turn,
      order: order.map((character) => {
        const readable = context.sees(sheetAudience(characterOf(context.state, character)));
        return { character, ...(readable && { initiative: initiatives.get(character)?.total }) };
      }),
    };
  },
});

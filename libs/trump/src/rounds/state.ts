import { type Audience, IdMap, refuse, slice, type State } from '@ledger/rules';
import type { Focus } from '../conflict/state.js';

export const ACTION_KINDS = ['free', 'move', 'standard', 'full-round'] as const;
export type ActionKind = (typeof ACTION_KINDS)[number];

/** An action that took some of the round, with those who saw it. */
interface Taken {
  readonly character: string;
  readonly action: string;
  readonly kind: ActionKind;
  readonly audience: Audience;
  readonly seq: number;
}

/** What a character has used of the round. A full-round action uses both. */
export interface Spent {
  readonly move: boolean;
  readonly standard: boolean;
}

export interface Encounter {
  /** `null` outside an encounter. */
  readonly round: number | null;
  readonly spent: IdMap<Spent>;
  readonly taken: IdMap<Taken>;
  /** The focus that each character has chosen or rolled under this round. */
  readonly focus: IdMap<Focus>;
  /** Last round's, for those whose turn has not come round again. */
  readonly earlierFocus: IdMap<Focus>;
}

export const NO_ENCOUNTER: Encounter = {
  round: null,
  spent: IdMap.empty(),
  taken: IdMap.empty(),
  focus: IdMap.empty(),
  earlierFocus: IdMap.empty(),
};

export const encounter = slice<Encounter>('trump.encounter', NO_ENCOUNTER);

export const inEncounter = (state: State): boolean => encounter.of(state).round !== null;

export function checkInEncounter(state: State): void {
  if (!inEncounter(state)) refuse('no-encounter', 'There is no fight. Begin one with encounter.start.');
}

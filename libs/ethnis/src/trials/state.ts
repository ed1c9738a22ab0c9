import { IdMap, idMapSlice, type Keyed, lookup, type State } from '@ledger/rules';
import type { TieBreak } from '../house-rules.js';
import type { Commitment, Factor } from '../obstacles/factors.js';

export const PENDING_KINDS = ['check', 'save'] as const;

/** A Check or a Save that has no result yet. */
export interface Pending {
  readonly id: string;
  readonly kind: (typeof PENDING_KINDS)[number];
  readonly character: string;
  /** `null` while a Save waits for its card. */
  readonly played: { readonly skill: string; readonly value: number } | null;
  /** Whom a Check is aimed at, or who or what a Save is made against, if that is known. */
  readonly against: string | null;
  /** The other half of a Check against a player character and the Save that it allows. */
  readonly opposes: string | null;
  /** What was tried, or what the players noticed. */
  readonly description: string | null;
  readonly seen: readonly Factor[];
  readonly committed: Commitment | null;
}

export interface Trial {
  readonly id: string;
  readonly name: string | null;
  readonly ties: TieBreak;
  readonly round: number;
  /** The time on the game clock when this Round opened. */
  readonly roundBegan: number;
  /** This Round's Belligerents, hidden ones included. */
  readonly order: readonly string[];
  /** Those who come in at the next Ante. */
  readonly joining: readonly string[];
  /** The `seq` of the sealed event that placed each hidden Belligerent. */
  readonly hidden: Keyed<number>;
  /** This Round's Antes. An Ante stays after its character leaves, so that nobody can rejoin for a second one. */
  readonly antes: Keyed<number>;
  /** Whose turn has begun. It is never a hidden Belligerent, since blocking the others would give them away. */
  readonly acting: string | null;
  readonly acted: readonly string[];
  readonly holding: readonly string[];
  /** Those who Hold and may now act, because another turn has ended since. */
  readonly ready: readonly string[];
  readonly pending: readonly Pending[];
  readonly battlefield: string | null;
  /** Given once the Trial is resolved, which makes this Round the last. */
  readonly outcome: string | null;
}

export type Trials = IdMap<Trial, 'belligerent'>;

export const trials = idMapSlice(
  'ethnis.trials',
  IdMap.empty({ belligerent: ({ order, joining }: Trial) => [...order, ...joining] }),
);

export const isHidden = (trial: Trial, character: string): boolean =>
  lookup(trial.hidden, character) !== undefined;

export const inSight = (trial: Trial, characters: readonly string[]): string[] =>
  characters.filter((character) => !isHidden(trial, character));

export const except = (characters: readonly string[], one: string): string[] =>
  characters.filter((character) => character !== one);

/** The Trial that a character is in or about to join, hidden or not. Nobody is in two. */
export function trialOf(state: State, character: string): Trial | undefined {
  return trials.of(state).where('belligerent', character)[0];
}

export function anteOf(state: State, character: string): number | undefined {
  const trial = trialOf(state, character);
  return trial?.order.includes(character) ? lookup(trial.antes, character) : undefined;
}

export function beginTurn(trial: Trial, character: string): Partial<Trial> {
  return {
    acting: isHidden(trial, character) ? trial.acting : character,
    acted: except(trial.acted, character),
    holding: except(trial.holding, character),
    ready: except(trial.ready, character),
  };
}

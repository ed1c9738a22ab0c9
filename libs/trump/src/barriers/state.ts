import {
  type Audience,
  type Character,
  type CommandContext,
  EVERYONE,
  findHidden,
  GM_ONLY,
  IdMap,
  listed,
  newId,
  refuse,
  sortedById,
  type State,
} from '@ledger/rules';
import { byId } from '../by-id.js';
import { placeKey, type Target } from '../cards/state.js';

export const REFUSALS = ['barred'] as const;

export interface Aid {
  readonly helper: string;
  /** `null` for whoever tries next. */
  readonly breacher: string | null;
  readonly helps: boolean;
  /** The roll of a helper who secretly resists. */
  readonly resistance: number | null;
}

export interface Barrier {
  readonly id: string;
  readonly name: string;
  readonly characters: readonly string[];
  readonly places: readonly string[];
  /** A jam is a barrier that someone must keep up. */
  readonly jammer: string | null;
  readonly maintained: boolean;
  readonly rating: {
    readonly dc: number | null;
    readonly creator: string | null;
    readonly audience: Audience;
    readonly seq: number;
  } | null;
  readonly aid: readonly Aid[];
}

export type Barriers = IdMap<Barrier, 'kind' | 'jammer' | 'character' | 'place' | 'helper'>;

export const barriers = byId('trump.barriers', {
  kind: ({ jammer }: Barrier) => (jammer === null ? 'barrier' : 'jam'),
  jammer: ({ jammer }: Barrier) => jammer,
  character: ({ characters }: Barrier) => characters,
  place: ({ places }: Barrier) => places.map(placeKey),
  helper: ({ aid }: Barrier) => aid.map(({ helper }) => helper),
});

export const standingBarriers = (state: State): Barrier[] => sortedById(barriers.of(state).values());

export const findBarrier = barriers.find;

export const newBarrierId = (
  { state, seq }: CommandContext,
  kind: string,
  wanted: { id?: string; name?: string },
) => newId(kind, wanted, seq, (id) => !!findBarrier(state, id));

/** The characters that a barrier covers, without any hidden NPCs. */
export const coveredOpenly = (state: State, { characters }: Pick<Barrier, 'characters'>): string[] =>
  characters.filter((one) => !findHidden(state, one));

/** A barrier that covers only hidden NPCs is hidden with them, until one of them is revealed. */
export const barrierAudience = (state: State, barrier: Pick<Barrier, 'characters' | 'places'>): Audience =>
  barrier.places.length + coveredOpenly(state, barrier).length > 0 ? EVERYONE : GM_ONLY;

export const refuseNoBarrier = (): never =>
  refuse('no-barrier', 'No such barrier stands: it has dropped, or was never raised.');

/** A barrier that the players know of. */
export function standingBarrier(state: State, id: string): Barrier {
  const barrier = findBarrier(state, id);
  return barrier && barrierAudience(state, barrier) === EVERYONE ? barrier : refuseNoBarrier();
}

export const jamsOf = (state: State, character: string): Barrier[] =>
  sortedById(barriers.of(state).where('jammer', character));

/** A barrier stops calls both to and from those it covers. A jam does not stop its own jammer. */
export function barriersBetween(state: State, caller: string, { subject, place }: Target): Barrier[] {
  const all = barriers.of(state);
  const around =
    subject === null ? all.where('place', placeKey(place ?? '')) : all.where('character', subject);
  const inTheWay = new Set([...all.where('character', caller), ...around]);
  return sortedById([...inTheWay].filter(({ jammer }) => jammer !== caller));
}

/** The most barriers that any one call could meet: those on its caller, plus those on its target. */
function mostInTheWay(state: State): number {
  const all = barriers.of(state);
  if (all.size === 0) return 0;
  const inPlay = all.values().filter((barrier) => barrierAudience(state, barrier) === EVERYONE);
  const thickest = (barrier: Barrier) =>
    Math.max(
      ...coveredOpenly(state, barrier).map((one) => all.countWhere('character', one)),
      ...barrier.places.map((one) => all.countWhere('place', placeKey(one))),
    );
  return Math.min(inPlay.length, 2 * Math.max(0, ...inPlay.map(thickest)));
}

/** A breach emits its roll, two events for each of two costs and its result, and three more for each barrier. */
export function breachEvents(state: State): number {
  const most = mostInTheWay(state);
  return most === 0 ? 0 : 6 + 3 * most;
}

export function checkNoBarrier(state: State, caller: Character, target: Target): void {
  const names = barriersBetween(state, caller.id, target).map(({ name }) => name);
  if (names.length > 0) refuse('barred', `${caller.label} must first breach ${listed(names)}.`);
}

export const aidFor = ({ aid }: Barrier, character: string): Aid[] =>
  aid.filter(({ helper, breacher }) => helper !== character && (breacher ?? character) === character);

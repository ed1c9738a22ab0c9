import { type Keyed, lookup, put, without } from '../keyed.js';
import type { EventType, Listener, Names, RecordedEvent, State } from './event.js';
import { slice } from './slice.js';

/**
 * Declares that an event reveals a secret. After an undo its entry can still be read, so the offer of the undo warns of
 * that, and views can ask `knownOf` what was revealed.
 */
export interface Revelation<D = unknown> {
  readonly defines: 'revelation';
  readonly type: string;
  /** What it lets out, such as "Mara's hand". Nothing, if this one lets out none. */
  text(data: D, names: Names): string | undefined;
  /** What to remember if it is undone. `state` is the one that it would have changed. */
  remember?(data: D, state: State): Known | undefined;
}

/** Some secrets of one subject, such as the cards of one hand. The subject starts with its rule set's name. */
export interface Known {
  readonly subject: string;
  readonly secrets: readonly string[];
}

export function revelation<D>(
  { type }: EventType<D>,
  definition: Pick<Revelation<D>, 'text' | 'remember'>,
): Revelation<D> {
  return { defines: 'revelation', type, ...definition };
}

const known = slice<Keyed<readonly string[]>>('known', {});

/** The secrets of a subject that undone entries let out. It is for views: no rule may ask, since an undo is no play. */
export const knownOf = (state: State, subject: string): readonly string[] =>
  lookup(known.of(state), subject) ?? [];

/** Forgets what is known of a subject once an event has ended its secrets, as discarding ends a hand. */
export function forgetKnownOn<D>(type: EventType<D>, subjectOf: (data: D) => string): Listener {
  return known.on(type, (all, data) => (lookup(all, subjectOf(data)) ? without(all, subjectOf(data)) : all));
}

/** All that an undone event does to the state. */
export function rememberUndone(state: State, revealing: Revelation, { data }: RecordedEvent): State {
  const told = revealing.remember?.(data, state);
  if (!told) return state;
  const secrets = [...new Set([...knownOf(state, told.subject), ...told.secrets])];
  return { ...state, known: put(known.of(state), told.subject, secrets) };
}

import type { z } from 'zod';
import type { Keyed } from '../keyed.js';
import type { Data } from '../shapes.js';
import {
  event,
  type EventDefinition,
  type EventType,
  type RecordedEvent,
  type Listener,
  type State,
} from './event.js';

/** Folds one event into a slice. `state` is for reading other slices; a listener finds the event's own already changed. */
type Evolve<S, D> = (own: S, data: D, event: RecordedEvent<D>, state: State) => S;

/**
 * A named part of the state, with the events that change it. It holds only what rules need now, as plain JSON, since
 * checkpoints store it. A collection that can grow large is an `IdMap`, in a top-level field that `initial` has too.
 */
export interface Slice<S> {
  of(state: State): S;
  event<Shape extends z.ZodType>(
    definition: EventDefinition<Shape> & { readonly evolve: Evolve<S, Data<Shape>> },
  ): EventType<Data<Shape>>;
  /** Another game's event is given by its type, and its data is then as the API describes it. */
  on<D = Keyed<unknown>>(type: EventType<D> | string, evolve: Evolve<S, D>): Listener;
}

export function slice<S>(name: string, initial: S): Slice<S> {
  const of = (state: State) => (state[name] as S | undefined) ?? initial;
  const initialState = { [name]: initial };
  const inState =
    <D>(evolve: Evolve<S, D>) =>
    (state: State, event: RecordedEvent<D>): State => {
      const before = of(state);
      const after = evolve(before, event.data, event, state);
      if (after === before) return state;
      // Every event comes through here, and V8 is slower with the computed key inside the braces.
      const evolved: Record<string, unknown> = { ...state };
      evolved[name] = after;
      return evolved;
    };
  return {
    of,
    event: ({ evolve, ...definition }) => ({ ...event(definition), initialState, evolve: inState(evolve) }),
    on: (followed, evolve) => ({
      defines: 'listener',
      type: typeof followed === 'string' ? followed : followed.type,
      initialState,
      evolve: inState(evolve),
    }),
  };
}

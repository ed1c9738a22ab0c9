import type { z } from 'zod';
import type { Data } from '../shapes.js';
import {
  event,
  type EventDefinition,
  type EventType,
  type Fact,
  type Listener,
  type World,
} from './event.js';

/** Folds one event into a slice. `world` is for reading other slices; a listener finds the event's own already changed. */
type Evolve<State, D> = (state: State, data: D, fact: Fact<D>, world: World) => State;

/**
 * A named part of the world, with the events that change it. Its state is plain JSON, since checkpoints store it,
 * and holds only what rules need now, so that it stays small however long the campaign runs.
 */
export interface Slice<State> {
  of(world: World): State;
  event<Shape extends z.ZodType>(
    definition: EventDefinition<Shape> & { readonly evolve: Evolve<State, Data<Shape>> },
  ): EventType<Data<Shape>>;
  on<D>(type: EventType<D>, evolve: Evolve<State, D>): Listener;
}

export function slice<State>(name: string, initial: State): Slice<State> {
  const of = (world: World) => (world[name] as State | undefined) ?? initial;
  const inWorld =
    <D>(evolve: Evolve<State, D>) =>
    (world: World, fact: Fact<D>): World => {
      const before = of(world);
      const after = evolve(before, fact.data, fact, world);
      if (after === before) return world;
      // Every event comes through here, and V8 is slower with the computed key inside the braces.
      const evolved: Record<string, unknown> = { ...world };
      evolved[name] = after;
      return evolved;
    };
  return {
    of,
    event: ({ evolve, ...definition }) => ({ ...event(definition), evolve: inWorld(evolve) }),
    on: ({ type }, evolve) => ({ part: 'listener', type, evolve: inWorld(evolve) }),
  };
}

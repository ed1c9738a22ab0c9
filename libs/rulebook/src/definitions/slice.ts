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

/** Folds one event into a slice. `world` is the state before it, for reading other slices. */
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
      return after === before ? world : { ...world, [name]: after };
    };
  return {
    of,
    event: ({ evolve, ...definition }) => ({ ...event(definition), evolve: inWorld(evolve) }),
    on: ({ type }, evolve) => ({ part: 'listener', type, evolve: inWorld(evolve) }),
  };
}

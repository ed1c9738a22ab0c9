import type { z } from 'zod';
import type { Audience } from '../audience.js';
import type { Keyed } from '../keyed.js';
import type { Data } from '../shapes.js';

/** The state of a campaign: each slice's plain JSON data, under the slice's name. */
export type World = Readonly<Record<string, unknown>>;

/** Something that happened. Facts are numbered 1, 2, 3… within a campaign. */
export interface Fact<D = unknown> {
  readonly seq: number;
  readonly type: string;
  readonly audience: Audience;
  readonly data: D;
}

/** Today's names, for sentences. An id that names nothing any more stands for itself. */
export interface Names {
  character(id: string): string;
  member(id: string): string;
}

export interface EventType<D = unknown> {
  readonly part: 'event';
  readonly type: string;
  readonly summary: string;
  readonly shape: z.ZodType;
  /** Bookkeeping that a session's recap leaves out. */
  readonly minor?: boolean;
  /** One readable sentence, without a full stop. It may use only the data, as its reader may see nothing else. */
  text(data: D, names: Names): string;
  /** What the event adds to its session's totals. */
  tally?(data: D): Keyed<number>;
  /** Holds outcomes only: it never rolls, and never consults a rule or a setting. */
  evolve?(world: World, fact: Fact<D>): World;
}

export interface EventDefinition<Shape extends z.ZodType> extends Omit<
  EventType<Data<Shape>>,
  'part' | 'shape' | 'evolve'
> {
  readonly shape: Shape;
}

/** Defines an event that changes no state of its own. */
export function event<Shape extends z.ZodType>(definition: EventDefinition<Shape>): EventType<Data<Shape>> {
  return { part: 'event', ...definition };
}

/** One slice following an event of another's. */
export interface Listener {
  readonly part: 'listener';
  readonly type: string;
  evolve(world: World, fact: Fact): World;
}

export function isFactOf<D>(type: EventType<D>, fact: Fact): fact is Fact<D> {
  return fact.type === type.type;
}

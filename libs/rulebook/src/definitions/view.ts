import type { z } from 'zod';
import type { Audience, Viewer } from '../audience.js';
import type { Input, InputClass } from '../input/field.js';
import type { Keyed } from '../keyed.js';
import type { Noun } from '../refusal-codes.js';
import type { Data } from '../shapes.js';
import type { EventType, RecordedEvent, State } from './event.js';
import type { Rules } from './rule-change.js';

/**
 * One viewer, and the state at one position. Build a view from the fields that they may see, and never by blanking
 * others.
 */
export interface ViewContext {
  readonly state: State;
  /** The rules that the next command will be decided under. */
  readonly rules: Rules;
  readonly viewer: Viewer;
  /** By today's rights, also in the past. Given the `seq` of the event that holds the secret, disclosures count too. */
  sees(audience: Audience, seq?: number): boolean;
  /** Whether an event that began as a secret has been disclosed to everyone, as of today. */
  isDisclosed(seq: number): boolean;
  /** The further audiences that an event has been given, as far as the viewer knows. */
  disclosuresOf(seq: number): readonly Audience[];
  /** What each rule set's sheet shows of a character, under the rule set's name. */
  sheetsOf(character: string): Keyed<unknown>;
}

/** One object at one path, under its rule set's name. */
export interface View<Query = object, Shown = unknown> {
  readonly defines: 'view';
  readonly path: string;
  readonly summary: string;
  readonly shape: z.ZodType;
  readonly query?: InputClass<Query & object>;
  show(context: ViewContext, query: Input<Query>): Shown;
}

export function view<Shape extends z.ZodType, Query extends object>(
  definition: Omit<View<Query, Data<Shape>>, 'defines' | 'shape'> & { readonly shape: Shape },
): View<Query, Data<Shape>> {
  return { defines: 'view', ...definition };
}

export interface Item {
  readonly id: string;
}

/** How a thing that has left the state is made again, from the event that ended it and the state just before. */
export interface Ending<T> {
  readonly type: string;
  finish(event: RecordedEvent, before: State): T | undefined;
}

/** The event must hold the thing's id in a top-level field: that is how it is found again. */
export function ending<D, const T>(
  { type }: EventType<D>,
  finish: (data: D, before: State, event: RecordedEvent<D>) => T | undefined,
): Ending<T> {
  return { type, finish: (event, before) => finish(event.data as D, before, event as RecordedEvent<D>) };
}

/** A list at one path, with each item also at `path/{id}`: current things first, then finished ones, newest first. */
export interface Collection<T extends Item = Item, Shown = unknown, Query = object> {
  readonly defines: 'collection';
  readonly path: string;
  /** One of its items, as in "There is no auction…". */
  readonly noun: Noun;
  readonly summary: string;
  readonly shape: z.ZodType;
  readonly endings?: readonly Ending<T>[];
  current(state: State): readonly T[];
  /** One current item. Without it the item is looked for among them all. */
  find?(state: State, id: string): T | undefined;
  /** Nothing, if the viewer may not know of it. For a finished thing `context.state` may be much later than its end. */
  show(item: T, context: ViewContext): Shown | undefined;
  /** Text that the state does not hold: for each such field, the event that has it under that name. It is added if it can be read. */
  textIn?(item: T, context: ViewContext): Keyed<number>;
  /** Its own filters for the list. */
  readonly query?: InputClass<Query & object>;
  /** Whether the list has an item. A collection with this has no `endings`: what has ended may differ from viewer to viewer. */
  lists?(shown: Shown, query: Input<Query> & { readonly only?: Stage | undefined }): boolean;
}

export const STAGES = ['current', 'finished'] as const;
export type Stage = (typeof STAGES)[number];

export function collection<Shape extends z.ZodType, T extends Item, Query extends object = object>(
  definition: Omit<Collection<T, Data<Shape>, Query>, 'defines' | 'shape'> & { readonly shape: Shape },
): Collection<T, Data<Shape>, Query> {
  return { defines: 'collection', ...definition };
}

/** A rule set's key on `/characters/{id}`. */
export interface Sheet<Shown = unknown> {
  readonly defines: 'sheet';
  readonly shape: z.ZodType;
  /** Nothing, if the character has no sheet in this rule set that the viewer may know of. */
  show(character: string, context: ViewContext): Shown | undefined;
}

export function sheet<Shape extends z.ZodType>(
  definition: Omit<Sheet<Data<Shape>>, 'defines' | 'shape'> & { readonly shape: Shape },
): Sheet<Data<Shape>> {
  return { defines: 'sheet', ...definition };
}

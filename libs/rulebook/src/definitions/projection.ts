import type { z } from 'zod';
import type { Data } from '../shapes.js';
import type { RecordedEvent } from './event.js';

/** What everyone knows of an event's entry. Who sent it may be a secret. */
export interface EntryTime {
  readonly at: string;
  readonly session: number | null;
}

/**
 * A list that spans the history, at one path under its rule set's name. A row follows from one event alone, so it is
 * shown to whoever sees that event, and counts for as long as that event does.
 */
export interface ProjectionDefinition<Row = object> {
  readonly defines: 'projection';
  readonly path: string;
  readonly summary: string;
  /** One row. */
  readonly shape: z.ZodObject;
  /** With these fields the list gives totals: rows that agree in all their other fields are added together. */
  readonly sums?: readonly string[];
  /** Called for every event, of any rule set. */
  rows(event: RecordedEvent, entry: EntryTime): readonly Row[];
}

export function projection<Shape extends z.ZodObject>(
  definition: Omit<ProjectionDefinition<Data<Shape>>, 'defines' | 'shape' | 'sums'> & {
    readonly shape: Shape;
    readonly sums?: readonly (keyof Shape['shape'] & string)[];
  },
): ProjectionDefinition<Data<Shape>> {
  return { defines: 'projection', ...definition };
}

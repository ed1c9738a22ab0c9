import { z } from 'zod';
import type { EventType } from './definitions/event.js';
import { isRecord } from './keyed.js';
import { REFERS_TO } from './shapes.js';

/** Adds the character ids in a value to `found`, guided by its shape. */
type Finder = (value: unknown, found: string[]) => void;

function makeFinder(shape: z.core.$ZodType): Finder | undefined {
  const all = (finders: (Finder | undefined)[]): Finder | undefined => {
    const useful = finders.filter((find) => find !== undefined);
    return useful.length > 0 ? (value, found) => useful.forEach((find) => find(value, found)) : undefined;
  };
  if (z.globalRegistry.get(shape)?.[REFERS_TO] === 'characters')
    return (value, found) => typeof value === 'string' && found.push(value);
  if (shape instanceof z.ZodOptional || shape instanceof z.ZodNullable) return makeFinder(shape.unwrap());
  if (shape instanceof z.ZodUnion) return all(shape.options.map(makeFinder));
  if (shape instanceof z.ZodArray) {
    const find = makeFinder(shape.element);
    return find && ((value, found) => Array.isArray(value) && value.forEach((item) => find(item, found)));
  }
  if (!(shape instanceof z.ZodObject)) return undefined;
  return all(
    Object.entries<z.core.$ZodType>(shape.shape).map(([field, inner]): Finder | undefined => {
      const find = makeFinder(inner);
      return find && ((value, found) => isRecord(value) && find(value[field], found));
    }),
  );
}

/** The characters that an event's data names: every field whose shape is a `CharacterId`. */
export function characterFinder({ shape }: EventType): (data: unknown) => string[] {
  const find = makeFinder(shape);
  return (data) => {
    const found: string[] = [];
    find?.(data, found);
    return found;
  };
}

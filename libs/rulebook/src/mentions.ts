import { z } from 'zod';
import type { EventType } from './definitions/event.js';
import { isRecord } from './keyed.js';
import { REFERS_TO } from './shapes.js';

/** Finds the character ids in a value, guided by its shape. */
type Finder = (value: unknown) => string[];

function makeFinder(shape: z.core.$ZodType): Finder | undefined {
  const all = (finders: (Finder | undefined)[]): Finder | undefined => {
    const useful = finders.filter((find) => find !== undefined);
    return useful.length > 0 ? (value) => useful.flatMap((find) => find(value)) : undefined;
  };
  if (z.globalRegistry.get(shape)?.[REFERS_TO] === 'characters')
    return (value) => (typeof value === 'string' ? [value] : []);
  if (shape instanceof z.ZodOptional || shape instanceof z.ZodNullable) return makeFinder(shape.unwrap());
  if (shape instanceof z.ZodUnion) return all(shape.options.map(makeFinder));
  if (shape instanceof z.ZodArray) {
    const find = makeFinder(shape.element);
    return find && ((value) => (Array.isArray(value) ? value.flatMap(find) : []));
  }
  if (!(shape instanceof z.ZodObject)) return undefined;
  return all(
    Object.entries<z.core.$ZodType>(shape.shape).map(([field, inner]): Finder | undefined => {
      const find = makeFinder(inner);
      return find && ((value) => (isRecord(value) ? find(value[field]) : []));
    }),
  );
}

/** The characters that an event's data names: every field whose shape is a `CharacterId`. */
export function characterFinder({ shape }: EventType): Finder {
  return makeFinder(shape) ?? (() => []);
}

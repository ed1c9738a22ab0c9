import { z } from 'zod';

/** Plain data that nothing may change, however deep. */
export type Frozen<T> = T extends readonly (infer Item)[]
  ? readonly Frozen<Item>[]
  : T extends object
    ? { readonly [K in keyof T]: Frozen<T[K]> }
    : T;

/** The data that a shape describes. Events and views are each defined by one shape, which OpenAPI also reads. */
export type Data<Shape extends z.ZodType> = Frozen<z.infer<Shape>>;

/** Marks a field, in a JSON Schema, as the id of a character, a member or an item of a collection. */
export const REFERS_TO = 'x-refers-to';

export const Id = z.string();

/** A field of this shape makes the event show under `?character=`. */
export const CharacterId = z.string().meta({ [REFERS_TO]: 'characters' });

export const Seq = z.int().min(1);

/** Why something was done, in the words of whoever did it. */
export const Reason = z.string().nullable();

export const Modifier = z.strictObject({ reason: z.string(), value: z.int() }).meta({ id: 'Modifier' });
export type Modifier = Data<typeof Modifier>;

export function sumOf(modifiers: readonly { readonly value: number }[]): number {
  return modifiers.reduce((sum, { value }) => sum + value, 0);
}

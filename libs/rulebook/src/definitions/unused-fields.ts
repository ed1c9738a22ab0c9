import { type FieldType, fieldsOf, type InputClass } from '../input/field.js';
import type { Keyed } from '../keyed.js';
import { badField } from '../refusal.js';

/** Says why a field has no use, as the rest of a sentence that starts with its name. Any other field may be missing. */
export type WhyUnused = (input: Keyed<unknown>, field: string) => string | false;

type Conditional = FieldType & { readonly whyUnused?: WhyUnused };

/** A field that the rest of the input may leave no use for, such as the target of a Defend. Forms then hide it. */
export const unusedIf = (type: FieldType, whyUnused: WhyUnused): Conditional => ({ ...type, whyUnused });

export function whyUnused(type: InputClass, input: object, field: string): string | false {
  const fieldType: Conditional | undefined = fieldsOf(type).get(field)?.fieldType;
  return fieldType?.whyUnused?.(input as Keyed<unknown>, field) ?? false;
}

/** Refuses an input that gives a field which has no use. `null` and `false` give nothing. */
export function checkNoUnusedFields(type: InputClass, input: object): void {
  for (const [field, value] of Object.entries(input)) {
    const why = (value ?? false) !== false && whyUnused(type, input, field);
    if (why) badField(field, why);
  }
}

import type { Intent, OfferedCommand } from '@ledger/client';
import { ABOUT_THE_ENTRY } from './layout.js';
import { hasChoices, type Input, type Schema, singleValue } from './schema.js';

/** Asks whether a form that starts with this input can lead anywhere. */
export const startOf = (command: string, input: Input = {}): Intent => ({
  command,
  input,
  partial: true,
  declared: true,
});

/** The paths of the fields inside a field that have choices, such as `steps.target`. */
const innerPaths = (path: string, schema: Schema): string[] =>
  Object.entries(singleValue(schema).properties ?? {}).flatMap(([name, inner]) =>
    hasChoices(singleValue(inner)) ? `${path}.${name}` : innerPaths(`${path}.${name}`, inner),
  );

/**
 * Asks which choices are open for each field of a form. A field is judged beside those above it alone, so that a
 * value further down never keeps the user from changing their mind further up.
 */
export function choicesIn(
  { name: command, schema }: OfferedCommand,
  order: readonly string[],
  input: Input,
): Intent[] {
  return order.flatMap((field, index) => {
    if (ABOUT_THE_ENTRY.includes(field)) return [];
    const below = order.slice(index);
    const above = Object.fromEntries(Object.entries(input).filter(([name]) => !below.includes(name)));
    const choices = [field, ...innerPaths(field, (schema as Schema).properties?.[field] ?? {})];
    return { command, input: above, choices, declared: true };
  });
}

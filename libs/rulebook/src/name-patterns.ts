import { listOf } from './input/compound-types.js';
import type { FieldType } from './input/field.js';

const MAX_PATTERNS = 200;
const MAX_PATTERN_LENGTH = 100;
const PATTERN = /^(?:[a-z][a-z0-9.-]*\*?|\*)$/;

export const namePattern: FieldType = {
  schema: () => ({ type: 'string', minLength: 1, maxLength: MAX_PATTERN_LENGTH }),
  clean: (value) => (typeof value === 'string' ? value.trim().toLowerCase() : value),
  validate: (value) =>
    typeof value === 'string' && value.length <= MAX_PATTERN_LENGTH && PATTERN.test(value)
      ? undefined
      : 'must be a name, or a family such as character.*',
};

/** Names of commands or of events, such as `dice.roll`, and families of them, such as `character.*`. */
export const namePatterns = (min = 0, pattern = namePattern): FieldType =>
  listOf(pattern, { min, max: MAX_PATTERNS });

export function matchesAny(patterns: readonly string[], name: string): boolean {
  return patterns.some((pattern) =>
    pattern.endsWith('*') ? name.startsWith(pattern.slice(0, -1)) : name === pattern,
  );
}

/** The first pattern that matches none of the names, which is most likely misspelt. */
export function unmatchedPattern(patterns: readonly string[], names: readonly string[]): string | undefined {
  return patterns.find((pattern) => !names.some((name) => matchesAny([pattern], name)));
}

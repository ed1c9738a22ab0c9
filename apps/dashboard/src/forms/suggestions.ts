import type { Choices } from './choices.js';

/** Words to offer for a field that takes any. */
export const suggestions = (names: readonly string[]): Choices => ({
  among: [...new Set(names)].map((name) => ({ id: name, name })),
  open: true,
});

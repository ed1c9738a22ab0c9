// Another program's own event is stored as one type of ours, with the program's name for it in its data. A filter keeps
// that name as `custom:clock.ticked`. So it is never taken for a type that a release or a game defines, even later.
import type { RecordedEvent } from './definitions/event.js';
import type { FieldType } from './input/field.js';
import { isRecord } from './keyed.js';
import { matchesAny, namePattern } from './name-patterns.js';

export const CUSTOM_RECORDED = 'custom.recorded';

const PREFIX = 'custom:';
const MAX_LENGTH = 64;
const DOTTED_NAME = /^[a-z][a-z0-9_-]*(?:\.[a-z0-9][a-z0-9_-]*)+$/;

const isDottedName = (text: string) => text.length <= MAX_LENGTH && DOTTED_NAME.test(text);

/** What a program calls an event of its own. */
export const customType: FieldType = {
  schema: () => ({
    type: 'string',
    pattern: DOTTED_NAME.source.replaceAll('a-z', 'A-Za-z'),
    maxLength: MAX_LENGTH,
    examples: ['clock.ticked'],
  }),
  clean: (value) => (typeof value === 'string' ? value.trim().toLowerCase() : value),
  validate: (value) =>
    typeof value === 'string' && isDottedName(value)
      ? undefined
      : `must be words with dots between, such as "clock.ticked": up to ${MAX_LENGTH} Latin letters, digits, hyphens or underscores, starting with a letter`,
};

/** Whether a pattern asks for custom events: by a name, or by the start of one and a `*`. */
export function isCustomPattern(pattern: string): boolean {
  if (!pattern.startsWith(PREFIX)) return false;
  const wanted = pattern.slice(PREFIX.length);
  if (!wanted.endsWith('*')) return isDottedName(wanted);
  const start = wanted.slice(0, -1);
  return ['', 'a', 'a.a'].some((rest) => isDottedName(start + rest));
}

/** A type of event or a family of them, custom ones included. */
export const typePattern: FieldType = {
  ...namePattern,
  validate(value) {
    if (typeof value === 'string' && isDottedName(value)) return undefined;
    if (typeof value !== 'string' || !value.startsWith(PREFIX)) return namePattern.validate(value);
    return isCustomPattern(value)
      ? undefined
      : 'must be "custom:" and a dotted name, or a family such as "custom:clock.*"';
  },
};

interface Defined {
  readonly events: ReadonlyMap<string, unknown>;
  readonly commands: ReadonlyMap<string, unknown>;
  readonly games: readonly { readonly name: string }[];
}

const MOST_MISTYPED = 2;

/** Whether two names differ in no more than one short stretch. */
function isNearlyTheSame(one: string, other: string): boolean {
  let [start, end] = [0, 0];
  const shorter = Math.min(one.length, other.length);
  while (start < shorter && one[start] === other[start]) start++;
  while (start + end < shorter && one.at(-1 - end) === other.at(-1 - end)) end++;
  return Math.max(one.length, other.length) - start - end <= MOST_MISTYPED;
}

/**
 * Reads a bare dotted name as a custom event's. One that starts as a game's do, or is nearly that of an event or a
 * command here, is left as it is, so that a slip such as `dice.roled` is refused and does not just match nothing.
 */
export function readTypePattern(pattern: string, { events, commands, games }: Defined): string {
  const families = ['custom', ...games.map(({ name }) => name)];
  if (!isDottedName(pattern) || families.some((family) => pattern.startsWith(`${family}.`))) return pattern;
  const isOurs = [...events.keys(), ...commands.keys()].some((name) => isNearlyTheSame(pattern, name));
  return isOurs ? pattern : PREFIX + pattern;
}

/** For the error about a type that nothing defines. */
export const CUSTOM_TYPE_HINT = 'If you mean a custom event, write "custom:" and a dotted name';

type Typed = Pick<RecordedEvent, 'type' | 'data'>;

/** The name by which a filter asks for a custom event. Any other event has none. */
export const customPatternOf = ({ type, data }: Typed): string | undefined =>
  type === CUSTOM_RECORDED && isRecord(data) ? PREFIX + String(data.type) : undefined;

/** Whether an event has one of some types. A custom event has two: ours, and its program's. */
export function matchesType(patterns: readonly string[], event: Typed): boolean {
  const custom = customPatternOf(event) ?? '';
  return patterns.some((pattern) => matchesAny([pattern], pattern.startsWith(PREFIX) ? custom : event.type));
}

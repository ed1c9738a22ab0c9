import type { Offer } from '@ledger/client';
import type { Option } from '../components/index.js';
import { labelOf, REAL_DICE } from '../wording.js';
import { problemText } from './problem-text.js';
import { hasChoices, type Input, type Schema, singleValue } from './schema.js';

export type FieldChoices = NonNullable<Offer['choices']>[number];

export interface Options {
  readonly options: readonly Option[];
  /** The options that the rules would refuse now. Any that the viewer may never choose or know of are left out. */
  readonly closed: readonly (Option & { readonly reason: string })[];
  /** The options are only suggestions, and anything else may be typed. */
  readonly open: boolean;
  /** The server has not listed the options yet. */
  readonly loading: boolean;
}

const OPTION_NAMES: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  tableDice: REAL_DICE,
  refills: { 'long-rest-half': 'Long rest, by half' },
};

/** The options of an enum or a boolean. They are in the schema, so they can be shown before the server answers. */
function fixedOptions(field: string, { type, enum: words, optionTitles }: Schema): Option[] | undefined {
  if (type === 'boolean')
    return [true, false].map((answer) => ({ id: String(answer), name: answer ? 'Yes' : 'No' }));
  return words
    ?.map(String)
    .map((id) => ({ id, name: optionTitles?.get(id) ?? OPTION_NAMES[field]?.[id] ?? labelOf(id) }));
}

/**
 * Sorts a field's choices by what the rules said of each. Whatever is in `kept` stays among the options, since a
 * choice that the user made or a sheet holds must not vanish by itself.
 */
export function optionsFor(
  field: string,
  schema: Schema,
  { candidates }: Partial<FieldChoices> = {},
  kept: unknown[] = [],
  form?: Schema,
): Options | undefined {
  const one = singleValue(schema);
  const fixed = fixedOptions(field, one);
  if (!fixed && !hasChoices(one)) return undefined;
  const all =
    fixed ?? candidates?.map(({ value, label }) => ({ id: String(value), name: label ?? String(value) }));
  const problems = new Map(candidates?.map(({ value, problem }) => [String(value), problem]));
  for (const value of kept.flat()) problems.delete(String(value));
  return {
    options: (all ?? []).filter(({ id }) => !problems.get(id)),
    closed: (all ?? []).flatMap((option) => {
      const problem = problems.get(option.id);
      return problem && ![403, 404].includes(problem.status)
        ? { ...option, reason: problemText(problem, form) }
        : [];
    }),
    open: one['x-choices'] === 'open',
    loading: !all,
  };
}

export interface SoleChoice {
  readonly field: string;
  readonly id: string;
}

/**
 * Finds the first required field that is blank and needs no choosing: the rules allow just one of its choices, or it
 * has only one. `current` holds the values that the form edits, which stay among the options.
 */
export function findSoleChoice(
  schema: Schema,
  listed: readonly FieldChoices[],
  { values, current }: { values: Input; current: Input },
): SoleChoice | undefined {
  for (const choices of listed) {
    const { field } = choices;
    const of = schema.properties?.[field];
    if (of?.type !== 'string' || !schema.required?.includes(field) || values[field] !== undefined) continue;
    const { options = [], closed = [], open } = optionsFor(field, of, choices, [current[field]]) ?? {};
    const [only, other] = options.length > 0 ? options : closed;
    if (only && !other && !open) return { field, id: only.id };
  }
  return undefined;
}

import { REFERS_TO } from '@ledger/rulebook';
import type { Chance } from '@test/moves/moves';

const FORMULAS = [
  '1d20',
  '2d6+3',
  '4d6dl1',
  '1d6!',
  '0',
  '-5',
  '1d1-9',
  '100d100',
  '1d6/0',
  '1d6*999999',
  '((1',
];
const ODD_TEXT = [
  ...['', ' ', '__proto__', 'constructor', 'toString', 'hasOwnProperty', 'null', '0', '-1', '1e999', '1.5'],
  ...[
    '\u0000',
    '\ud800',
    '\u202e',
    'İ',
    '🂡',
    "'; --",
    '<b>',
    '%',
    '../x',
    '$&',
    '9'.repeat(30),
    'x'.repeat(1100),
  ],
  ...['0000-01-01T00:00:00Z', '9999-12-31T23:59:59Z', '2026-02-30T00:00Z'],
];
const ODD_NUMBERS = [0, 1, -1, 0.5, 2 ** 31, 2 ** 53 - 1, 2 ** 53, -(2 ** 53), 1e308];

/** Makes values from JSON Schemas, and spoils them. */
export class Fuzzer {
  /** `ids` holds what exists in each collection, so that most references lead somewhere. */
  constructor(
    readonly chance: Chance,
    private readonly ids: Record<string, string[]> = {},
    private readonly head = 100,
  ) {}

  oddText() {
    return this.chance.pick(ODD_TEXT);
  }

  wild(depth = 2) {
    const { pick, int } = this.chance;
    const several = (make) => Array.from({ length: int(0, 3) }, make);
    return pick([
      () => this.oddText(),
      () => pick(ODD_NUMBERS),
      () => pick([null, true, false, [], {}]),
      () => JSON.parse(`${'[{"a":'.repeat(200)}1${'}]'.repeat(200)}`),
      () => several(() => depth > 0 && this.wild(depth - 1)),
      () => Object.fromEntries(several(() => [this.oddText(), depth > 0 && this.wild(depth - 1)])),
    ])();
  }

  /** A value that the schema allows, often at a bound. */
  valid(schema, name = '') {
    const { pick, int, odds } = this.chance;
    if (schema.enum) return pick(schema.enum);
    if (schema.anyOf ?? schema.oneOf) return this.valid(pick(schema.anyOf ?? schema.oneOf), name);
    switch (Array.isArray(schema.type) ? pick(schema.type) : schema.type) {
      case 'boolean':
        return odds(0.5);
      case 'integer':
      case 'number': {
        const { minimum = 0, maximum = 100 } = schema;
        const usual = maximum === Number.MAX_SAFE_INTEGER ? int(0, this.head + 1) : int(0, 6);
        return odds(0.25) ? pick([minimum, maximum]) : Math.min(Math.max(usual, minimum), maximum);
      }
      case 'string':
        return this.text(schema, name);
      case 'array': {
        const { minItems = 0, maxItems = 3 } = schema;
        const length = Math.min(maxItems, odds(0.05) ? 50 : minItems + int(0, 2));
        return Array.from({ length }, () => this.valid(schema.items, name));
      }
      case 'object':
        return this.object(schema);
      default:
        return null;
    }
  }

  /** The value, with one part at any depth removed or replaced. */
  spoil(value, replacement = () => this.wild()) {
    const { pick, odds } = this.chance;
    if (typeof value !== 'object' || value === null || odds(0.05)) return replacement();
    const copy = Array.isArray(value) ? [...value] : { ...value };
    const key = pick(Object.keys(copy)) ?? (Array.isArray(copy) ? 0 : 'extra');
    copy[key] = odds(0.15) ? undefined : this.spoil(copy[key], replacement);
    return copy;
  }

  private text(schema, name: string) {
    const { pick, int, odds } = this.chance;
    const known = this.ids[schema[REFERS_TO]];
    if (known?.length && odds(0.95)) return pick(known);
    if (schema.pattern)
      return pick([`new-${int(1, 9)}`, pick(Object.values(this.ids).flat()) ?? 'x', 'valueOf']);
    if (schema.format === 'date-time') return new Date(int(0, 2 ** 31) * 1000).toISOString();
    if (/formula|damage|dice/i.test(name) || /dice|formula/.test(schema.format)) return pick(FORMULAS);
    return odds(0.05)
      ? '語'.repeat(schema.maxLength ?? 10)
      : pick(['Amber', '__proto__', 'constructor', '=1+1', '黒']);
  }

  private object({ properties = {}, required = [], propertyNames, additionalProperties }) {
    const { int, odds } = this.chance;
    if (propertyNames) {
      const pair = () => [this.valid(propertyNames), this.valid(additionalProperties)];
      return Object.fromEntries(Array.from({ length: int(0, 2) }, pair));
    }
    // Faces for a purpose that is not drawn are refused before any rule runs, so they are given seldom.
    const given = Object.keys(properties).filter(
      (key) => required.includes(key) || odds(key === 'rolled' ? 0.05 : 0.3),
    );
    return Object.fromEntries(given.map((key) => [key, this.valid(properties[key], key)]));
  }
}

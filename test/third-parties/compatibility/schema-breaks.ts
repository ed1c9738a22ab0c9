/** A caller's old input must still be accepted. What a caller reads must still be there, and be what it was. */
export type Flow = 'input' | 'output';

const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems', 'maxProperties'];
const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems', 'minProperties'];
const ANNOTATIONS = ['description', 'title', 'examples', 'deprecated', 'discriminator'];
const STRUCTURE = [
  'type',
  'enum',
  'const',
  'properties',
  'required',
  'items',
  'additionalProperties',
  'propertyNames',
];
/** Formats that only tell a generator how to hold a value, and refuse none that the server took. */
const ROOMY_FORMATS = ['int64', 'binary'];
const UNDERSTOOD = new Set([...UPPER_BOUNDS, ...LOWER_BOUNDS, ...ANNOTATIONS, ...STRUCTURE]);

export function resolve(document, node) {
  if (!node?.$ref) return node;
  const { $ref, ...beside } = node;
  const target = $ref
    .split('/')
    .slice(1)
    .reduce((parent, step) => parent?.[step], document);
  if (!target) throw new Error(`${$ref} leads nowhere.`);
  return { ...resolve(document, target), ...beside };
}

/** A schema as a list of choices that have one type each, however its unions were spelt. */
function choicesOf(document, schema) {
  const { allOf = [], ...own } = resolve(document, schema === true ? {} : schema);
  const { anyOf, oneOf, ...rest } = Object.assign({}, ...allOf.map((part) => resolve(document, part)), own);
  if (anyOf ?? oneOf)
    return (anyOf ?? oneOf).flatMap((member) =>
      choicesOf(document, member).map((one) => ({ ...rest, ...one })),
    );
  return [rest.type].flat().flatMap((type) => {
    // The limits beside `type: ['string', 'null']` are the string's.
    if (type === 'null') return { type };
    const { enum: values = 'const' in rest ? [rest.const] : undefined, ...others } = rest;
    return (
      values?.map((value) => ({ ...others, type, const: value })) ?? { ...rest, type, [TAG]: tagIn(rest) }
    );
  });
}

/** What tells an object from the others of its union, such as an event's `type`. */
const TAG = Symbol('tag');
const tagOf = (choice) => choice[TAG];
const tagIn = ({ properties = {} }) =>
  Object.values(properties).find((field) => field['const'] !== undefined)?.['const'];

const nameOf = (choice) =>
  JSON.stringify('const' in choice ? choice.const : tagOf(choice)) ?? choice.type ?? 'any value';

/** Compares the schemas of a released document with today's. */
export class SchemaBreaks {
  private readonly known = new Map<string, string[]>();

  constructor(
    private readonly released,
    private readonly today,
    private readonly flow: Flow,
  ) {}

  /** A break in a named schema is reported under that name, however many routes use it. */
  between(was, now, place: string): string[] {
    if (
      !was.$ref ||
      was.$ref !== now.$ref ||
      Object.keys({ ...was, ...now }).some((key) => key !== '$ref' && !ANNOTATIONS.includes(key))
    )
      return this.amongChoices(was, now, place);
    if (!this.known.has(was.$ref)) {
      this.known.set(was.$ref, []); // A schema may hold itself.
      this.known.set(was.$ref, this.amongChoices(was, now, was.$ref.split('/').at(-1)));
    }
    return this.known.get(was.$ref);
  }

  private amongChoices(was, now, place: string): string[] {
    const [before, after] = [choicesOf(this.released, was), choicesOf(this.today, now)];
    const lost = before.flatMap((choice) => {
      const inner = before.length > 1 && tagOf(choice) !== undefined ? `${place}<${tagOf(choice)}>` : place;
      const outcomes = after
        .filter((heir) => this.mayStandFor(choice, heir, before.length > 1))
        .map((heir) => [...this.limits(choice, heir, inner), ...this.parts(choice, heir, inner)]);
      return outcomes.sort((a, b) => a.length - b.length)[0] ?? `${place} no longer has ${nameOf(choice)}`;
    });
    if (this.flow === 'input') return lost;
    // Callers are told to expect new enum values and event types, but not a null where there was none.
    const foreseen = ({ type }) =>
      before.some(
        (old) => [type, undefined].includes(old.type) || (old.type === 'number' && type === 'integer'),
      );
    return [
      ...lost,
      ...after.filter((one) => !foreseen(one)).map((one) => `${place} may now be ${nameOf(one)}`),
    ];
  }

  private mayStandFor(was, now, inUnion: boolean): boolean {
    if (was.type === undefined && this.flow === 'output') return true;
    const widened =
      this.flow === 'input' && (now.type === undefined || (was.type === 'integer' && now.type === 'number'));
    if (was.type !== now.type && !widened) return false;
    if ('const' in now) return was.const === now.const;
    return !inUnion || tagOf(now) === undefined || tagOf(was) === tagOf(now);
  }

  private limits(was, now, place: string): string[] {
    const tightened = [
      ...UPPER_BOUNDS.filter((bound) => (now[bound] ?? Infinity) < (was[bound] ?? Infinity)),
      ...LOWER_BOUNDS.filter((bound) => (now[bound] ?? -Infinity) > (was[bound] ?? -Infinity)),
    ];
    // Whether one pattern takes all that another does cannot be told here, so any change of one counts.
    const changed = Object.keys(this.flow === 'input' ? now : was).filter(
      (key) =>
        !UNDERSTOOD.has(key) &&
        !key.startsWith('x-') &&
        !(was[key] === undefined && ROOMY_FORMATS.includes(now[key])) &&
        JSON.stringify(was[key]) !== JSON.stringify(now[key]),
    );
    return [
      ...(this.flow === 'input' ? tightened : []).map((bound) => `${place} has a tighter ${bound}`),
      ...changed.map((keyword) => `${place} has another ${keyword}`),
    ];
  }

  private parts(was, now, place: string): string[] {
    if (now.type === undefined) return [];
    const fields = Object.entries(was.properties ?? {}).flatMap(([name, field]) =>
      now.properties?.[name]
        ? this.between(field, now.properties[name], `${place}.${name}`)
        : `${place}.${name} is gone`,
    );
    const [wasRequired = [], nowRequired = []] = [was.required, now.required];
    const demands =
      this.flow === 'input'
        ? nowRequired
            .filter((name) => !wasRequired.includes(name))
            .map((name) => `${place}.${name} is now required`)
        : wasRequired
            .filter((name) => now.properties?.[name] && !nowRequired.includes(name))
            .map((name) => `${place}.${name} may now be left out`);
    const contents = ['items', 'additionalProperties', 'propertyNames'].flatMap((keyword) => {
      if (was[keyword] === false || (was[keyword] ?? now[keyword]) === undefined) return [];
      if (now[keyword] === false) return `${place} no longer has ${keyword}`;
      return this.between(was[keyword] ?? {}, now[keyword] ?? {}, `${place}[]`);
    });
    return [...fields, ...demands, ...contents];
  }
}

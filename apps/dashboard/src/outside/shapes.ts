import { asInput, type Input, isInput, type Schema } from '../forms/schema.js';
import { wordsOf } from '../wording.js';

/** As much of JSON Schema as showing a view needs. */
export interface Shape extends Omit<Schema, 'anyOf' | 'properties' | 'items' | 'additionalProperties'> {
  readonly $ref?: string;
  readonly $defs?: Readonly<Record<string, Shape>>;
  readonly anyOf?: readonly Shape[];
  readonly oneOf?: readonly Shape[];
  readonly allOf?: readonly Shape[];
  readonly properties?: Readonly<Record<string, Shape>>;
  readonly additionalProperties?: Shape | boolean;
  readonly items?: Shape;
  readonly prefixItems?: readonly Shape[];
  readonly const?: unknown;
  readonly format?: string;
  readonly maximum?: number;
  /** The field beside this one that holds its maximum. */
  readonly 'x-maximum'?: string;
}

/** A higher maximum in a shape is taken for a limit on input, and not for the length of a track. */
const LONGEST_TRACK = 100;

/** The names of a number whose maximum is the `max` beside it, as in hit points. */
const BESIDE_MAX = ['current', 'balance'];

const own = <One>(all: Readonly<Record<string, One>> | undefined, name: string): One | undefined =>
  all && Object.hasOwn(all, name) ? all[name] : undefined;

function hasType({ type }: Shape, value: unknown): boolean {
  if (value === null || Array.isArray(value)) return type === (value ? 'array' : 'null');
  return type === typeof value || (type === 'integer' && Number.isInteger(value));
}

/** A value of a view, with the part of the view's shape that describes it. */
export class Shown {
  readonly shape: Shape;

  constructor(
    readonly value: unknown,
    shape: Shape,
    /** The whole shape, which references start from. */
    private readonly root = shape,
    /** The maximum that a field beside it gives. */
    private readonly limit?: number,
  ) {
    this.shape = this.narrow(shape);
  }

  /** The maximum to show a number against, if it has one. */
  get maximum(): number | undefined {
    const { maximum = Infinity } = this.shape;
    return this.limit ?? (maximum <= LONGEST_TRACK ? maximum : undefined);
  }

  get items(): Shown[] {
    const { prefixItems = [], items = {} } = this.shape;
    const all: readonly unknown[] = Array.isArray(this.value) ? this.value : [];
    return all.map((item, index) => new Shown(item, prefixItems[index] ?? items, this.root));
  }

  /** An object's fields, in the order of its shape. One that is only another's maximum is left out. */
  get fields(): Field[] {
    const value = asInput(this.value);
    const { properties, additionalProperties, propertyNames = {} } = this.shape;
    const others = typeof additionalProperties === 'object' ? additionalProperties : {};
    const names = [...new Set([...Object.keys(properties ?? {}), ...Object.keys(value)])];
    const limits = new Set<string>();
    const fields = names
      .filter((name) => Object.hasOwn(value, name))
      .map((name): Field => {
        const declared = own(properties, name);
        const { shape } = new Shown(value[name], declared ?? others, this.root);
        const beside = shape['x-maximum'] ?? (BESIDE_MAX.includes(name) ? 'max' : '');
        const limit = own(value, beside);
        const isLimited = typeof limit === 'number' && typeof value[name] === 'number';
        if (isLimited) limits.add(beside);
        const shown = new Shown(value[name], shape, this.root, isLimited ? limit : undefined);
        return declared
          ? { name, shown, label: shape.title ?? wordsOf(name) }
          : { name, shown, label: new Shown(name, propertyNames, this.root) };
      });
    return fields.filter(({ name }) => !limits.has(name));
  }

  /** Follows a reference, and takes the variant of a union that the value has. */
  private narrow({ $ref, anyOf, oneOf = anyOf, allOf, ...rest }: Shape): Shape {
    const named = $ref === '#' ? this.root : own(this.root.$defs, $ref?.replace('#/$defs/', '') ?? '');
    const variant = oneOf?.map((one) => this.narrow(one)).find((one) => this.fits(one));
    const parts = [named, ...(allOf ?? [])].map((one) => (one ? this.narrow(one) : {}));
    return [...parts, variant ?? {}, rest].reduce((whole, part) => ({
      ...whole,
      ...part,
      properties: { ...whole.properties, ...part.properties },
    }));
  }

  private fits(shape: Shape): boolean {
    const { value } = this;
    if ('const' in shape) return shape.const === value;
    if (shape.enum) return shape.enum.some((one) => one === value);
    if (!isInput(value) || !hasType(shape, value)) return hasType(shape, value);
    const agrees = ([name, field]: [string, Shape]) => !('const' in field) || field.const === value[name];
    return (
      (shape.required ?? []).every((name) => name in value) &&
      Object.entries(shape.properties ?? {}).every(agrees)
    );
  }
}

export interface Field {
  readonly name: string;
  /** The key of a map is a value too, such as a character's id. */
  readonly label: string | Shown;
  readonly shown: Shown;
}

/** The fields that an item may be called by, the best first. */
export const NAMING = ['label', 'name', 'title'];

export const nameIn = (item: Input): string | undefined =>
  NAMING.map((field) => item[field]).find((name): name is string => typeof name === 'string' && name !== '');

import type { Dialect } from '@ledger/dice';
import { NotEquals, notEquals, ValidateIf, ValidateNested } from 'class-validator';
import type { State } from '../definitions/event.js';
import type { Rules } from '../definitions/rule-change.js';
import { type Constraint, stock, toDecorators } from './constraints.js';

export type JsonSchema = Readonly<Record<string, unknown>>;

export type InputClass<T extends object = object> = new () => T;

/** An input class's fields as the plain, cleaned data that rules receive. */
export type Input<T> = { readonly [K in keyof T]: T[K] };

/** The rules version and the state that a command's input is checked against. */
export interface InputContext {
  readonly rules: Rules;
  readonly state: State;
  /** The dice dialect, if the input chooses one in place of the campaign's. */
  readonly dialect?: Dialect | undefined;
  /** For a value given earlier, the dice dialect that it was given in. */
  readonly typedIn?: Dialect;
}

/** A type of value that a field may hold: how it is tidied, checked and described. */
export interface FieldType {
  /** Built on demand, since nested classes may still be gaining their fields. */
  schema(): JsonSchema;
  /** Turns a value as people type it into its one stored spelling. Anything else passes through to `validate`. */
  clean?(value: unknown): unknown;
  /** Reads a value from a query string. */
  fromText?(text: string): unknown;
  /** What a cleaned value must meet. Use `stock` where one of class-validator's constraints fits. */
  readonly validate: Constraint;
  /**
   * A further check, made when the command is decided. `clean` and `validate` must go on accepting all that any release
   * has stored, so whatever depends on the rules version or on a house rule is checked here.
   */
  validateUnderRules?(value: unknown, context: InputContext): string | undefined;
  /** It holds free text, which is taken for a character if it is the alias of one. */
  readonly mayNameCharacter?: boolean;
  /** The objects that have input classes of their own: the value itself, or its items. The value may be invalid. */
  nested?(value: unknown): readonly Nested[];
  /** The context that those objects are checked in, if the value itself changes it. */
  nestedContext?(value: unknown, context: InputContext): InputContext;
}

export interface Nested {
  readonly path: string;
  readonly type: InputClass;
  readonly value: object;
}

export interface Field {
  readonly fieldType: FieldType;
  readonly about: string;
  readonly required: boolean;
  readonly gmOnly?: boolean;
  /** It holds real dice or cards. */
  readonly entered?: boolean;
  /** The words that people read for it, where its name would not do. */
  readonly title?: string | undefined;
}

/** Marks a field that only the GM may give, in JSON Schema. */
export const GM_FIELD = 'x-gm-only';

/** What is wrong with a required field that was left out. */
export const REQUIRED = 'is required';

/** `ValidateNested` reports any value that is no object, which a field's type may allow. Such errors are dropped. */
export const NOT_NESTED = 'not nested';

const declared = new WeakMap<object, Map<string, Field>>();
const titles = new WeakMap<object, Map<string, string>>();
const inherited = new WeakMap<object, ReadonlyMap<string, Field>>();

function declare(field: Field): PropertyDecorator {
  const { fieldType, required } = field;
  const decorators = [
    ValidateIf((_, value) => required || value !== undefined),
    // `IsDefined` would refuse `null` too, which some types take.
    ...(required ? toDecorators(stock(NotEquals, notEquals, REQUIRED, undefined)) : []),
    ...toDecorators(fieldType.validate),
    ...(fieldType.nested ? [ValidateNested({ message: NOT_NESTED })] : []),
  ];
  return (prototype, name) => {
    const fields = declared.get(prototype) ?? new Map<string, Field>();
    declared.set(prototype, fields.set(String(name), field));
    for (const decorate of decorators) decorate(prototype, name);
  };
}

/** Declares a field that must be given. One declaration applies its class-validator decorators and makes its JSON Schema. */
export function RequiredField(fieldType: FieldType, about: string): PropertyDecorator {
  return declare({ fieldType, about, required: true });
}

/** Declares a field that may be left out. */
export function OptionalField(fieldType: FieldType, about: string): PropertyDecorator {
  return declare({ fieldType, about, required: false });
}

/** Declares an optional field that only the GM may give: players choose what to do, and the GM prices and judges it. */
export function GmField(fieldType: FieldType, about: string): PropertyDecorator {
  return declare({ fieldType, about, required: false, gmOnly: true });
}

/** Declares an optional field for real dice or cards, which is offered only to those whom the table lets enter them. */
export function EnteredField(fieldType: FieldType, about: string): PropertyDecorator {
  return declare({ fieldType, about, required: false, entered: true });
}

/** Gives the field that is declared beside it the words that people read, where its name would not do. */
export function Title(title: string): PropertyDecorator {
  return (prototype, name) => {
    titles.set(prototype, (titles.get(prototype) ?? new Map<string, string>()).set(String(name), title));
  };
}

/** A class's own fields, followed by those it inherits. */
export function fieldsOf(type: InputClass): ReadonlyMap<string, Field> {
  const known = inherited.get(type);
  if (known) return known;
  const fields = new Map<string, Field>();
  for (let link = type.prototype as object | null; link; link = Reflect.getPrototypeOf(link)) {
    for (const [name, field] of declared.get(link) ?? [])
      if (!fields.has(name)) fields.set(name, { ...field, title: titles.get(link)?.get(name) });
  }
  inherited.set(type, fields);
  return fields;
}

export function schemaOf(type: InputClass): JsonSchema {
  const fields = [...fieldsOf(type)];
  const required = fields.filter(([, field]) => field.required).map(([name]) => name);
  return {
    type: 'object',
    properties: Object.fromEntries(
      fields.map(([name, { fieldType, about, title, gmOnly }]) => [
        name,
        {
          ...fieldType.schema(),
          ...(title && { title }),
          description: about,
          ...(gmOnly && { [GM_FIELD]: true }),
        },
      ]),
    ),
    ...(required.length > 0 && { required }),
    additionalProperties: false,
  };
}

export const hasRequiredField = (type: InputClass): boolean =>
  [...fieldsOf(type).values()].some(({ required }) => required);

import { validateSync, type ValidationError, ValidationTypes } from 'class-validator';
import { isRecord, type Keyed } from '../keyed.js';
import { listed } from '../phrases.js';
import { badField, type FieldError, malformed } from '../refusal.js';
import { errorMessage } from './constraints.js';
import { fieldsOf, type Input, type InputClass, type InputContext, NOT_NESTED } from './field.js';

const MAX_ERRORS = 20;
const MAX_QUOTED_NAME = 64;

/** Unknown fields are errors, a field has at most one error, and a class may have no fields. */
const OPTIONS = {
  whitelist: true,
  forbidNonWhitelisted: true,
  stopAtFirstError: true,
  forbidUnknownValues: false,
};

/**
 * Tidies an object's declared fields. A `null` or a blank counts as left out, as forms and other languages send
 * them, unless the field has a use for it. Undeclared fields stay, to be reported.
 */
export function cleanFields(type: InputClass, raw: Keyed<unknown>): object {
  const fields = fieldsOf(type);
  const cleaned = Object.keys(raw).flatMap((name) => {
    const field = fields.get(name);
    const value = field?.fieldType.clean ? field.fieldType.clean(raw[name]) : raw[name];
    const blank = value === null || value === '';
    const leftOut = field && !field.required && blank && field.fieldType.validate(value) !== undefined;
    return value === undefined || leftOut ? [] : [[name, value] as const];
  });
  return Object.fromEntries(cleaned);
}

/** Copies an input into instances of its classes, which is how class-validator finds their decorators. */
function toInstance(type: InputClass, input: object): object {
  const instance = Object.create(type.prototype as object) as Record<string, unknown>;
  for (const [name, value] of Object.entries<unknown>(input as Keyed<unknown>)) {
    const nested = fieldsOf(type).get(name)?.fieldType.nested?.(value) ?? [];
    const convert = (one: unknown) => {
      const inner = nested.find((candidate) => candidate.value === one);
      return inner ? toInstance(inner.type, inner.value) : one;
    };
    // The whitelist overlooks names that every object has, such as `constructor`, unless they are marked.
    const key = name in Object.prototype ? `${name}\0` : name;
    instance[key] = Array.isArray(value) && nested.length > 0 ? value.map(convert) : convert(value);
  }
  return instance;
}

function describeError(error: ValidationError): string {
  if (!error.constraints?.[ValidationTypes.WHITELIST]) return errorMessage(error);
  const names = [...fieldsOf(error.target?.constructor as InputClass).keys()];
  return `is not a field here; ${names.length > 0 ? `the fields are ${listed(names)}` : 'there are none'}`;
}

/** Lists class-validator's tree of errors under paths such as `steps[1].digit`, outermost first. */
function flatten(errors: readonly ValidationError[], parent = ''): FieldError[] {
  const path = ({ target, property }: ValidationError) => {
    const name = property.replace(/\0$/, '').slice(0, MAX_QUOTED_NAME);
    return Array.isArray(target) ? `${parent}[${name}]` : parent ? `${parent}.${name}` : name;
  };
  const own = errors
    .filter((error) => error.constraints && errorMessage(error) !== NOT_NESTED)
    .slice(0, MAX_ERRORS)
    .map((error) => ({ field: path(error), message: describeError(error) }));
  return [...own, ...errors.flatMap((error) => (error.children ? flatten(error.children, path(error)) : []))];
}

function refuseIfAny(errors: readonly FieldError[]): void {
  if (errors.length > 0) throw malformed(errors.slice(0, MAX_ERRORS));
}

/** Cleans and validates a JSON body. */
export function readInput<T extends object>(type: InputClass<T>, body: unknown = {}): Input<T> {
  if (!isRecord(body)) badField('body', 'must be a JSON object');
  const input = cleanFields(type, body);
  refuseIfAny(flatten(validateSync(toInstance(type, input), OPTIONS)));
  return input as Input<T>;
}

/** Cleans and validates a query string, where every value is text and a repeated name makes a list. */
export function readQuery<T extends object>(type: InputClass<T>, query: Keyed<unknown>): Input<T> {
  const values = Object.entries(query).map(([name, value]) => {
    const fieldType = fieldsOf(type).get(name)?.fieldType;
    return [name, fieldType?.fromText && value !== '' ? fieldType.fromText(String(value)) : value];
  });
  return readInput(type, Object.fromEntries(values));
}

function errorsUnderRules(type: InputClass, input: object, context: InputContext, prefix = ''): FieldError[] {
  const errors: FieldError[] = [];
  for (const [name, value] of Object.entries(input)) {
    const fieldType = value === undefined ? undefined : fieldsOf(type).get(name)?.fieldType;
    const message = fieldType?.validateUnderRules?.(value, context);
    if (message !== undefined) errors.push({ field: prefix + name, message });
    const within = fieldType?.nestedContext?.(value, context) ?? context;
    for (const inner of fieldType?.nested?.(value) ?? [])
      errors.push(...errorsUnderRules(inner.type, inner.value, within, `${prefix}${name}${inner.path}.`));
  }
  return errors;
}

/** Makes the checks of a validated input that depend on the rules version or on the campaign. */
export function checkUnderRules(type: InputClass, input: object, context: InputContext): void {
  refuseIfAny(errorsUnderRules(type, input, context));
}

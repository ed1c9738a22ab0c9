import { useContainer, ValidateBy, type ValidationError, type ValidationOptions } from 'class-validator';

// Each decorator has a class of its own, and the default container searches a list of them all for every check.
const validators = new Map<new () => object, object>();
useContainer({
  get: (type: new () => object) => validators.get(type) ?? validators.set(type, new type()).get(type),
});

/** Says what is wrong with a value, as the rest of a sentence that starts with the field's name. */
export interface Constraint {
  (value: unknown): string | undefined;
  /** The class-validator decorators that enforce it on a field. A plain function gets a custom one. */
  readonly decorators?: readonly PropertyDecorator[];
}

/** Options for a decorator. The `$` is escaped, since class-validator would fill in `$value` within a user's text. */
const withMessage = (constraint: Constraint): ValidationOptions => ({
  message: ({ value }) => `$property ${constraint(value)?.replaceAll('$', '$\0') ?? ''}`,
});

/** An error's message, without the field's name that it starts with. */
export function errorMessage({ property, constraints = {} }: ValidationError): string {
  const [message = ''] = Object.values(constraints);
  const rest = message.startsWith(`${property} `) ? message.slice(property.length + 1) : message;
  return rest.replaceAll('$\0', '$');
}

export function toDecorators(constraint: Constraint): readonly PropertyDecorator[] {
  const validator = { validate: (value: unknown) => constraint(value) === undefined };
  return constraint.decorators ?? [ValidateBy({ name: 'custom', validator }, withMessage(constraint))];
}

/**
 * One of class-validator's own constraints, with our message. The library gives each as a decorator, for a field, and
 * as a function, for a value that is no field, such as a list's item or a map's key.
 */
export function stock<Args extends unknown[]>(
  decorator: (...args: [...Args, ValidationOptions]) => PropertyDecorator,
  isValid: (value: never, ...args: Args) => boolean,
  message: string | Constraint,
  ...args: Args
): Constraint {
  const constraint = (value: unknown) =>
    isValid(value as never, ...args) ? undefined : typeof message === 'string' ? message : message(value);
  return Object.assign(constraint, { decorators: [decorator(...args, withMessage(constraint))] });
}

/** Several constraints, tried in order until one fails. */
export function allOf(...constraints: Constraint[]): Constraint {
  const first = (value: unknown) =>
    constraints.reduce<string | undefined>((message, constraint) => message ?? constraint(value), undefined);
  return Object.assign(first, { decorators: constraints.flatMap(toDecorators) });
}

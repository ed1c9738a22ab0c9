import type { Viewer } from '../audience.js';
import type { FieldType } from '../input/field.js';
import type { Keyed } from '../keyed.js';
import type { Names } from './event.js';
import type { Collection, Item, ViewContext } from './view.js';

/** A viewer who asks what they can do. As in a view, the answer may hold only what `sees` allows. */
export interface ChoiceContext extends ViewContext {
  /** Who would send the command. Unlike `viewer`, it is the member also when their key reads only what is public. */
  readonly sender: Viewer;
  /** A character's name is isolated here, so it is safe to put in a label. */
  readonly names: Names;
}

export interface Choice {
  readonly value: string | number | boolean;
  readonly label?: string | undefined;
}

/**
 * Lists the values that a field may take. `input` has the other fields, which may be missing or malformed. The rules
 * judge each value afterwards, so a list need not repeat their checks.
 */
export type Choices = (context: ChoiceContext, input: Keyed<unknown>, field: string) => readonly Choice[];

/** Marks a field, in JSON Schema, as having choices that are `closed`, or `open` if they are only suggestions. */
export const HAS_CHOICES = 'x-choices';

/** The key of a field's {@link Choices} in its schema. A schema stays whole inside a list or a row, and JSON drops symbols. */
export const CHOICES = Symbol('choices');

const declaring =
  (kind: 'closed' | 'open') =>
  (type: FieldType, choices: Choices): FieldType => ({
    ...type,
    schema: () => ({ ...type.schema(), [HAS_CHOICES]: kind, [CHOICES]: choices }),
  });

/** A field that takes one of some values. */
export const withChoices = declaring('closed');

/** A field that takes any text, of which some is likely. */
export const withSuggestions = declaring('open');

/** Choices that are their own labels. */
export const words = (all: readonly string[]): Choice[] => [...new Set(all)].map((value) => ({ value }));

/** Whether the rest of the input leaves a choice open: it does not give the field, or gives one of these values. */
export const fits = (given: unknown, ...values: readonly unknown[]): boolean =>
  given === undefined || values.includes(given);

/** Works something out once for each request, however many choices are made from it. */
export function perRequest<T>(compute: (context: ChoiceContext) => T): (context: ChoiceContext) => T {
  const results = new WeakMap<ChoiceContext, T>();
  return (context) => {
    if (!results.has(context)) results.set(context, compute(context));
    return results.get(context) as T;
  };
}

/** Gives the current items of a collection, as the viewer is shown them. */
export const shownItems = <T extends Item, Shown>(
  collection: Collection<T, Shown>,
): ((context: ChoiceContext) => Shown[]) =>
  perRequest((context) =>
    collection.current(context.state).flatMap((item) => collection.show(item, context) ?? []),
  );

/** Choices among the items that the viewer is shown of a collection. An item that gets no label is left out. */
export function itemChoices<T extends Item, Shown extends Item>(
  collection: Collection<T, Shown>,
  label: (item: Shown, names: Names, input: Keyed<unknown>) => string | false,
): Choices {
  const shown = shownItems(collection);
  return (context, input) =>
    shown(context).flatMap((item) => {
      const text = label(item, context.names, input);
      return text ? { value: item.id, label: text } : [];
    });
}

/** A command that play is waiting for, with as much of its input as is known. */
export interface AwaitedCommand {
  readonly command: string;
  readonly input: Keyed<string>;
}

export interface Awaited {
  readonly defines: 'awaited';
  list(context: ChoiceContext): readonly AwaitedCommand[];
}

/** Declares what play waits for from a viewer. The rulebook leaves out the commands that the viewer may not send. */
export const awaited = (list: Awaited['list']): Awaited => ({ defines: 'awaited', list });

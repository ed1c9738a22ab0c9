import type { Intent, Offer, OfferedCommand } from '@ledger/client';
import { useRef } from 'preact/hooks';
import { useTable } from '../ledger/index.js';
import { isolate } from '../wording.js';
import { isAboutTheEntry } from './layout.js';
import { type FieldChoices, optionsFor } from './options.js';
import { asInput, asList, hasChoices, type Input, type Schema, singleValue } from './schema.js';
import { askOffers, startOf, TYPING_PAUSE_MS, useOffers } from './use-offers.js';

const without = (input: Input, names: readonly string[]): Input =>
  Object.fromEntries(Object.entries(input).filter(([name]) => !names.includes(name)));

/** The paths of the fields inside a field that have choices, such as `steps.target`. */
const innerPaths = (path: string, schema: Schema): string[] =>
  Object.entries(singleValue(schema).properties ?? {}).flatMap(([name, inner]) =>
    hasChoices(singleValue(inner)) ? `${path}.${name}` : innerPaths(`${path}.${name}`, inner),
  );

/**
 * One question for each field, about which of its choices are open. Each question holds only the values above that
 * field, so that a value further down never keeps the user from changing one further up.
 */
function choicesIn({ name: command, schema }: OfferedCommand, order: string[], input: Input): Intent[] {
  return order.flatMap((field, index) => {
    if (isAboutTheEntry(field, schema)) return [];
    const choices = [field, ...innerPaths(field, (schema as Schema).properties?.[field] ?? {})];
    return { command, input: without(input, order.slice(index)), choices, declared: true };
  });
}

const choicesAmong = (offers: readonly Offer[]) => offers.flatMap(({ choices = [] }) => choices);

const choicesFor = (path: string, offers: readonly Offer[]) =>
  choicesAmong(offers).find(({ field }) => field === path.replace(/\[\d+]/g, ''));

const unusedAmong = (listed: readonly FieldChoices[]) =>
  listed.flatMap(({ field, applies }) => (applies ? [] : [field]));

/** The input to ask about. It has no real dice, since the answer says which dice there are, and no unfilled lists. */
function toQuestion({ properties = {} }: Schema, typed: Input): Input {
  const unchosen = Object.keys(typed).filter(
    (name) => (properties[name]?.minItems ?? 0) > 0 && asList(typed[name]).length === 0,
  );
  return without(typed, ['rolled', ...unchosen]);
}

/** The choices that each field of a form had at a position, beside the values above it. */
export function useChoicesAt(at: number, command: OfferedCommand, order: string[], typed: Input) {
  const { offers } = useOffers(
    choicesIn(command, order, toQuestion(command.schema, typed)),
    TYPING_PAUSE_MS,
    at,
  );
  return (path: string) => choicesFor(path, offers);
}

/** What the rules say to a form as it is filled in. `order` lists its fields from the top. */
export function useFormOffers(command: OfferedCommand, order: string[], typed: Input) {
  const table = useTable();
  const input = toQuestion(command.schema, typed);
  const forFields = choicesIn(command, order, input);
  const fields = useOffers(forFields, TYPING_PAUSE_MS);
  // If the server stops answering, the pickers keep what they had.
  const answered = useRef(fields.offers);
  if (fields.offers.length > 0) answered.current = fields.offers;
  const unused = unusedAmong(choicesAmong(fields.offers));
  const whole = useOffers([startOf(command.name, without(input, unused))], TYPING_PAUSE_MS);
  const [offer] = whole.offers;
  const isBarred = (name: string) => Boolean(offer?.fields.length) && !offer?.fields.includes(name);

  return {
    offer,
    pending: fields.pending || whole.pending,
    /** The choices that were listed for the values that are above their fields now. */
    listed: choicesAmong(
      fields.offers.filter(
        (_, index) => JSON.stringify(fields.asked[index]) === JSON.stringify(forFields[index]),
      ),
    ),
    choicesOf: (path: string) => choicesFor(path, answered.current),
    /** Whether a field is the viewer's to give, and has a use beside the others. */
    shows: (name: string) =>
      name === 'rolled' ? Boolean(offer?.dice.length) : !unused.includes(name) && !isBarred(name),

    /** Asks for every field's choices at once, without the pause for typing. There are none if the server fails. */
    askChoices: async (sent: Input) =>
      choicesAmong(await askOffers(table, choicesIn(command, order, toQuestion(command.schema, sent)))),

    /** The input to send, with nothing in it that the form no longer shows, and the offer for just that. */
    settle: async (sent: Input, listed: readonly FieldChoices[]) => {
      const kept = without(
        toQuestion(command.schema, sent),
        listed.length > 0 ? unusedAmong(listed) : unused,
      );
      const [settled] = await askOffers(table, [startOf(command.name, kept)]);
      const dice = (settled ?? offer)?.dice ?? [];
      const rolled = Object.entries(asInput(sent.rolled)).filter(([name]) =>
        dice.some(({ purpose }) => purpose === name),
      );
      return {
        input: rolled.length > 0 ? { ...kept, rolled: Object.fromEntries(rolled) } : kept,
        offer: settled,
      };
    },
  };
}

/** The names of the choices that a form's button has fixed. */
export function useGivenNames({ name: command, schema }: OfferedCommand, given: Input): string[] {
  const { properties = {} } = schema as Schema;
  // A handout's title is no part of its choice's label, so its form has that in the heading.
  const fields = Object.keys(given).filter(
    (field) => typeof given[field] === 'string' && field !== 'handout',
  );
  const { offers } = useOffers(
    fields.map((field) => ({ command, input: without(given, [field]), choices: [field], declared: true })),
  );
  return fields.flatMap((field, index) => {
    const { options } =
      optionsFor(field, properties[field] ?? {}, offers[index]?.choices?.[0], [given[field]]) ?? {};
    return options?.filter(({ id }) => id === given[field]).map(({ name }) => isolate(name)) ?? [];
  });
}

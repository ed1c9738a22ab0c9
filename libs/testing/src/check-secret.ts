import {
  fieldsOf,
  hasRequiredField,
  isOutside,
  type Keyed,
  lookup,
  type Offer,
  type Refusal,
} from '@ledger/rulebook';
import { charactersOf } from '@ledger/table';
import { guessesToTry, type Inputs, inputsToTry } from './inputs-to-try.js';
import { findDifference } from './json.js';
import { OBSERVER, PLAYERS, type RulesTable } from './rules-table.js';
import { describeEntry, playIn } from './table-entry.js';

export interface SecretOptions {
  /** The members who must not be able to tell. By default, all but the GM. */
  readonly from?: readonly string[];
  /** The queries to try, by path, for each view of an outside game that needs one. */
  readonly queries?: Keyed<readonly object[]>;
}

/** JSON would leave out a refusal's message. */
function inWords({ refusal, choices, ...offer }: Offer): object {
  const said = (one?: Refusal) => one && `${one.code}: ${one.message}`;
  return {
    ...offer,
    refusal: said(refusal),
    choices: choices?.map(({ candidates, ...field }) => ({
      ...field,
      candidates: candidates?.map((one) => ({ ...one, refusal: said(one.refusal) })),
    })),
  };
}

async function offersTo(
  member: string,
  table: RulesTable,
  inputs: Inputs,
  guesses: Inputs,
): Promise<Keyed<object>> {
  const offers: Record<string, object> = {};
  for (const [name, tried] of guesses)
    for (const input of tried)
      offers[`the offer of ${name} ${JSON.stringify(input)}`] = inWords(
        await table.offer(member, name, input),
      );
  for (const [name, tried] of inputs) {
    const command = table.rulebook.commands.get(name);
    const choices = command ? [...fieldsOf(command.input).keys()] : [];
    for (const input of tried) {
      const ask = async (asking: object) => inWords(await table.offer(member, name, input, asking));
      offers[`the offer of ${name} ${JSON.stringify(input)}`] = {
        ...(await ask({})),
        'with the choices of its schema': await ask({ choices }),
        'with its declared choices': await ask({ choices, declared: true }),
      };
    }
  }
  return offers;
}

/** The views that `everything` leaves out. */
function queriedBy(member: string, table: RulesTable, queries: Keyed<readonly object[]>): Keyed<unknown> {
  const shown: Record<string, unknown> = {};
  for (const [path, { defines, query, game }] of table.rulebook.views) {
    if (!query) continue;
    const needsQuery = defines === 'view' && hasRequiredField(query);
    const tried = [...(needsQuery ? [] : [{}]), ...(lookup(queries, path) ?? [])];
    if (tried.length === 0 && isOutside(game))
      throw new Error(
        `The view ${path} needs a query. Give some to try, as { queries: { '${path}': [{ … }] } }.`,
      );
    for (const one of tried) shown[`${path} ${JSON.stringify(one)}`] = table.viewOrRefusal(member, path, one);
  }
  return shown;
}

/** The balances in outside games' accounts, which statements and series give. */
function balancesSeenBy(member: string, table: RulesTable): Keyed<unknown> {
  const { rulebook, state } = table;
  const shown: Record<string, unknown> = {};
  for (const [name, account] of rulebook.accounts) {
    for (const { id: character } of isOutside(account.game) ? charactersOf(state) : []) {
      if (!table.sees(member, account.audienceOf(state, character))) continue;
      const keys = account.family?.keysOf(state, character) ?? [undefined];
      shown[`the account ${name} of ${character}`] = keys.map((key) => ({
        key,
        ...account.balancesOf(state, { character, key }),
      }));
    }
  }
  return shown;
}

/** An entry's length is public, and its command shows to whoever sees all its events. */
function entriesSeenBy(member: string, table: RulesTable): object[] {
  return table.entries.map(({ by, command, input, events }) => ({
    'number of events': events.length,
    ...(events.every(({ audience, seq }) => table.sees(member, audience, seq)) && { by, command, input }),
  }));
}

/**
 * Checks that a secret does not show. The two tables have played the same, but for the secret. After each entry, an
 * outsider must get the same from both: events, sentences, stubs, commands, views, sheets, accounts, projections, offers
 * and what is awaited.
 */
export async function checkSecret(
  one: RulesTable,
  other: RulesTable,
  { from = [...PLAYERS, OBSERVER], queries = {} }: SecretOptions = {},
): Promise<void> {
  const inputs = inputsToTry(one, [...playIn(one), ...playIn(other)]);
  const guesses = guessesToTry(one, other, inputs);
  const recordOf = (table: RulesTable, index: number) => {
    const { by, command, input, events } = table.entries[index] ?? {};
    return { by, command, input, events };
  };
  if (from.length === 0) throw new Error('`from` names nobody to keep the secret from.');
  if (one.entries.length !== other.entries.length)
    throw new Error(
      'The secret shows. One table has more entries than the other, and anyone can count them.',
    );
  const first = one.entries.findIndex((_, index) =>
    findDifference(recordOf(one, index), recordOf(other, index)),
  );
  if (first < 0) throw new Error('The two tables have played just the same. Give each another secret.');

  const shownTo = async (member: string, table: RulesTable) => ({
    ...table.everything(member),
    entries: entriesSeenBy(member, table),
    ...balancesSeenBy(member, table),
    ...queriedBy(member, table, queries),
    ...(await offersTo(member, table, inputs, guesses)),
  });
  for (const [index, entry] of [...one.entries.entries()].slice(first)) {
    for (const member of from) {
      const difference = findDifference(
        await shownTo(member, one.after(entry)),
        await shownTo(member, other.after(other.entries[index] ?? entry)),
      );
      if (difference)
        throw new Error(
          `The secret shows. After ${describeEntry(entry)}, ${member} can tell the tables apart: ${difference}.`,
        );
    }
  }
}

import { isDeepStrictEqual } from 'node:util';
import {
  type CommandDescription,
  fieldsOf,
  isOutside,
  type Keyed,
  REFERS_TO,
  type WithGame,
} from '@ledger/rulebook';
import { charactersOf } from '@ledger/table';
import type { RulesTable } from './rules-table.js';
import type { TableEntry } from './table-entry.js';

/** For each command that the secret may bear on, the inputs to ask for an offer with. */
export type Inputs = ReadonlyMap<string, readonly object[]>;

/** An outside game's command, with each character in turn in each field that takes one. */
function namingEach({ state }: RulesTable, command: WithGame<CommandDescription> | undefined): object[] {
  const fields = command && isOutside(command.game) ? [...fieldsOf(command.input)] : [];
  return fields
    .filter(([, { fieldType }]) => fieldType.schema()[REFERS_TO] === 'characters')
    .flatMap(([field]) => charactersOf(state).map(({ id }) => ({ [field]: id })));
}

function distinctUnrolled(inputs: readonly object[]): object[] {
  const texts = new Set(inputs.map((input) => JSON.stringify({ ...input, rolled: undefined })));
  return [...texts].map((json) => JSON.parse(json) as object);
}

export function inputsToTry(table: RulesTable, play: readonly TableEntry[]): Inputs {
  const { rulebook } = table;
  const ofGames = [...rulebook.commands.values()].filter(({ game }) => isOutside(game));
  const commands = new Set([...ofGames.map(({ name }) => name), ...play.map(({ command }) => command)]);
  return new Map(
    [...commands].map((name) => {
      const sent = play.filter(({ command }) => command === name).map(({ input }) => input);
      return [name, distinctUnrolled([{}, ...sent, ...namingEach(table, rulebook.commands.get(name))])];
    }),
  );
}

/** For each entry, the fields of its input that the other table's has otherwise. */
function secretsOf({ entries }: RulesTable, other: RulesTable): [string, unknown][][] {
  return entries
    .map(({ input }, index) => {
      const counterpart: Keyed<unknown> = { ...other.entries[index]?.input };
      return Object.entries(input).filter(([field, value]) => !isDeepStrictEqual(value, counterpart[field]));
    })
    .filter((fields) => fields.length > 0);
}

/**
 * What an outsider might send to probe the secret: each input that was played, for each character, and with each value
 * of the secret in the field of the same name. An offer for a right guess must look like any other.
 */
export function guessesToTry(table: RulesTable, other: RulesTable, played: Inputs): Inputs {
  const secrets = [[], ...secretsOf(table, other), ...secretsOf(other, table)];
  return new Map(
    [...played].flatMap(([name, inputs]) => {
      const command = table.rulebook.commands.get(name);
      if (!command || !isOutside(command.game)) return [];
      const fields = fieldsOf(command.input);
      const guessed = secrets.map((secret) =>
        Object.fromEntries(secret.filter(([field]) => fields.has(field))),
      );
      const guesses = inputs.flatMap((input) =>
        [{}, ...namingEach(table, command)].flatMap((named) =>
          guessed.map((guess) => ({ ...input, ...guess, ...named })),
        ),
      );
      return [[name, distinctUnrolled(guesses)]];
    }),
  );
}

import type { CommandContext } from '../deciding/context.js';
import type { ResolveAlias } from '../input/aliases.js';
import type { Keyed } from '../keyed.js';
import { Id } from '../shapes.js';

// A secret thing gets a random id, and the id that its name suggests becomes its alias. Otherwise a player who asked
// for that id would learn that it is taken.

export const Alias = Id.optional().describe('If its id is made up: the name that commands take in its place');

export interface Named {
  readonly id: string;
  readonly alias?: string | undefined;
}

export const answersTo = ({ id, alias }: Named, name: string): boolean => id === name || alias === name;

export interface ByAlias<T> {
  get(id: string): T | undefined;
  where(index: 'alias', alias: string): T[];
}

/** The thing that has a name as its id, and then those that have it as their alias. */
export const answeringTo = <T>(all: ByAlias<T>, name: string): T[] =>
  [all.get(name), ...all.where('alias', name)].filter((one) => one !== undefined);

export interface AliasContext extends Pick<CommandContext, 'state' | 'sender'> {
  /** Reads a character's alias, for a field that may also name something of the game's. */
  readonly characterId: ResolveAlias;
}

/** How a game's commands read the aliases of its own things. Rules, and the recorded command, see only ids. */
export interface Aliases {
  readonly defines: 'aliases';
  /** The input has characters' ids already. For an offer it may not have been validated. */
  withIds(input: Keyed<unknown>, context: AliasContext): Keyed<unknown>;
}

export const aliasesBy = (withIds: Aliases['withIds']): Aliases => ({ defines: 'aliases', withIds });

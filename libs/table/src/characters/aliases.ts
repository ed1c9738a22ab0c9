import {
  type CommandContext,
  isId,
  type ResolveAlias,
  slugOf,
  type State,
  type Viewer,
} from '@ledger/rulebook';
import { type Character, findAnyCharacter, knowsOfHidden, labelOf, table } from '../state.js';
import { looksOf } from './labels.js';

// An NPC that was made hidden has an opaque id, since whatever holds its id may be shown one day. People name it by an
// alias instead: the GM by the id that its name would have given it, and anyone by the slug of the name that they know.

/**
 * Everyone whom some text may mean, hidden NPCs too: by name, by label, or by the name of their batch. It is for the GM
 * alone.
 */
export function charactersCalled(state: State, typed: string): Character[] {
  const { characters, hidden } = table.of(state);
  const looks = looksOf(typed);
  const isMeant = (npc: Character) =>
    [npc.name, npc.plainName ?? npc.name, npc.label, labelOf(state, npc)].some(
      (name) => looksOf(name) === looks,
    );
  return [
    ...new Set([...characters.where('looks', looks), ...characters.where('label', looks)]),
    ...hidden.values().filter(isMeant),
  ];
}

const splitWords = (text: string) =>
  looksOf(text)
    .split(/[^\p{L}\p{M}]+/u)
    .filter((word) => !/^(|a|an|the|of)$/.test(word));

/** Whether some text has every word of a hidden NPC's name, alias or id, as "the pale king's ray" has of "Pale King". */
export function mentionsHidden(state: State, text: string): boolean {
  const said = new Set(splitWords(text));
  const isSaid = (words: string[]) => words.length > 0 && words.every((word) => said.has(word));
  return table
    .of(state)
    .hidden.values()
    .some(({ id, alias = id, name }) => isSaid(splitWords(name)) || isSaid(splitWords(alias)));
}

export function aliasesFor(state: State, viewer: Viewer): ResolveAlias | undefined {
  const { characters, hidden } = table.of(state);
  const isGm = knowsOfHidden(viewer);
  const known = isGm ? [characters, hidden] : [characters];
  if (!known.some((some) => some.hasAnyIn('alias'))) return undefined;
  return (typed, isFreeText) => {
    const [called, namesake] = isFreeText && isGm ? charactersCalled(state, typed) : [];
    // Any other name is left to the rule, which knows what to make of namesakes.
    if (called && (namesake || !called.hidden)) return typed;
    const wanted = isFreeText && !isId(typed) ? (slugOf(typed) ?? typed) : typed.toLowerCase();
    if (known.some((some) => some.has(typed.toLowerCase()))) return typed;
    const under = (index: 'alias' | 'slug') => known.flatMap((some) => some.where(index, wanted));
    const [meant] = isGm ? under('alias') : [];
    const [only, ...others] = under('slug');
    return (called ?? meant)?.id ?? (only && others.length === 0 ? only.id : typed);
  };
}

/**
 * Whether a new character cannot have an id (or, if it is hidden, an alias). Hidden NPCs do not count against a visible
 * character, since a number on its id would give them away.
 */
export function isTaken(state: State, id: string, forHidden: boolean): boolean {
  const { characters, hidden } = table.of(state);
  if (characters.has(id) || characters.countWhere('slug', id) > 0) return true;
  return (
    forHidden && (hidden.has(id) || [characters, hidden].some((some) => some.countWhere('alias', id) > 0))
  );
}

export function newOpaqueId(context: CommandContext): string {
  return context.opaqueId('npc', (id) => !!findAnyCharacter(context.state, id));
}

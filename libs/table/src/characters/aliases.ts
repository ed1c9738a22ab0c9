import {
  type CommandContext,
  isId,
  looksOf,
  type ResolveAlias,
  slugOf,
  type State,
  type Viewer,
} from '@ledger/rulebook';
import { PARTY } from '../party.js';
import { isStashInUse } from '../resources/stash.js';
import { type Character, findAnyCharacter, knowsOfHidden, labelOf, table } from '../state.js';
import { agreesBeyondSlug } from './labels.js';

// An NPC that is created hidden gets a random id, since events that hold the id may be shown one day. People type an
// alias instead. The GM uses the id that its name would have given it, and anyone may use the slug of the name they
// know.

/** The characters whose name, label or batch name is this text. It includes hidden NPCs, so it is for the GM only. */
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
  const { hidden } = table.of(state);
  return hidden
    .values()
    .some(({ id, alias = id, name }) => isSaid(splitWords(name)) || isSaid(splitWords(alias)));
}

export function aliasesFor(state: State, viewer: Viewer): ResolveAlias | undefined {
  const { characters, hidden } = table.of(state);
  const isGm = knowsOfHidden(viewer);
  const known = isGm ? [characters, hidden] : [characters];
  if (!known.some((some) => some.hasAnyIn('alias') || some.hasAnyIn('slug'))) return undefined;
  return (typed, isFreeText) => {
    if (typed === PARTY) return typed;
    const [called, namesake] = isFreeText && isGm ? charactersCalled(state, typed) : [];
    // A visible character's name, or one that several share, is left for the command to resolve.
    if (called && (namesake || !called.hidden)) return typed;
    const wanted = isFreeText && !isId(typed) ? (slugOf(typed) ?? typed) : typed.toLowerCase();
    if (known.some((some) => some.has(typed.toLowerCase()))) return typed;
    const under = (index: 'alias' | 'slug') =>
      known.flatMap((some) => some.where(index, wanted)).filter(({ name }) => agreesBeyondSlug(typed, name));
    const [meant] = isGm ? under('alias') : [];
    const bySlug = under('slug');
    const own = bySlug.filter(({ player }) => player === viewer.id);
    const [only, ...others] = own.length > 0 ? own : bySlug;
    return (called ?? meant)?.id ?? (only && others.length === 0 ? only.id : typed);
  };
}

/**
 * Whether an id is unavailable to a new character (or an alias, to a hidden one). A visible character ignores hidden
 * NPCs, since numbering its id around them would give them away.
 */
export function isTaken(state: State, id: string, forHidden: boolean): boolean {
  const { characters, hidden } = table.of(state);
  if (id === PARTY && isStashInUse(state)) return true;
  if (characters.has(id) || characters.countWhere('slug', id) > 0) return true;
  return (
    forHidden && (hidden.has(id) || [characters, hidden].some((some) => some.countWhere('alias', id) > 0))
  );
}

export function newOpaqueId(context: CommandContext): string {
  return context.opaqueId('npc', (id) => !!findAnyCharacter(context.state, id));
}

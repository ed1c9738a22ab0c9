import {
  type AliasContext,
  badField,
  type CommandContext,
  listed,
  looksOf,
  MAX_SLUG_LENGTH,
  type Named,
  newId,
  refuse,
  slugOf,
} from '@ledger/rulebook';
import { PARTY } from '../party.js';
import { controls } from '../state.js';
import { asSenderKnows, asTableKnows, hasSeenItCalled } from './knowledge.js';
import { findItem, inventory, isItemId, type Item, originOf } from './state.js';

type Asking = Pick<AliasContext, 'state' | 'sender'>;

/** Those of some items that the sender takes to be in play, each as they know it. */
const inPlay = (context: Asking, items: readonly Item[]) =>
  items.flatMap((item) => {
    const seen = asSenderKnows(context, item);
    return seen?.quantity ? { item, seen } : [];
  });

const calledBy = (context: Asking, typed: string) =>
  inPlay(context, inventory.of(context.state).items.where('alias', typed)).filter(
    ({ item, seen }) => item.alias === typed || slugOf(seen.name) === typed,
  );

const isKnownId = (context: Asking, id: string) => {
  const item = findItem(context.state, id);
  return item !== undefined && asSenderKnows(context, item) !== undefined;
};

/** The id of the item that the sender means. An id that they know is always that item. Among namesakes, their own come first. */
export function itemMeant(context: Asking, typed: string): string {
  if (isKnownId(context, typed)) return typed;
  const called = calledBy(context, typed);
  const own = called.filter(({ seen }) => seen.holder !== PARTY && controls(context, seen.holder));
  const stashed = called.filter(({ seen }) => seen.holder === PARTY);
  const nearest = context.sender.role === 'gm' ? [] : [own, stashed];
  const ids = (nearest.find((found) => found.length > 0) ?? called).map(({ item }) => item.id);
  if (ids.length > 1) badField('item', `could be ${listed(ids.slice(0, 5), 'or')}. Give its id`);
  return ids[0] ?? typed;
}

/** A player's gear cannot pass for something that the GM made only one of. */
export function checkNoImitation(context: CommandContext, name: string, except?: string): void {
  if (context.sender.role === 'gm') return;
  const { state } = context;
  const isImitated = inPlay(context, inventory.of(state).items.where('looks', looksOf(name))).some(
    ({ item }) =>
      item.id !== except && originOf(state, item)?.isUnique && hasSeenItCalled(context, item, name),
  );
  if (isImitated)
    refuse(
      'name-taken',
      `The GM has made just one ${name}. Give yours another name, or ask the GM for a second.`,
    );
}

/** An id for a secret item. One from its name would be found taken by whoever made another in the open. */
export const secretItemId = (context: CommandContext): string =>
  context.opaqueId('item', isItemId(context.state));

/** An id that starts with a character's. No name gives an id with an underscore, so the GM's items never want it. */
export function gearId(
  { state, seq }: CommandContext,
  character: string,
  name: string,
  isTaken?: (id: string) => boolean,
) {
  const taken = (id: string) => isItemId(state)(id) || isTaken?.(id) === true;
  const own = `${character}_${slugOf(name) ?? 'item'}`.slice(0, MAX_SLUG_LENGTH);
  return taken(own) ? newId(own, {}, seq, taken) : own;
}

interface Wanted {
  readonly id?: string | undefined;
  readonly name: string;
  readonly holder: string;
}

/** Only the GM knows every id, so the one that a player asks for becomes an alias. */
export function newItemId(context: CommandContext, { id, name, holder }: Wanted, isSecret: boolean): Named {
  const { state, sender, seq } = context;
  if (sender.role !== 'gm') {
    if (id !== undefined && (isKnownId(context, id) || calledBy(context, id).length > 0))
      refuse('id-taken', `The item id "${id}" is taken. Choose another, or leave it out.`);
    return { id: isSecret ? secretItemId(context) : gearId(context, holder, name), alias: id };
  }
  if (id === undefined && isSecret) return { id: secretItemId(context) };
  const rival = id === undefined ? findItem(state, slugOf(name) ?? '') : undefined;
  if (rival && !asTableKnows(state, rival))
    refuse(
      'id-taken',
      `A secret item has the id "${rival.id}", and a number would betray that. Give this one an id.`,
    );
  return { id: newId('item', { id, name }, seq, isItemId(state)) };
}

import {
  admits,
  type CommandContext,
  EVERYONE,
  sightOf,
  type State,
  THE_PUBLIC,
  type Viewer,
} from '@ledger/rulebook';
import { castOf } from '../state.js';
import { type Appearance, type Item, type Sighting, sightingsOf, type Whereabouts } from './state.js';

// Everyone knows an item by the events about it that they see. So to those who missed a theft it is where it was.

export type Sees = (sighting: Sighting) => boolean;

/** An item as someone takes it to be, or nothing if they have never seen it. */
export function lastSeen(state: State, item: Item, sees: Sees): Whereabouts | undefined {
  let appearance: Appearance | undefined;
  let counted: number | undefined;
  let changes = 0;
  for (const sighting of sightingsOf(state, item.id, item.sightings)) {
    if (!sees(sighting)) continue;
    const { holder, name, description, quantity, change = 0 } = sighting;
    if (name !== undefined) appearance ??= { name, description };
    if (quantity !== undefined) counted ??= Math.max(quantity + changes, 0);
    changes += change;
    if (holder !== undefined && appearance) return { ...appearance, holder, quantity: counted ?? 0 };
  }
  return undefined;
}

function seenBy(state: State, viewer: Viewer): Sees {
  const cast = castOf(state);
  return ({ audience, disclosedTo = [] }) =>
    [audience, ...disclosedTo].some((to) => admits(to, viewer, cast));
}

export const asSenderKnows = ({ state, sender }: Pick<CommandContext, 'state' | 'sender'>, item: Item) =>
  lastSeen(state, item, seenBy(state, sightOf(sender)));

export const asTableKnows = (state: State, item: Item) => lastSeen(state, item, seenBy(state, THE_PUBLIC));

/** As whoever plays a character knows it, whatever else they have been shown. */
export const asCharacterKnows = (state: State, item: Item, character: string) =>
  lastSeen(
    state,
    item,
    ({ audience }) => audience === EVERYONE || !!audience.characters?.includes(character),
  );

/** Whether the table knows that an item is with this holder. What becomes of any other is secret by default. */
export const isInTheOpen = (state: State, item: Item, holder: string): boolean =>
  asTableKnows(state, item)?.holder === holder;

import {
  admits,
  type CommandContext,
  EVERYONE,
  looksOf,
  sightOf,
  type State,
  THE_PUBLIC,
  type Viewer,
} from '@ledger/rulebook';
import { castOf } from '../state.js';
import {
  type Appearance,
  inventory,
  type Item,
  type Sighting,
  sightingAt,
  sightingsOf,
  type Whereabouts,
} from './state.js';

// Everyone knows an item by the events about it that they see. So to those who missed a theft it is where it was.

export type Sees = (sighting: Sighting) => boolean;

/**
 * An item as someone takes it to be, or nothing if they have never seen it. `seesRunsWhole` says that they see all of a
 * run of secret changes or none of it, so that it can be passed in one step.
 */
export function lastSeen(
  state: State,
  item: Item,
  sees: Sees,
  seesRunsWhole = false,
): Whereabouts | undefined {
  let appearance: Appearance | undefined;
  const counts: { readonly holder?: string; readonly quantity: number }[] = [];
  let changes = 0;
  for (let place = item.sightings - 1, sighting; (sighting = sightingAt(state, item.id, place)); place--) {
    const run = seesRunsWhole ? sighting.run : undefined;
    if (run) place -= run.length - 1;
    if (!sees(sighting)) continue;
    const { holder, name, description, describedBy, quantity, found, change = 0 } = sighting;
    if (name !== undefined) appearance ??= { name, description, describedBy };
    if (found) counts.push({ holder: found.holder, quantity: found.quantity + changes });
    if (quantity !== undefined) counts.push({ quantity: quantity + changes });
    changes += run?.change ?? change;
    if (holder === undefined || !appearance) continue;
    const latest = counts.find((count) => (count.holder ?? holder) === holder);
    return { ...appearance, holder, quantity: Math.max(latest?.quantity ?? 0, 0) };
  }
  return undefined;
}

function seenBy(state: State, viewer: Viewer): Sees {
  const [cast, { unsealedAt }] = [castOf(state), inventory.of(state)];
  return ({ seq, audience, disclosedTo = [] }) =>
    seq < unsealedAt || [audience, ...disclosedTo].some((to) => admits(to, viewer, cast));
}

const asRulesKnow = (state: State, item: Item, sees: Sees) =>
  lastSeen(state, item, sees, !item.isDisclosed && inventory.of(state).unsealedAt === 0);

type Asking = Pick<CommandContext, 'state' | 'sender'>;

export const asSenderKnows = ({ state, sender }: Asking, item: Item) =>
  asRulesKnow(state, item, seenBy(state, sightOf(sender)));

export const asTableKnows = (state: State, item: Item) => asRulesKnow(state, item, seenBy(state, THE_PUBLIC));

/** As whoever plays a character knows it, whatever else they have been shown. */
export const asCharacterKnows = (state: State, item: Item, character: string) =>
  asRulesKnow(
    state,
    item,
    ({ audience }) => audience === EVERYONE || !!audience.characters?.includes(character),
  );

/** Whether the sender has ever seen an item go by a name. */
export function hasSeenItCalled({ state, sender }: Asking, item: Item, called: string): boolean {
  const sees = seenBy(state, sightOf(sender));
  return [...sightingsOf(state, item.id, item.sightings)].some(
    (sighting) => sighting.name !== undefined && looksOf(sighting.name) === looksOf(called) && sees(sighting),
  );
}

/** Whether the table knows that an item is with this holder. What becomes of any other is secret by default. */
export function isInTheOpen(state: State, item: Item, holder: string): boolean {
  const known = asTableKnows(state, item);
  return known?.holder === holder && known.quantity > 0;
}

import {
  type Audience,
  campaignUnsealed,
  disclosed,
  EVERYONE,
  IdMap,
  type Keyed,
  looksOf,
  type Named,
  openSession,
  type RecordedEvent,
  slice,
  slugOf,
  type State,
} from '@ledger/rulebook';

/** What anyone who handles an item can see of it. */
export interface Appearance {
  readonly name: string;
  readonly description?: string | undefined;
  /** The player who last changed these. */
  readonly describedBy?: string | undefined;
}

/** An item as it is, or as someone takes it to be. */
export interface Whereabouts extends Appearance {
  readonly holder: string;
  /** 0 once it is used up, destroyed or merged into another. */
  readonly quantity: number;
}

/** One thing, or several alike with one holder. */
export interface Item extends Whereabouts, Named {
  /** The item that it was first part of, which is itself unless it was split off. */
  readonly origin: string;
  /** Every name that it has had, since someone may know it by an old one. */
  readonly names: readonly string[];
  /** How many sightings it has. */
  readonly sightings: number;
  /** Whether any of those was public from the start, whether any was secret, and whether any has been disclosed. */
  readonly seenOpenly?: true;
  readonly seenSecretly?: true;
  readonly isDisclosed?: true;
}

/** What all the parts of one item share. */
export interface Origin {
  readonly notedBy?: string | undefined;
  /** A player noted it down, or it was imported. */
  readonly isGear: boolean;
  /** The GM made just one of it. */
  readonly isUnique: boolean;
  readonly truth?: { readonly text: string; readonly seq: number } | undefined;
  /** What has been told of its truth, oldest first. */
  readonly told: readonly {
    readonly text: string | null;
    readonly seq: number;
    readonly audience: Audience;
  }[];
}

/** What one event shows of an item, to those who see that event. One with a `holder` shows all of it. */
export interface Sighting extends Partial<Whereabouts> {
  readonly item: string;
  readonly place: number;
  readonly seq: number;
  readonly session: number | null;
  readonly audience: Audience;
  readonly disclosedTo?: readonly Audience[];
  /** How many more there are. The sum is not shown, since it would betray what was taken in secret. */
  readonly change?: number;
  /** The secret changes in a row, up to this one, that had its audience: how many they are, and their sum. */
  readonly run?: { readonly length: number; readonly change: number };
  /** How many one holder is found to have. It tells only those who took that holder to have the item. */
  readonly found?: Pick<Whereabouts, 'holder' | 'quantity'>;
  /** Who handed it over, if that is shown. */
  readonly from?: string | undefined;
  /** The item that it was split off from, and how many sightings that had by then. */
  readonly partOf?: readonly [item: string, sightings: number];
}

export interface ItemsState {
  /** One that is gone stays, since someone may not know that yet, and for its provenance. */
  readonly items: IdMap<Item, 'alias' | 'looks' | 'origin' | 'holder'>;
  readonly origins: IdMap<Origin>;
  /** Kept apart from the items, so that a move costs no more for an item that has moved often. */
  readonly sightings: IdMap<Sighting, 'secret'>;
  /** The latest unsealing, which has shown everyone all before it. */
  readonly unsealedAt: number;
}

// Parts come and go all the time, so the indexes drop one that is gone unless someone may not know that.
const mayBeSought = ({ quantity, seenSecretly }: Item) => quantity > 0 || seenSecretly;
const mayBeJoined = ({ quantity, seenOpenly, seenSecretly }: Item) =>
  quantity > 0 || (seenOpenly && seenSecretly);

const unique = (keys: readonly (string | undefined)[]) => [...new Set(keys.flatMap((key) => key ?? []))];

export const inventory = slice<ItemsState>('table.items', {
  items: IdMap.empty({
    alias: (item: Item) => (mayBeSought(item) ? unique([item.alias, ...item.names.map(slugOf)]) : []),
    looks: (item: Item) => (mayBeSought(item) ? unique(item.names.map(looksOf)) : []),
    origin: (item: Item) => (mayBeJoined(item) ? item.origin : undefined),
    holder: ({ holder, quantity }: Item) => (quantity > 0 ? holder : undefined),
  }),
  origins: IdMap.empty(),
  sightings: IdMap.empty({
    secret: ({ seq, audience }: Sighting) => (audience === EVERYONE ? undefined : String(seq)),
  }),
  unsealedAt: 0,
});

export const findItem = (state: State, id: string): Item | undefined => inventory.of(state).items.get(id);

export const isItemId = (state: State) => (id: string) => inventory.of(state).items.has(id);

export const originOf = (state: State, { origin }: Item): Origin | undefined =>
  inventory.of(state).origins.get(origin);

const keyOf = (item: string, place: number) => `${item} ${place}`;

export const sightingAt = (state: State, item: string, place: number): Sighting | undefined =>
  inventory.of(state).sightings.get(keyOf(item, place));

/** An item's first `count` sightings, newest first. */
export function* sightingsOf(state: State, item: string, count: number): Generator<Sighting> {
  for (let place = count - 1; place >= 0; place--) {
    const sighting = sightingAt(state, item, place);
    if (sighting) yield sighting;
  }
}

export type Shown = Omit<Sighting, 'item' | 'place' | 'seq' | 'session' | 'audience' | 'disclosedTo' | 'run'>;

const listsOf = (audience: Audience) =>
  audience === EVERYONE ? audience : JSON.stringify([audience.members, audience.characters]);

/**
 * Where a sighting goes. Public changes in a row take one place, with their sum. Secret ones are kept apart, since one
 * of them may be disclosed alone, and each has the sum of its run so far.
 */
function placed(
  own: ItemsState,
  { id, sightings: place }: Item,
  change: number | undefined,
  audience: Audience,
) {
  if (change === undefined) return { place };
  const last = own.sightings.get(keyOf(id, place - 1));
  const before =
    last?.change !== undefined && listsOf(last.audience) === listsOf(audience) ? last : undefined;
  if (audience === EVERYONE)
    return before ? { place: place - 1, change: change + (before.change ?? 0) } : { place };
  return {
    place,
    run: { length: (before?.run?.length ?? 0) + 1, change: (before?.run?.change ?? 0) + change },
  };
}

/** Changes an item as an event shows it. */
export function sighted(
  own: ItemsState,
  id: string,
  shown: Shown,
  { seq, audience }: RecordedEvent,
  state: State,
): ItemsState {
  const item = own.items.get(id);
  if (!item) return own;
  const {
    holder = item.holder,
    name,
    description,
    describedBy,
    change,
    quantity = item.quantity + (change ?? 0),
  } = shown;
  const sighting = {
    ...shown,
    ...placed(own, item, change, audience),
    item: id,
    seq,
    audience,
    session: openSession(state),
  };
  return {
    ...own,
    items: own.items.change(id, () => ({
      holder,
      quantity,
      ...(name !== undefined && { name, description, describedBy, names: unique([...item.names, name]) }),
      ...(audience === EVERYONE ? { seenOpenly: true } : { seenSecretly: true }),
      sightings: sighting.place + 1,
    })),
    sightings: own.sightings.set(keyOf(id, sighting.place), sighting),
  };
}

/** Adds an item, which its first sighting then describes. */
export function withItem(own: ItemsState, item: Pick<Item, 'id' | 'alias' | 'origin'>): ItemsState {
  const blank = { name: '', holder: '', quantity: 0, names: [], sightings: 0 };
  return { ...own, items: own.items.set(item.id, { ...blank, ...item }) };
}

export function withTruths(own: ItemsState, truths: Keyed<string | null>, seq: number): ItemsState {
  let { origins } = own;
  for (const [id, text] of Object.entries(truths)) {
    const truth = text === null ? undefined : { text, seq };
    origins = origins.change(own.items.get(id)?.origin ?? '', () => ({ truth }));
  }
  return { ...own, origins };
}

// Rules go by what a sender knows of an item, so they must learn of a disclosure and an unsealing too.

export const sightingsDisclosed = inventory.on(disclosed, (own, { events, to }) =>
  events
    .flatMap((seq) => own.sightings.where('secret', String(seq)))
    .reduce(
      (all, { item, place, disclosedTo = [] }) => ({
        ...all,
        items: all.items.change(item, () => ({ isDisclosed: true })),
        sightings: all.sightings.change(keyOf(item, place), () => ({ disclosedTo: [...disclosedTo, to] })),
      }),
      own,
    ),
);

export const sightingsUnsealed = inventory.on(campaignUnsealed, (own, _, { seq }) =>
  own.items.size > 0 ? { ...own, unsealedAt: seq } : own,
);

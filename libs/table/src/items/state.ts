import {
  type Audience,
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
}

/** What all the parts of one item share. */
export interface Origin {
  readonly notedBy?: string | undefined;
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
  readonly key: string;
  readonly seq: number;
  readonly session: number | null;
  readonly audience: Audience;
  readonly disclosedTo?: readonly Audience[];
  /** How many more there are. The sum is not shown, since it would betray what was taken in secret. */
  readonly change?: number;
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
}

export const inventory = slice<ItemsState>('table.items', {
  items: IdMap.empty({
    alias: ({ alias, names }: Item) => [
      ...new Set([alias, ...names.map(slugOf)].flatMap((one) => one ?? [])),
    ],
    looks: ({ names }: Item) => [...new Set(names.map(looksOf))],
    origin: ({ origin }: Item) => origin,
    holder: ({ holder, quantity }: Item) => (quantity > 0 ? holder : undefined),
  }),
  origins: IdMap.empty(),
  sightings: IdMap.empty({
    secret: ({ seq, audience }: Sighting) => (audience === EVERYONE ? undefined : String(seq)),
  }),
});

export const findItem = (state: State, id: string): Item | undefined => inventory.of(state).items.get(id);

export const originOf = (state: State, { origin }: Item): Origin | undefined =>
  inventory.of(state).origins.get(origin);

const keyOf = (item: string, place: number) => `${item} ${place}`;

/** An item's first `count` sightings, newest first. */
export function* sightingsOf(state: State, item: string, count: number): Generator<Sighting> {
  const { sightings } = inventory.of(state);
  for (let place = count - 1; place >= 0; place--) {
    const sighting = sightings.get(keyOf(item, place));
    if (sighting) yield sighting;
  }
}

export type Shown = Omit<Sighting, 'key' | 'seq' | 'session' | 'audience' | 'disclosedTo'>;

const isPublicChange = ({ audience, change }: Pick<Sighting, 'audience' | 'change'>) =>
  audience === EVERYONE && change !== undefined;

/** Changes an item as an event shows it. A run of public changes in quantity takes one sighting. */
export function sighted(
  own: ItemsState,
  id: string,
  shown: Shown,
  { seq, audience }: RecordedEvent,
  state: State,
): ItemsState {
  const item = own.items.get(id);
  if (!item) return own;
  const { holder = item.holder, name, description, change = 0, quantity = item.quantity + change } = shown;
  const sighting = { ...shown, seq, audience, session: openSession(state) };
  const last = own.sightings.get(keyOf(id, item.sightings - 1));
  const joins = last && isPublicChange(last) && isPublicChange(sighting);
  const key = joins ? last.key : keyOf(id, item.sightings);
  return {
    ...own,
    items: own.items.change(id, () => ({
      holder,
      quantity,
      ...(name !== undefined && { name, description, names: [...new Set([...item.names, name])] }),
      sightings: item.sightings + (joins ? 0 : 1),
    })),
    sightings: own.sightings.set(key, {
      ...sighting,
      key,
      ...(joins && { change: change + (last.change ?? 0) }),
    }),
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

/** Rules go by what a sender knows of an item, so they must learn of a disclosure too. */
export const sightingsDisclosed = inventory.on(disclosed, (own, { events, to }) => {
  const sightings = events
    .flatMap((seq) => own.sightings.where('secret', String(seq)))
    .reduce(
      (all, { key }) => all.change(key, ({ disclosedTo = [] }) => ({ disclosedTo: [...disclosedTo, to] })),
      own.sightings,
    );
  return sightings === own.sightings ? own : { ...own, sightings };
});

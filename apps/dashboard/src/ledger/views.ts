import type { Campaign, CampaignClient, Entry } from '@ledger/client';
import { before, isInFeed, readLatestEvents, visibleEvents } from './entries.js';
import { isProblem } from './server.js';

/** How a campaign that is a copy of another came to be. No key carries over into a copy. */
export interface CopyOrigin {
  readonly kind: 'restored' | 'forked';
  readonly at: string;
}

async function readCopyOrigin(api: CampaignClient, { origin }: Campaign): Promise<CopyOrigin | undefined> {
  // A campaign that was created here is no copy, so its events need no search.
  if (origin.kind === 'created') return undefined;
  const [copy] = await readLatestEvents(api, ['campaign.imported', 'campaign.forked'], 1);
  if (!copy) return undefined;
  return { kind: copy.type === 'campaign.imported' ? 'restored' : 'forked', at: copy.at };
}

const FEED_PAGE = 60;

/** The page opens with a screenful of the feed, so as not to wait for the rest on a slow link. */
const FIRST_FEED_PAGE = 15;

type At = { readonly at: number | undefined };

/** Waits for every field of an object at once. */
async function awaitFields<Fields extends Record<string, unknown>>(fields: Fields) {
  const pairs = Object.entries(fields).map(async ([name, value]) => [name, await value] as const);
  return Object.fromEntries(await Promise.all(pairs)) as { [Name in keyof Fields]: Awaited<Fields[Name]> };
}

function unlessNotPlayed(error: unknown): undefined {
  if (isProblem(error) && error.code === 'ruleset-not-played') return undefined;
  throw error;
}

export async function readFeed(api: CampaignClient, { at }: At, after?: number, limit = FEED_PAGE) {
  const query = { at, after, order: 'desc', limit, imported: false } as const;
  const { items, next } = await api.get('/entries', query);
  return { entries: items.filter(isInFeed) as readonly Entry[], hasOlder: next !== null };
}

const only = 'current';
const limit = 1000;

/** How to fetch each view that the page keeps. A view is fetched again only when an entry may have changed it. */
const VIEW_READERS = {
  campaign: (api, at) => api.get('/', at),
  members: (api) => api.all('/members', { limit }),
  origin: async (api) => readCopyOrigin(api, await api.get('/')),
  openForks: (api) => api.all('/forks', { limit, open: true }),
  commands: (api) => api.all('/commands', { limit }),
  outside: (api) => api.ruleSets({ outside: true }),
  awaited: async (api) => (await api.get('/awaited')).awaited,
  characters: (api, at) => api.all('/characters', { ...at, limit }),
  encounter: (api, at) => api.get('/encounter', at),
  feed: (api, at) => readFeed(api, at),
  trump: (api, at) =>
    awaitFields({
      cards: api.all('/trump/cards', { ...at, limit }),
      contacts: api.all('/trump/contacts', { ...at, limit, only }),
      contests: api.all('/trump/contests', { ...at, limit, only }),
      barriers: api.all('/trump/barriers', { ...at, limit }),
      encounter: api.get('/trump/encounter', at),
    }).catch(unlessNotPlayed),
  donnerjack: (api, at) =>
    awaitFields({
      personae: api.all('/donnerjack/personae', { ...at, limit, only }),
      avatars: api.all('/donnerjack/avatars', { ...at, limit, only }),
      proges: api.all('/donnerjack/proges', { ...at, limit, only }),
      auctions: api.all('/donnerjack/auctions', { ...at, limit, only }),
      favors: api.all('/donnerjack/favors', { ...at, limit }),
      tick: api.get('/donnerjack/tick', at),
    }).catch(unlessNotPlayed),
  ethnis: (api, at) =>
    awaitFields({
      decks: api.all('/ethnis/decks', { ...at, limit }),
      trials: api.all('/ethnis/trials', { ...at, limit, only }),
      obstacles: api.all('/ethnis/obstacles', { ...at, limit }),
    }).catch(unlessNotPlayed),
} satisfies Record<string, (api: CampaignClient, at: At) => Promise<unknown>>;

export type ViewName = keyof typeof VIEW_READERS;
export type Views = { readonly [Name in ViewName]: Awaited<ReturnType<(typeof VIEW_READERS)[Name]>> };

/** The games that come with the server, whose views the page keeps. A tab of any other reads its own. */
export const GAMES = ['trump', 'donnerjack', 'ethnis'] as const;

export const isGame = (name: string): name is (typeof GAMES)[number] => GAMES.some((game) => game === name);

/** The views that can be read at a past position. The others are always today’s. */
export const HISTORICAL_VIEWS: ViewName[] = ['campaign', 'characters', 'encounter', 'feed', ...GAMES];
const ALL_VIEWS = Object.keys(VIEW_READERS) as readonly ViewName[];

/** What a server may answer differently once it has been started with other rule sets. */
export const VIEWS_OF_RULES: ViewName[] = ['outside', 'commands', 'campaign', 'characters', 'awaited'];

/** Events that change how older entries read, or who may read them. */
const CHANGES_THE_PAST =
  /^(ledger\.(undone|redone|voided|disclosed|redacted|(input-)?corrected)|character\.(assigned|sheet-opened|kind-changed|renamed)|member\.(revoked|renamed)|campaign\.(configured|archived|unsealed))$/;

/** An entry's types of event, but for a disclosure that only passes on its own. */
const typesIn = (entry: Entry) =>
  visibleEvents(entry)
    .filter(
      (event) => event.type !== 'ledger.disclosed' || event.data.events.some((seq) => seq <= before(entry)),
    )
    .map(({ type }) => type);

export const changesThePast = (entry: Entry): boolean =>
  typesIn(entry).some((type) => CHANGES_THE_PAST.test(type));

function viewsChangedByEvent(type: string): readonly ViewName[] {
  const [subject = ''] = type.split('.');
  if (CHANGES_THE_PAST.test(type)) return ALL_VIEWS.filter((name) => name !== 'outside');
  if (
    ['dice', 'cards', 'note', 'handout', 'item', 'stash'].includes(subject) ||
    /^ledger\.(blank|starred)$/.test(type)
  )
    return [];
  if (subject === 'member') return ['members'];
  if (subject === 'fork') return ['openForks'];
  if (subject === 'session') return ['campaign'];
  if (['hit-points', 'xp', 'resource'].includes(subject)) return ['characters'];
  if (isGame(subject)) return ['characters', 'awaited', subject];
  return ['campaign', 'characters', 'encounter', 'awaited', ...GAMES];
}

/** The views to fetch again after an entry. A sealed event has no type to go by, so it may have changed any game’s. */
export function viewsChangedByEntry(entry: Entry, { campaign }: Views): ViewName[] {
  if (!isInFeed(entry)) return [];
  const types = typesIn(entry);
  const changed = (visibleEvents(entry).length < entry.events.length ? [...types, 'sealed'] : types).flatMap(
    viewsChangedByEvent,
  );
  // An outside game may follow any event, with its sheets and with what it waits for.
  return campaign.rulesets.every(isGame) ? changed : [...changed, 'characters', 'awaited'];
}

export async function readViews(api: CampaignClient, names: readonly ViewName[], at: number | undefined) {
  const reads = names.map((name) => [name, VIEW_READERS[name](api, { at })] as const);
  return (await awaitFields(Object.fromEntries(reads))) as Partial<Views>;
}

/** Every view of a campaign that has just been read, with the start of its feed. */
export async function readFirstViews(api: CampaignClient, campaign: Campaign): Promise<Views> {
  const present = { at: undefined };
  const isLeft = (name: ViewName) =>
    isGame(name) ? campaign.rulesets.includes(name) : !['campaign', 'feed', 'origin'].includes(name);
  const [feed, views, origin] = await Promise.all([
    readFeed(api, present, undefined, FIRST_FEED_PAGE),
    readViews(api, ALL_VIEWS.filter(isLeft), present.at),
    readCopyOrigin(api, campaign),
  ]);
  return { ...views, campaign, feed, origin } as Views;
}

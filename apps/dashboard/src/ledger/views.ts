import type { CampaignClient, Entry } from '@ledger/client';
import { isProblem } from './server.js';
import { openEvents } from './entries.js';

const FEED_PAGE = 60;

type At = { readonly at: number | undefined };

/** Waits for every field of an object at once. */
async function together<Fields extends object>(fields: Fields) {
  const pairs = Object.entries(fields).map(async ([name, value]): Promise<[string, unknown]> => [
    name,
    await value,
  ]);
  return Object.fromEntries(await Promise.all(pairs)) as { [Name in keyof Fields]: Awaited<Fields[Name]> };
}

function unlessNotPlayed(error: unknown): undefined {
  if (isProblem(error) && error.code === 'ruleset-not-played') return undefined;
  throw error;
}

export async function readFeed(api: CampaignClient, { at }: At, after?: number) {
  const { items, next } = await api.get('/entries', { at, after, order: 'desc', limit: FEED_PAGE });
  return { entries: items as readonly Entry[], hasOlder: next !== null };
}

const only = 'current';
const limit = 1000;

/** What the page keeps of the table, in parts that are fetched again only when an entry may have changed them. */
export const PARTS = {
  campaign: (api: CampaignClient, at: At) => api.get('/', at),
  members: (api: CampaignClient) => api.all('/members', { limit }),
  commands: (api: CampaignClient) => api.all('/commands', { limit }),
  characters: (api: CampaignClient, at: At) => api.all('/characters', { ...at, limit }),
  feed: (api: CampaignClient, at: At) => readFeed(api, at),
  trump: (api: CampaignClient, at: At) =>
    together({
      cards: api.all('/trump/cards', { ...at, limit }),
      contacts: api.all('/trump/contacts', { ...at, limit, only }),
      contests: api.all('/trump/contests', { ...at, limit, only }),
      barriers: api.all('/trump/barriers', { ...at, limit }),
      encounter: api.get('/trump/encounter', at),
    }).catch(unlessNotPlayed),
  donnerjack: (api: CampaignClient, at: At) =>
    together({
      personae: api.all('/donnerjack/personae', { ...at, limit, only }),
      avatars: api.all('/donnerjack/avatars', { ...at, limit, only }),
      proges: api.all('/donnerjack/proges', { ...at, limit, only }),
      auctions: api.all('/donnerjack/auctions', { ...at, limit, only }),
      favors: api.all('/donnerjack/favors', { ...at, limit }),
      tick: api.get('/donnerjack/tick', at),
    }).catch(unlessNotPlayed),
  ethnis: (api: CampaignClient, at: At) =>
    together({
      decks: api.all('/ethnis/decks', { ...at, limit }),
      trials: api.all('/ethnis/trials', { ...at, limit, only }),
      obstacles: api.all('/ethnis/obstacles', { ...at, limit }),
    }).catch(unlessNotPlayed),
};

export type Part = keyof typeof PARTS;
export type Views = { readonly [Name in Part]: Awaited<ReturnType<(typeof PARTS)[Name]>> };

export const GAMES = ['trump', 'donnerjack', 'ethnis'] as const;
export type Game = (typeof GAMES)[number];
export type GameViews<Name extends Game> = NonNullable<Views[Name]>;

export const isGame = (name: string): name is Game => GAMES.some((game) => game === name);

/** The parts that differ from one moment to another. */
export const TIMED_PARTS: readonly Part[] = ['campaign', 'characters', 'feed', ...GAMES];
export const ALL_PARTS: readonly Part[] = [...TIMED_PARTS, 'members', 'commands'];

/** After these, older entries read differently, or more of them may be read. */
export const REWRITING =
  /^(ledger\.(undone|redone|disclosed)|character\.(assigned|sheet-opened|renamed)|campaign\.configured)$/;

function partsChangedBy(type: string): readonly Part[] {
  const [subject = ''] = type.split('.');
  if (REWRITING.test(type)) return ALL_PARTS;
  if (['dice', 'cards', 'note'].includes(subject) || type === 'ledger.blank') return [];
  if (subject === 'member') return ['members'];
  if (subject === 'session') return ['campaign'];
  if (['hit-points', 'xp'].includes(subject)) return ['characters'];
  if (isGame(subject)) return ['characters', subject];
  return ['campaign', 'characters', ...GAMES];
}

/** A sealed event could be anything. */
export function partsTouchedBy(entry: Entry): Part[] {
  const types = openEvents(entry).map(({ type }) => type);
  return (types.length < entry.events.length ? [...types, 'sealed'] : types).flatMap(partsChangedBy);
}

export async function readParts(api: CampaignClient, parts: readonly Part[], at: number | undefined) {
  const reads = parts.map((part) => [part, PARTS[part](api, { at })] as const);
  return (await together(Object.fromEntries(reads))) as Partial<Views>;
}

import { tablesOf } from './flat-files.js';
import { sample } from './sweeps.js';
import type { Caller } from './table.js';

const OPAQUE_ID = /(?:npc|item)-[0-9a-f]{8}/g;

/** Hashes, seeds, salts, times, the ids of hidden NPCs and secret items, and the campaign's own id differ between any two campaigns. */
function comparable(fetched: unknown, campaign: string) {
  const opaqueIds = [...new Set(JSON.stringify(fetched).match(OPAQUE_ID))];
  const text = JSON.stringify(fetched)
    .replace(OPAQUE_ID, (id) => `NPC${opaqueIds.indexOf(id)}`)
    .replace(/(campaign-ledger receipt\\n)[\w-]+(\\n\d+\\n)\w+\\n\\n— \S+ [\w+/=]+/g, '$1CAMPAIGN$2SIGNED')
    .replace(/\b[0-9a-f]{32,64}\b/g, 'HEX')
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, 'TIME')
    .replace(/ · \d+ \w+ \d{4}[^*]*\*/g, ' · DATE*')
    .replace(
      new RegExp(
        `("(?:id|campaign)\\\\*":\\\\*"|""id"":""|\\\\"\\\\"id\\\\"\\\\":\\\\"\\\\")${campaign}\\b`,
        'g',
      ),
      '$1CAMPAIGN',
    );
  return JSON.parse(text);
}

/** The offer for every command, with each field's choices: those that its schema allows, and those that it declares. */
async function offersTo(caller: Caller, characters: { id: string; player: string | null }[], you: string) {
  const own = characters.filter(({ player }) => player === you).map(({ id }) => ({ character: id }));
  const everyone = sample(characters.toReversed()).map(({ id }) => ({ character: id }));
  const intents = (await caller.all('/commands?limit=1000')).flatMap(({ name, schema: { properties } }) => {
    const choices = Object.keys(properties).filter((field) =>
      /"(enum|x-refers-to|x-choices)"/.test(JSON.stringify(properties[field])),
    );
    // Declared choices are read from the sheet of whichever character the input names, so each is named in turn.
    const readsSheet = properties.character && JSON.stringify(properties).includes('"x-choices"');
    return [
      ...(properties.character && own.length > 0 ? own : [{}]).map((input) => ({ input, declared: false })),
      ...[{}, ...(readsSheet ? everyone : [])].map((input) => ({ input, declared: true })),
    ].map((asking) => ({ command: name, choices, ...asking }));
  });
  const offers = [];
  // In small batches, so that the limit on a request's work leaves little unchecked.
  while (intents.length > 0)
    offers.push(...(await caller.ok('POST', '/offers', { intents: intents.splice(0, 10) })).offers);
  return offers;
}

const SEARCHES = [
  ...['/events', '/entries'].flatMap((list) =>
    ['q=rolls', 'q=notes', 'q=s', 'by=gm', 'by=ana'].map((query) => `${list}?${query}`),
  ),
  '/entries?command=*',
  '/entries?streamed=true',
  '/entries?undone=true',
  '/entries?starred=true',
  '/entries?starred=false',
  '/moments?secrets=true',
  '/moments?secrets=true&only=starred',
];
const SERIES = ['hit-points', 'xp', 'resource:gold', 'donnerjack.hoard', 'ethnis.plot'].flatMap((of) =>
  ['entry', 'session'].map((per) => `/series?of=${of}&per=${per}`),
);

/** A list in small pages, each with its `next`, since where a page ends could betray what was left out of it. */
async function pagesOf(caller: Caller, path: string) {
  const pages = [];
  for (let cursor = ''; ;) {
    const { body } = await caller.request('GET', `${path}&limit=20${cursor}`);
    pages.push(body);
    if (!body.next) return pages;
    cursor = `&after=${body.next}`;
  }
}

/**
 * One part of `everythingFetchedBy`, at a small part of its cost. It is enough to show that an insider can tell two
 * campaigns apart, and never that an outsider cannot.
 */
export const entriesFetchedBy = async (caller: Caller) =>
  comparable(await caller.all('/entries'), caller.campaign);

/**
 * All that a member can fetch, by every GET route that the OpenAPI document lists: now and at every past entry, with
 * diffs, the export, CSV, the tables, the streams and the offers. Play two campaigns that differ only in a secret, with the same name and any
 * public dice entered by hand, and this must be equal for whoever is outside the secret. `extra` adds paths, such as
 * views that need a query, or items that the member should not find.
 */
export async function everythingFetchedBy(caller: Caller, extra: string[] = []) {
  const prefix = '/v1/campaigns/{campaign}';
  const { paths } = await caller.get('/openapi.json');
  const routes = Object.entries(paths)
    .filter(
      ([path, { get }]) =>
        path.startsWith(prefix) && get && !get.parameters.some((p) => p.in === 'query' && p.required),
    )
    .map(([path]) => path.slice(prefix.length));
  const fixed = routes.filter(
    (path) => !path.includes('{') && !['/stream', '/commands', '/tables.sqlite'].includes(path),
  );
  const grow = ['/entries', '/events', '/export', '/verification'];

  const fetched = {};
  const fetchInto = async (path) => {
    const { status, body } = await caller.request('GET', path);
    fetched[path] = { status, body };
    return body;
  };
  const entries = await caller.all('/entries');
  const head = entries.at(-1).seq;
  for (const path of fixed) {
    const body = await fetchInto(path);
    if (!body.items) continue;
    const items = (fetched[path] = await caller.all(path));
    const below = routes.filter((route) => route.startsWith(`${path}/{`) && path !== '/entries');
    for (const route of below) {
      for (const item of items) {
        const itemPath = route.replace(/{\w+}/, item.id ?? item.character ?? item.number);
        if (route.endsWith('/replay'))
          for (const replay of [`${itemPath}?speed=1000000`, `${itemPath}?speed=1000000&only=starred`])
            fetched[replay] = await caller.streamed(replay);
        else if (route.endsWith('/statement'))
          for (const account of ['hit-points', 'xp']) await fetchInto(`${itemPath}?of=${account}`);
        else await fetchInto(route.includes('/recap') ? `${itemPath}?secrets=true` : itemPath);
      }
    }
  }
  const views = fixed.filter((path) => !grow.includes(path) && fetched[path].status !== 404);
  for (const [index, { seq }] of entries.entries()) {
    const diff = `/diff?from=${entries[index - 1]?.seq ?? 0}&to=${seq}`;
    await Promise.all([...views.map((path) => `${path}?at=${seq}`), diff].map(fetchInto));
  }
  for (const { id } of fetched['/characters']) await fetchInto(`/diff?from=0&after=characters:${id}`);
  for (const path of [...SEARCHES, ...SERIES]) fetched[path] = await pagesOf(caller, path);
  const ofTheServer = ['/v1/backups', '/v1/addresses', '/v1/rulesets?outside=true'];
  const takesFormat = (path) => paths[prefix + path].get.parameters.some(({ name }) => name === 'format');
  const ofEachCharacter = fetched['/characters'].flatMap(({ id }) => [
    `/characters/${id}/statement?format=csv`,
    `/events?character=${id}&format=csv`,
  ]);
  const asCsv = [...fixed.filter(takesFormat).map((path) => `${path}?format=csv`), ...ofEachCharacter];
  for (const path of [...asCsv, '/events?order=desc&format=csv', ...ofTheServer, ...extra])
    await fetchInto(path);
  for (const at of [entries[entries.length >> 1].seq, head])
    fetched[`/tables.sqlite?at=${at}`] = await tablesOf(caller, `?at=${at}`);
  fetched['/stream'] = await caller.streamed('/stream?after=0', head);
  fetched['/offers'] = await offersTo(caller, fetched['/characters'], fetched[''].body.you.id);
  return comparable(fetched, caller.campaign);
}

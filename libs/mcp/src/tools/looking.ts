import type { Entry, ListedEvent } from '@ledger/client';
import { z } from 'zod';
import { compactEntry, whoSees, withoutEntropy } from '../compact.js';
import { ToolRefusal } from '../failures.js';
import { resolveNames } from '../names.js';
import { type Reading, readView } from '../pages.js';
import { buildQuery, parsePath } from '../queries.js';
import { type Context, READS, tool } from '../tool.js';

const Path = z.string().max(2000);

export const views = tool({
  name: 'views',
  description:
    "Lists the paths that look can read: sheets, items, fights, history, statistics and each game's own. With a path, gives the fields of its query.",
  input: z.strictObject({ path: Path.optional() }),
  annotations: READS,
  async run({ path }, { campaign, views, signal }) {
    if (path !== undefined) return { data: await views.find(parsePath(path).path, signal) };
    const { rulesets } = await campaign.get('/', {}, { signal });
    const unplayed = (await campaign.ruleSets({ signal }))
      .filter(({ name, readModel }) => !readModel && !rulesets.some((played) => played === name))
      .map(({ name }) => `/${name}/`);
    const listed = (await views.list(signal)).filter(
      (view) => !unplayed.some((game) => view.path.startsWith(game)),
    );
    return { data: { views: listed.map((view) => `${view.path}: ${view.summary}`) } };
  },
});

const withoutHash: Reading['show'] = (view) => ({
  ...view,
  head: { ...(view.head as object), hash: undefined },
});

/** How the views that hold proofs are shown without them. */
const COMPACT: Readonly<Record<string, Reading['show']>> = {
  '/': withoutHash,
  '/verification': withoutHash,
  '/events': ({ items }) => ({
    items: (items as ListedEvent[]).map((event) => ({
      ...event,
      data: withoutEntropy(event.data),
      audience: undefined,
      seenBy: whoSees(event),
    })),
  }),
  '/entries': ({ items }) => ({
    items: (items as Entry[]).filter(({ padding }) => !padding).map(compactEntry),
  }),
  '/entries/{seq}': (entry) => compactEntry(entry as Entry),
};

const UNMARKED =
  'This view does not mark its secrets, and may hold what the others at the table do not know.';

/** A view shows all that the key may see, and only events say who else may. */
async function warnOfSecrets({ campaign, signal }: Context): Promise<string | undefined> {
  const { role, reads } = (await campaign.get('/', {}, { signal })).you;
  if (role === 'observer' || reads === 'public') return undefined;
  return role === 'gm'
    ? `${UNMARKED} To see what one of them knows, put their id in the query's as.`
    : UNMARKED;
}

export const look = tool({
  name: 'look',
  description:
    'Reads one view of the campaign, such as characters, characters/corwin, encounter, or entries?order=desc for the latest play. ' +
    "at, in the query, shows the past: give an entry's number.",
  input: z.strictObject({
    path: Path.describe('One from views, with any {id} filled in'),
    query: z.looseObject({}).optional().describe('Such as {"at": 42} or {"limit": 5}'),
    proofs: z.boolean().optional().describe('Keep hashes, salts and digests'),
  }),
  annotations: READS,
  async run(input, context) {
    const { campaign, views, signal } = context;
    const { path, fields } = parsePath(input.path);
    const view = await views.find(path, signal);
    const query = await resolveNames(
      buildQuery(view, [...fields, ...Object.entries(input.query ?? {})]),
      context,
    );
    const compact = input.proofs ? undefined : COMPACT[view.path];
    const show: Reading['show'] = compact ?? ((whole) => whole);
    const isMarked = compact && /^\/(entries|events)/.test(view.path);
    const note = isMarked ? undefined : await warnOfSecrets(context);
    return readView(campaign, { path, query, show, note }, signal);
  },
});

export const more = tool({
  name: 'more',
  description: 'Reads on from an answer that says there is more.',
  input: z.strictObject({ cursor: z.string() }),
  annotations: READS,
  run({ cursor }, { cursors, signal }) {
    const readOn = cursors.get(cursor);
    if (readOn) return readOn(signal);
    throw new ToolRefusal(
      'unknown-cursor',
      'This cursor is unknown or too old. Read it again from the start.',
    );
  },
});

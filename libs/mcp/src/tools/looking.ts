import type { Entry } from '@ledger/client';
import { z } from 'zod';
import { compactEntry, withoutProofs } from '../compact.js';
import { ToolRefusal } from '../failures.js';
import { PAGE_SIZE, type Reading, readView } from '../pages.js';
import { READS, tool } from '../tool.js';
import { parsePath } from '../views.js';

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

/** How each view is made compact, where leaving out its proofs is not enough. */
const COMPACT: Readonly<Record<string, Reading['show']>> = {
  '/entries': ({ items }) => ({
    items: (items as Entry[]).filter(({ padding }) => !padding).map(compactEntry),
  }),
  '/entries/{seq}': (entry) => compactEntry(entry as Entry),
};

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
  async run(input, { campaign, views, signal }) {
    const { path, query: inPath } = parsePath(input.path);
    const view = await views.find(path, signal);
    const query = { ...('limit' in view.query && { limit: PAGE_SIZE }), ...inPath, ...input.query };
    const stray = Object.keys(query).find((field) => !Object.hasOwn(view.query, field));
    if (stray !== undefined) {
      const fields = Object.keys(view.query).join(', ');
      throw new ToolRefusal('invalid-input', `${stray} is not in this view's query, which takes ${fields}.`);
    }
    const show: Reading['show'] = input.proofs ? (whole) => whole : (COMPACT[view.path] ?? withoutProofs);
    return readView(campaign, { path, query, show }, signal);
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

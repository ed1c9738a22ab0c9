import { ToolRefusal } from './failures.js';
import type { Query } from './pages.js';
import type { Context } from './tool.js';

/** The fields of a query that name someone, and where each is listed. */
const FIELDS = [
  { field: 'character', path: '/characters', noun: 'character' },
  { field: 'by', path: '/members', noun: 'member' },
] as const;

const MOST_SUGGESTED = 20;

interface Named {
  readonly id: string;
  readonly name: string;
  readonly alias?: string | undefined;
}

const fold = (name: string) => name.normalize('NFC').replace(/\s+/g, ' ').trim().toLowerCase();

function findId(typed: string, all: readonly Named[], noun: string): string {
  const wanted = fold(typed);
  const named = all.filter(({ name }) => fold(name) === wanted);
  const found =
    all.find(({ id }) => id === wanted) ??
    all.find(({ alias }) => alias === wanted) ??
    (named.length === 1 ? named[0] : undefined);
  if (found) return found.id;
  const near = all.filter(({ name }) => fold(name).includes(wanted));
  const ids = (near.length > 0 ? near : all)
    .slice(0, MOST_SUGGESTED)
    .map(({ id, name }) => `${id} (${name})`);
  const advice = ids.length > 0 ? `Give an id, such as ${ids.join(', ')}.` : 'There are none yet.';
  throw new ToolRefusal(`unknown-${noun}`, `"${typed}" names no single ${noun}. ${advice}`);
}

/** A query with ids in place of names. For an id that nobody has, the ledger would answer as if nothing had happened. */
export async function resolveNames(query: Query, { campaign, signal }: Context): Promise<Query> {
  const resolved = { ...query };
  for (const { field, path, noun } of FIELDS) {
    const typed = query[field];
    if (typeof typed !== 'string') continue;
    const all = await campaign.all(path, { at: query.at as number | undefined, limit: 1000 }, { signal });
    resolved[field] = findId(typed, all, noun);
  }
  return resolved;
}

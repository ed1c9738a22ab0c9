import { EVERYONE } from '@ledger/rulebook';
import type { Entry } from '../../format/entry.js';
import type { Span } from '../../log/spans.js';
import { encodeAudience, type Projection } from '../../projections/projection.js';
import type { Reader } from '../reader.js';
import { type ProjectedRow, select } from '../select.js';
import { type Condition, entryTerms, SIGNS } from './terms.js';

/**
 * Finds entries by their words, types, ids and senders. FTS5 has one document for each entry. An entry with a secret
 * also has each event's terms in `search_events`, so that a search can tell from those alone whether a viewer's events
 * match. Reading the store to find out would take long enough to betray a sealed event's words.
 */
export const search: Projection = {
  name: 'search',
  version: 1,
  tables: {
    search: `USING fts5 (terms, content = '', detail = none, columnsize = 0, prefix = '1 2',
      tokenize = "ascii tokenchars '${SIGNS}'")`,
    search_events: '(entry, seq, audience, terms, PRIMARY KEY (entry, seq)) WITHOUT ROWID',
  },
  async handle({ entries, timeline: { rulebook } }, db) {
    const insertEntry = db.prepare('INSERT INTO search (rowid, terms) VALUES (?, ?)');
    const insertEvent = db.prepare('INSERT INTO search_events VALUES (?, ?, ?, ?)');
    const titles = rulebook.namesIn({});
    for await (const entry of entries) {
      const terms = entryTerms(entry, rulebook, titles).map((ofEvent) => ofEvent.join(' '));
      insertEntry.run(entry.seq, terms.join(' '));
      if (entry.events.every(({ audience }) => audience === EVERYONE)) continue;
      for (const [index, { seq, audience }] of entry.events.entries())
        insertEvent.run(entry.seq, seq, encodeAudience(audience), terms[index] ?? '');
    }
  },
};

/** `terms` is null for an entry that is all public. */
type Match = ProjectedRow & { readonly terms: string | null };

const MATCHES = `
  SELECT search.rowid AS entry, seq, audience, search_events.terms
  FROM search LEFT JOIN search_events ON entry = search.rowid WHERE search MATCH ?`;

const quoted = (term: string) => (term.endsWith('*') ? `"${term.slice(0, -1)}"*` : `"${term}"`);

function meetAll(events: readonly Match[], conditions: readonly Condition[]): boolean {
  if (events[0]?.terms === null) return true;
  const seen = ` ${events.map(({ terms }) => terms).join(' ')} `;
  const has = (term: string) => seen.includes(term.endsWith('*') ? ` ${term.slice(0, -1)}` : ` ${term} `);
  return conditions.every((condition) => condition.some(has));
}

/** The entries of a span, undone or not, whose events meet every condition as far as the viewer sees them. */
export async function* searchEntries(
  reader: Reader,
  conditions: readonly Condition[],
  span: Span,
): AsyncGenerator<Entry> {
  if (conditions.length === 0) return yield* reader.entries(span);
  const query = conditions.map((condition) => `(${condition.map(quoted).join(' OR ')})`).join(' AND ');
  const matches = select<Match>(reader, search, { ...span, sql: MATCHES, parameters: [query], undone: true });
  for await (const { byEntry } of matches) {
    const met = [...byEntry].flatMap(([entry, events]) => (meetAll(events, conditions) ? entry : []));
    yield* reader.entriesNumbered(met, span.newestFirst);
  }
}

import type { RecordedEvent } from '@ledger/rulebook';
import type { Database } from '@ledger/store';
import { paced, pacedIfLarge } from '../../concurrency/event-loop.js';
import type { Entry } from '../../format/entry.js';
import { isSecret } from '../../history/corrections.js';
import { isReversal } from '../../history/reversals.js';
import type { Span } from '../../log/spans.js';
import { encodeAudience, type Projection } from '../../projections/projection.js';
import { entriesRestatedBy } from '../../projections/restated-entries.js';
import type { Reader } from '../reader.js';
import { type ProjectedRow, select } from '../select.js';
import { commandTerms, type Condition, eventTerms, SIGNS } from './terms.js';

/**
 * Finds entries by their words, types, ids and senders. FTS5 has one document for each entry. An entry with a secret
 * also has each event's terms in `search_events`, so that a search can tell from those alone whether a viewer's events
 * match. Reading the store to find out would take long enough to betray a sealed event's words. A restated entry is
 * found by the events of all its versions, and whoever searches tests the version that they read.
 */
export const search: Projection = {
  name: 'search',
  version: 3,
  tables: {
    search: `USING fts5 (terms, content = '', detail = none, columnsize = 0, prefix = '1 2',
      tokenize = "ascii tokenchars '${SIGNS}'")`,
    search_words: '(word TEXT PRIMARY KEY) WITHOUT ROWID',
    search_events: '(entry INTEGER, place, seq, audience, terms, PRIMARY KEY (entry, place)) WITHOUT ROWID',
  },
  async handle({ entries, timeline }, db) {
    const { rulebook, history } = timeline;
    const insertEntry = db.prepare('INSERT INTO search (rowid, terms) VALUES (?, ?)');
    const deleteEntry = db.prepare("INSERT INTO search (search, rowid, terms) VALUES ('delete', ?, ?)");
    const insertEvent = db.prepare('INSERT OR IGNORE INTO search_events VALUES (?, ?, ?, ?, ?)');
    const titles = rulebook.namesIn({});
    const distinct = new Set<string>();
    /** Only those who see every stored event see the command, so its terms go on a secret one. */
    async function termsOf(entry: Entry, events: readonly RecordedEvent[]): Promise<string[]> {
      const withCommand = Math.max(entry.events.findIndex(isSecret), 0);
      const terms: string[] = [];
      for await (const [place, event] of pacedIfLarge(entry, events.entries())) {
        const ofEvent = eventTerms(event, rulebook, titles);
        if (place === withCommand) ofEvent.push(...commandTerms(entry, rulebook));
        for (const term of ofEvent) distinct.add(term);
        terms.push(ofEvent.join(' '));
      }
      return terms;
    }
    async function insert(entry: Entry, events: readonly RecordedEvent[]): Promise<void> {
      const terms = await termsOf(entry, events);
      insertEntry.run(entry.seq, terms.join(' '));
      if (!events.some(isSecret)) return;
      for await (const [place, { seq, audience }] of pacedIfLarge(entry, events.entries()))
        insertEvent.run(entry.seq, place, seq, encodeAudience(audience), terms[place] ?? '');
    }
    const everyVersion = (entry: Entry, asOf: number) =>
      [0, ...history.corrections.restatedBy(entry.seq, asOf)]
        .flatMap((version) => history.corrections.eventsOf(entry, version))
        .map(rulebook.upcast);

    for await (const entry of entries) {
      await insert(entry, entry.events);
      if (!isReversal(entry)) continue;
      for await (const older of entriesRestatedBy(entry, timeline)) {
        // FTS5 keeps no copy of a document, and must be told the terms to take out.
        deleteEntry.run(older.seq, (await termsOf(older, everyVersion(older, entry.seq - 1))).join(' '));
        await insert(older, everyVersion(older, entry.seq));
      }
    }
    const insertWord = db.prepare('INSERT OR IGNORE INTO search_words VALUES (?)');
    for await (const term of paced(distinct)) if (!SIGNS.includes(term.charAt(0))) insertWord.run(term);
  },
};

/** `terms` is null for an entry that is all public. */
type Match = ProjectedRow & { readonly terms: string | null };

const MATCHES = `
  SELECT search.rowid AS entry, seq, audience, search_events.terms
  FROM search LEFT JOIN search_events ON entry = search.rowid WHERE search MATCH ?`;

const quoted = (term: string) => (term.endsWith('*') ? `"${term.slice(0, -1)}"*` : `"${term}"`);

/** FTS5 has an index of the prefixes of up to this many letters. */
const INDEXED_PREFIX = 2;
const MOST_WORDS = 64;

/** For a longer prefix FTS5 would load every match before it gave the first. So the words that start so are asked for. */
function expand(db: Database, term: string): string[] {
  const prefix = term.slice(0, -1);
  if (!term.endsWith('*') || Array.from(prefix).length <= INDEXED_PREFIX) return [term];
  const words = db
    .prepare<[string], { word: string }>(
      `SELECT word FROM search_words WHERE word > ?1 AND word < ?1 || char(0x10FFFF) LIMIT ${MOST_WORDS}`,
    )
    .all(prefix);
  return words.length < MOST_WORDS ? [prefix, ...words.map(({ word }) => word)] : [term];
}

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
): AsyncGenerator<Entry, void> {
  if (conditions.length === 0) return yield* reader.entries(span);
  const query = await reader.query(search, (db) =>
    conditions
      .map(
        (condition) =>
          `(${condition
            .flatMap((term) => expand(db, term))
            .map(quoted)
            .join(' OR ')})`,
      )
      .join(' AND '),
  );
  const matches = select<Match>(reader, search, { ...span, sql: MATCHES, parameters: [query], undone: true });
  for await (const { byEntry } of matches) {
    const met = [...byEntry].flatMap(([entry, events]) => (meetAll(events, conditions) ? entry : []));
    yield* reader.entriesNumbered(met, span.newestFirst);
  }
}

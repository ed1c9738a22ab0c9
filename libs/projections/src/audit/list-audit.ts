import {
  type Entry,
  type List,
  type ProjectedRow,
  type Reader,
  select,
  spanOfSession,
  takePage,
} from '@ledger/ledger';
import { badField, isEventOf, type RecordedEvent, redone, undone, voided } from '@ledger/rulebook';
import { AUDIT_KINDS, type AuditKind, type AuditLine, auditLine, SENTENCES_WANTED } from './audit-line.js';
import { audit, commandKind, eventKind } from './audit.js';
import { findRerolls } from './rerolls.js';

export interface AuditFilter {
  readonly kinds?: readonly AuditKind[] | undefined;
  readonly by?: string | undefined;
  readonly session?: number | undefined;
  readonly newestFirst: boolean;
  readonly after?: string | undefined;
  readonly limit: number;
}

type Place = Pick<AuditLine, 'seq' | 'kind'>;

/** An entry may have lines of several kinds, so its number alone cannot say where a page ended. */
const toCursor = ({ seq, kind }: Place) => `${seq}-${kind}`;

function parseCursor(cursor: string): Place {
  const [, seq, named] = /^(\d{1,15})-(.+)$/.exec(cursor) ?? [];
  const kind = AUDIT_KINDS.find((one) => one === named);
  return kind ? { seq: Number(seq), kind } : badField('after', 'must be the `next` of the page before');
}

/** The first few rolls that the viewer sees in some entries, which are in ascending order. */
async function firstRolls(reader: Reader, entries: readonly number[]): Promise<RecordedEvent[]> {
  const rolls: ProjectedRow[] = [];
  const parts = select(reader, audit, {
    sql: 'SELECT entry, seq, audience FROM audit_rolls WHERE entry IN (SELECT value FROM json_each(?))',
    parameters: [JSON.stringify(entries)],
    after: 0,
    upTo: reader.position,
    undone: true,
  });
  for await (const { byEntry } of parts)
    if (rolls.push(...[...byEntry.values()].flat()) >= SENTENCES_WANTED) break;
  const first = rolls.slice(0, SENTENCES_WANTED);
  const events: RecordedEvent[] = [];
  for await (const entry of reader.entriesNumbered(first.map((roll) => roll.entry)))
    events.push(...entry.events.filter(({ seq }) => first.some((roll) => roll.seq === seq)));
  return events;
}

/** The events that a line tells of. An undo, a redo or a voiding also tells the rolls among its entries. */
async function eventsToTell(reader: Reader, entry: Entry, kind: AuditKind): Promise<RecordedEvent[]> {
  const { viewerFilter, rulebook } = reader;
  const isWhole = commandKind(entry, rulebook) === kind && viewerFilter.seesAll(entry);
  const events = entry.events.filter(
    (event) => (isWhole || eventKind(event, rulebook) === kind) && viewerFilter.seesEvent(event),
  );
  const [first] = events;
  if (first && isEventOf(voided, first))
    return [first, ...(await firstRolls(reader, [first.data.entry])), ...events.slice(1)];
  const isReversal = first && (isEventOf(undone, first) || isEventOf(redone, first));
  return isReversal ? [first, ...(await firstRolls(reader, first.data.entries))] : events;
}

async function* findLines(reader: Reader, filter: AuditFilter): AsyncGenerator<AuditLine> {
  const { viewerFilter } = reader;
  const { kinds = AUDIT_KINDS, by, session, newestFirst } = filter;
  const inOrder = newestFirst ? AUDIT_KINDS.toReversed() : AUDIT_KINDS;
  const cursor = filter.after === undefined ? undefined : parseCursor(filter.after);
  const span = {
    ...(session === undefined ? { after: 0, upTo: reader.position } : spanOfSession(reader, session)),
  };
  if (cursor && newestFirst) span.upTo = Math.min(span.upTo, cursor.seq);
  else if (cursor) span.after = Math.max(span.after, cursor.seq - 1);

  const parts = select<ProjectedRow & { kind: AuditKind }>(reader, audit, {
    ...span,
    newestFirst,
    undone: true,
    sql: `SELECT entry, kind, seq, audience FROM audit
          WHERE +kind IN (SELECT value FROM json_each(?1)) AND coalesce(sender = ?2, true)`,
    parameters: [JSON.stringify(kinds), by ?? null],
  });
  for await (const { byEntry } of parts) {
    const has = (entry: number, kind: AuditKind) => byEntry.get(entry)?.some((row) => row.kind === kind);
    // Most candidates turn out to be no reroll, and are then not read from the store.
    const repeated = await findRerolls(
      reader,
      [...byEntry.values()].flat().filter(({ kind }) => kind === 'reroll'),
    );
    const listed = [...byEntry].filter(([, rows]) =>
      rows.some(({ kind, seq }) => kind !== 'reroll' || repeated.has(seq)),
    );
    for await (const entry of reader.entriesNumbered(
      listed.map(([seq]) => seq),
      newestFirst,
    )) {
      if (by !== undefined && !(viewerFilter.seesAll(entry) && entry.command.by === by)) continue;
      const left = inOrder.slice(entry.seq === cursor?.seq ? inOrder.indexOf(cursor.kind) + 1 : 0);
      for (const kind of left.filter((one) => has(entry.seq, one))) {
        const events =
          kind === 'reroll'
            ? entry.events.filter(({ seq }) => repeated.has(seq))
            : await eventsToTell(reader, entry, kind);
        const sentences = events.slice(0, SENTENCES_WANTED).map((event) => {
          const first = kind === 'reroll' && repeated.get(event.seq);
          return (
            viewerFilter.text(event) +
            (first ? `, in place of the undone ${first.total} of entry ${first.entry}` : '')
          );
        });
        if (sentences.length > 0) yield auditLine(reader, entry, kind, sentences);
      }
    }
  }
}

/** Each use of power over the record, as far as the viewer may see. An undo takes none of them off the list. */
export function listAudit(reader: Reader, filter: AuditFilter): Promise<List<AuditLine, string>> {
  return takePage<AuditLine, AuditLine, string>(findLines(reader, filter), filter.limit, {
    item: (line) => line,
    cursor: toCursor,
  });
}

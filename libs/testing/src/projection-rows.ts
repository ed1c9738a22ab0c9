import { sessionBetween } from '@ledger/ledger';
import { grouping, matchesRow, totalsOrder } from '@ledger/projections';
import type { Keyed, ProjectionDefinition, RecordedEvent, Rulebook } from '@ledger/rulebook';
import { ENTRY_TIME, type TableEntry } from './table-entry.js';

type Row = Keyed<unknown>;

function totalsOf(rows: readonly Row[], projection: ProjectionDefinition): Row[] {
  const { sums = [] } = projection;
  const groupOf = grouping(projection);
  const totals = new Map<string, Row>();
  for (const row of rows) {
    const group = groupOf(row);
    const added = sums.map(
      (field) => [field, Number(totals.get(group)?.[field] ?? 0) + Number(row[field])] as const,
    );
    totals.set(group, { ...row, ...Object.fromEntries(added) });
  }
  return [...totals.values()].sort(totalsOrder(projection));
}

/** What the server would list of a projection, for someone who sees these events and asks for these fields. */
export function listRows(
  projection: ProjectionDefinition,
  { entries, rulebook }: { readonly entries: readonly TableEntry[]; readonly rulebook: Rulebook },
  isSeen: (event: RecordedEvent) => boolean,
  wanted: Row,
): Row[] {
  const rows = entries.flatMap(({ seq: entry, events, before, after }) =>
    events
      .filter(isSeen)
      .flatMap((event) =>
        projection
          .rows(rulebook.upcast(event), { at: ENTRY_TIME, session: sessionBetween(before, after) })
          .map((row) => ({ ...row, ...(!projection.sums && { seq: event.seq, entry }) })),
      ),
  );
  return (projection.sums ? totalsOf(rows, projection) : rows).filter((row) => matchesRow(row, wanted));
}

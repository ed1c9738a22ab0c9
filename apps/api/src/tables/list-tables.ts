import { listItems, type Reader } from '@ledger/ledger';
import { declaredProjection, listSessions, Session } from '@ledger/projections';
import { hasRequiredField, type View } from '@ledger/rulebook';
import { toPaging } from '../http/queries.js';
import { firstOf, wholeList } from '../lists/answer-list.js';
import { listMembers, MEMBERS } from '../members/member-view.js';
import { rowShapeOf } from '../views/projection-controller.js';
import { isPlayed, listShapeOf } from '../views/view-shapes.js';
import type { Tables } from './tables.js';

const needsQuery = ({ query }: View) => query && hasRequiredField(query);

/** Writes a table for each list that the campaign has, and one of a single row for each view that needs no query. */
export async function writeListTables(reader: Reader, tables: Tables): Promise<void> {
  const { views, projections } = reader.rulebook;
  await tables.writeList(MEMBERS, () => wholeList({}, (query) => listMembers(reader, query)));
  await tables.writeList({ name: 'sessions', item: Session }, () =>
    wholeList({}, (query) => listSessions(reader, toPaging<number>(query))),
  );
  for (const [path, view] of views) {
    if (!isPlayed(view, reader)) continue;
    const shape = listShapeOf(path, view, reader);
    if (view.defines === 'collection')
      await tables.writeList(shape, () =>
        wholeList({}, (query) => listItems(reader, view, toPaging<string>(query))),
      );
    else if (!needsQuery(view))
      await tables.writeList(shape, () => () => firstOf([view.show(reader.viewContext(), {})]));
  }
  for (const [name, definition] of projections) {
    if (!isPlayed(definition, reader)) continue;
    const projection = declaredProjection(definition);
    await tables.writeList({ name, item: rowShapeOf(definition) }, () =>
      wholeList({}, (query) => projection.list(reader, {}, toPaging<number>(query))),
    );
  }
}

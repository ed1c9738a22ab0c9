import type { DescribedView } from '@ledger/client';
import { useDebounced, useTable } from '../ledger/index.js';
import { PagedList } from './paged-list.js';
import type { Shown } from './shapes.js';
import { versionOf } from './use-view.js';
import { Label, Value } from './value.js';
import { titleOfView, ViewFrame } from './view-panel.js';

/** A projection as a table: its totals, or its rows with the newest first. */
export function ProjectionPanel({ view }: { view: DescribedView }) {
  const version = useDebounced(versionOf(useTable()));
  return (
    <ViewFrame view={view}>
      {(query) => (
        <PagedList
          view={view}
          query={{ ...query, order: view.sums ? 'asc' : 'desc' }}
          version={version}
          empty="Nothing to list."
        >
          {(rows) => <Rows view={view} rows={rows} />}
        </PagedList>
      )}
    </ViewFrame>
  );
}

function Rows({ view, rows }: { view: DescribedView; rows: readonly Shown[] }) {
  // A row's entry is what the feed and the time bar number. Its event's own number would only confuse.
  const cells = rows.map(({ fields }) => fields.filter(({ name }) => name !== 'seq'));
  const order = Object.keys(rows[0]?.shape.properties ?? {});
  const columns = [...new Map(cells.flat().map((cell) => [cell.name, cell])).values()].sort(
    (one, other) => order.indexOf(one.name) - order.indexOf(other.name),
  );
  return (
    <div class="shaped-table" role="group" aria-label={`${titleOfView(view)}, as a table`} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.name} scope="col" title={column.shown.shape.description}>
                <Label of={column} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {cells.map((row, index) => (
            <tr key={index}>
              {columns.map(({ name }) => {
                const cell = row.find((one) => one.name === name);
                return <td key={name}>{cell && <Value of={cell.shown} />}</td>;
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

import type { DescribedView } from '@ledger/client';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Empty } from '../components/index.js';
import type { Input } from '../forms/index.js';
import { useRead, useTable } from '../ledger/index.js';
import { Shown } from './shapes.js';
import { readFirst } from './use-view.js';
import { Result } from './view-panel.js';

export const PAGE = 12;

interface Props {
  view: DescribedView;
  query: Input;
  /** The list is read again when this changes. */
  version: string;
  empty: string;
  children: (items: Shown[]) => ComponentChildren;
}

/** The start of a collection or a projection, with a button for more. */
export function PagedList({ view, query, version, empty, children }: Props) {
  const table = useTable();
  const [count, setCount] = useState(PAGE);
  const read = useRead(
    (signal) => readFirst(table, view.path, query, count, signal),
    [JSON.stringify(query), count, version],
  );
  return (
    <Result view={view} read={read}>
      {({ items, hasMore }) => (
        <>
          {items.length > 0 ? (
            children(items.map((item) => new Shown(item, view.shape)))
          ) : (
            <Empty>{empty}</Empty>
          )}
          {hasMore && <ShowMore onClick={() => setCount(2 * count)} />}
        </>
      )}
    </Result>
  );
}

export const ShowMore = ({ onClick }: { onClick: () => void }) => (
  <div class="buttons">
    <button onClick={onClick}>Show more</button>
  </div>
);

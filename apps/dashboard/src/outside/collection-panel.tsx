import type { DescribedView } from '@ledger/client';
import { useState } from 'preact/hooks';
import { asInput, asText, type Input } from '../forms/index.js';
import { useDebounced, useTable } from '../ledger/index.js';
import { isolate, wordsOf } from '../wording.js';
import { ItemButtons } from './command-buttons.js';
import { PagedList } from './paged-list.js';
import { nameIn, NAMING, type Shown } from './shapes.js';
import { versionOf } from './use-view.js';
import { FieldList, Value } from './value.js';
import { ViewFrame } from './view-panel.js';

interface ListProps {
  view: DescribedView;
  query: Input;
}

const nounOf = ({ noun = 'item' }: DescribedView) => noun.replaceAll('-', ' ');

/** A collection's current items, each with its commands, and folded away below them the finished ones. */
export function CollectionPanel({ view }: { view: DescribedView }) {
  const version = versionOf(useTable());
  const [showsFinished, setShowsFinished] = useState(false);
  return (
    <ViewFrame view={view}>
      {(query) => (
        <>
          <PagedList
            view={view}
            query={{ ...query, only: 'current' }}
            version={version}
            empty={`There is no ${nounOf(view)} to show.`}
          >
            {(items) => <Tiles view={view} items={items} isCurrent />}
          </PagedList>
          {view.finishes && (
            <details onToggle={({ currentTarget }) => setShowsFinished(currentTarget.open)}>
              <summary>Finished</summary>
              {showsFinished && <Finished view={view} query={query} />}
            </details>
          )}
        </>
      )}
    </ViewFrame>
  );
}

const Finished = ({ view, query }: ListProps) => (
  <div class="stack">
    <PagedList
      view={view}
      query={{ ...query, only: 'finished' }}
      version={useDebounced(versionOf(useTable()))}
      empty="None so far."
    >
      {(items) => <Tiles view={view} items={items} />}
    </PagedList>
  </div>
);

const Tiles = ({ items, ...tile }: Omit<TileProps, 'item'> & { items: readonly Shown[] }) => (
  <ul class="tiles">
    {items.map((item, index) => (
      // Several finished items may have had one id.
      <Tile key={(tile.isCurrent && asText(asInput(item.value).id)) || index} {...tile} item={item} />
    ))}
  </ul>
);

interface TileProps {
  view: DescribedView;
  item: Shown;
  isCurrent?: boolean;
}

/** An item goes by its name, or else by the character that it is about, or else by its id. */
function Tile({ view, item, isCurrent }: TileProps) {
  const { commands, nameOf } = useTable();
  const values = asInput(item.value);
  const { fields } = item;
  const id = asText(values.id);
  const name = nameIn(values);
  const heading =
    name === undefined
      ? fields.find(({ shown }) => shown.shape['x-refers-to'] === 'characters')
      : fields.find((field) => NAMING.includes(field.name) && field.shown.value === name);
  const called = name ?? (heading ? nameOf(asText(heading.shown.value)) : wordsOf(id || nounOf(view)));
  const rest = fields.filter((field) => field !== heading && !['id', 'alias'].includes(field.name));
  return (
    <li class="tile" aria-label={called}>
      <header>
        <strong class="grow">{heading ? <Value of={heading.shown} /> : called}</strong>
      </header>
      {fields.length > 0 ? <FieldList of={rest} /> : <Value of={item} />}
      {isCurrent && id && (
        <ItemButtons commands={commands} collection={view.path.slice(1)} id={id} name={isolate(called)} />
      )}
    </li>
  );
}

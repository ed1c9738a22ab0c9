import type { DescribedView } from '@ledger/client';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Loaded, Panel } from '../components/index.js';
import type { Input, Schema } from '../forms/index.js';
import { problemText } from '../forms/problem-text.js';
import { errorText, isProblem, type Read } from '../ledger/index.js';
import { wordsOf } from '../wording.js';
import { QueryForm } from './query-form.js';
import { type Shape, Shown } from './shapes.js';
import { useView } from './use-view.js';
import { Value } from './value.js';

export const titleOfView = ({ path, shape }: DescribedView): string =>
  new Shown({}, shape).shape.title ?? wordsOf(path.slice(path.lastIndexOf('/') + 1));

/** A projection's filters are its own fields, so they take their titles and their pickers from its shape. */
function queryOf({ kind, query, shape }: DescribedView): Schema {
  const { properties = {} }: Schema = query;
  if (kind !== 'projection') return query;
  const row: Shape = new Shown({}, shape).shape;
  const filters = Object.entries(properties).map(([name, filter]): [string, Schema] => {
    const { title, 'x-refers-to': to } = new Shown('', row.properties?.[name] ?? {}, shape).shape;
    return [name, { ...filter, description: '', title, ...(to && { 'x-refers-to': to }) }];
  });
  return { ...query, properties: Object.fromEntries(filters) };
}

interface FrameProps {
  view: DescribedView;
  children: (query: Input) => ComponentChildren;
}

/** The panel of a view or a list. If that needs a query, its content waits for one. */
export function ViewFrame({ view, children }: FrameProps) {
  const schema = queryOf(view);
  const needsQuery = Boolean(schema.required?.length);
  const [query, setQuery] = useState<Input | undefined>(needsQuery ? undefined : {});
  const form = <QueryForm schema={schema} verb="Show" onAsk={setQuery} />;
  return (
    <Panel title={titleOfView(view)}>
      <p class="quiet">{view.summary}</p>
      {needsQuery && form}
      {!needsQuery && Object.keys(schema.properties ?? {}).length > 0 && (
        <details>
          <summary>
            {view.kind === 'view' ? 'Options' : 'Filter'}
            {Object.keys(query ?? {}).length > 0 && ' (in use)'}
          </summary>
          {form}
        </details>
      )}
      {query && children(query)}
    </Panel>
  );
}

interface ResultProps<Value> {
  view: DescribedView;
  read: Read<Value>;
  children: (value: Value) => ComponentChildren;
}

/** A failure stays in its panel, and neither scrolls the page nor interrupts a screen reader with each new entry. */
export function Result<Value>({ view, read, children }: ResultProps<Value>) {
  const { error } = read;
  if (error === undefined) return <Loaded read={read}>{children}</Loaded>;
  return (
    <p class="error-message">
      {isProblem(error) ? problemText(error.problem, view.query) : errorText(error)}
    </p>
  );
}

export const ViewPanel = ({ view }: { view: DescribedView }) => (
  <ViewFrame view={view}>
    {(query) => <OneView key={JSON.stringify(query)} view={view} query={query} />}
  </ViewFrame>
);

const OneView = ({ view, query }: { view: DescribedView; query: Input }) => (
  <Result view={view} read={useView(view.path, query)}>
    {(value) => <Value of={new Shown(value, view.shape)} />}
  </Result>
);

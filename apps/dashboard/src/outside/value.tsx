import { Badge } from '../components/index.js';
import { isInput } from '../forms/index.js';
import { formatNumber, isolate, whenText, wordsOf } from '../wording.js';
import { Reference } from './reference.js';
import type { Field, Shown } from './shapes.js';

/** A track that is no longer than this is drawn as boxes, which can be counted. */
const MOST_BOXES = 12;

/** Text that is longer than this gets a line of its own. */
const SHORT_TEXT = 40;

const isNested = (value: unknown) => typeof value === 'object' && value !== null;

const None = () => <span class="quiet">None</span>;

/** Any value of a view, drawn as its shape suggests. */
export function Value({ of }: { of: Shown }) {
  const { value, shape, maximum } = of;
  if (typeof value === 'boolean') return <>{value ? 'Yes' : 'No'}</>;
  if (typeof value === 'number')
    return maximum === undefined ? <>{formatNumber(value)}</> : <Track value={value} maximum={maximum} />;
  if (Array.isArray(value)) return <Items of={of.items} />;
  if (isInput(value)) return Object.keys(value).length > 0 ? <FieldList of={of.fields} /> : <None />;
  if (typeof value !== 'string' || value === '') return <None />;
  if (shape['x-refers-to']) return <Reference to={shape['x-refers-to']} id={value} />;
  if (shape.format === 'date-time' && !Number.isNaN(Date.parse(value))) return <>{whenText(value)}</>;
  if (shape.enum ?? shape.const)
    return <Badge>{isolate(/^[a-z][a-z-]*$/.test(value) ? wordsOf(value) : value)}</Badge>;
  return <bdi class="text">{value}</bdi>;
}

function Track({ value, maximum }: { value: number; maximum: number }) {
  const hasBoxes = Number.isInteger(value) && Number.isInteger(maximum) && maximum <= MOST_BOXES;
  return (
    <span class="gauge" role="img" aria-label={`${value} of ${maximum}`}>
      {hasBoxes ? (
        <span class="boxes">
          {Array.from({ length: maximum }, (_, index) => (
            <i key={index} class={index < value ? 'filled' : undefined} />
          ))}
        </span>
      ) : (
        <span class="bar" style={{ '--share': Math.max(0, Math.min(1, value / (maximum || 1))) }} />
      )}
      <span>
        <strong>{formatNumber(value)}</strong>/{formatNumber(maximum)}
      </span>
    </span>
  );
}

function Items({ of }: { of: readonly Shown[] }) {
  if (of.length === 0) return <None />;
  return (
    <ul class={of.some(({ value }) => isNested(value)) ? 'rows' : 'values'}>
      {of.map((item, index) => (
        <li key={index}>
          <Value of={item} />
        </li>
      ))}
    </ul>
  );
}

export const Label = ({ of: { label } }: { of: Field }) =>
  typeof label === 'string' ? <bdi>{label}</bdi> : <Value of={label} />;

function isWide({ value }: Shown): boolean {
  if (typeof value === 'string') return value.length > SHORT_TEXT;
  return Array.isArray(value) ? value.some(isNested) : isInput(value) && Object.keys(value).length > 0;
}

/** An object's fields, each under its label. `isPlain` is for numbers whose maximum is only the most that can be typed. */
export function FieldList({ of, isPlain }: { of: readonly Field[]; isPlain?: boolean }) {
  const [only, another] = of;
  // `{ current, max }` is one number to a reader.
  if (only?.name === 'current' && !another && only.shown.maximum !== undefined)
    return <Value of={only.shown} />;
  return (
    <dl class="description-list shaped">
      {of.map((field) => (
        <div key={field.name} class={isWide(field.shown) ? 'wide' : undefined}>
          <dt title={field.shown.shape.description}>
            <Label of={field} />
          </dt>
          <dd>
            {isPlain && typeof field.shown.value === 'number' ? (
              formatNumber(field.shown.value)
            ) : (
              <Value of={field.shown} />
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}

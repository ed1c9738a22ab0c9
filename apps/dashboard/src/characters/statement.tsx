import type { Schemas } from '@ledger/client';
import { Badge, Empty, Loaded } from '../components/index.js';
import { useRead, useTable } from '../ledger/index.js';
import { counted, formatNumber, signed, whenText } from '../wording.js';
import { BalanceChart } from './balance-chart.js';
import { MOST_POINTS, type Point, readWholeSeries } from './whole-series.js';

const MOST_CHANGES = 200;

interface Props {
  character: string;
  /** `hit-points`, `xp`, `resource:NAME` or a game's own account. */
  of: string;
  title: string;
  now: number;
  /** For a game's own account, which may have no opening line: it is read again when this changes. */
  version?: string;
}

const Change = ({ by, of }: { by: number; of?: string }) => (
  <strong class={by < 0 ? 'error-text' : 'good'}>
    {signed(by)}
    {of}
  </strong>
);

/** What caused a point's balance, if that is among the changes listed, or else when it was. */
function captionOf({ seq, at, value }: Point, lines: readonly Schemas['StatementLine'][]): string {
  return lines.find(({ entry }) => entry === seq)?.text ?? `${whenText(at)}: ${formatNumber(value)}`;
}

/** One of a character's numbers over time, with the cause of each change. */
export function Statement({ character, of, title, now, version }: Props) {
  const { api, at, lastChange } = useTable();
  const read = useRead(
    () =>
      Promise.all([
        api.get(`/characters/${character}/statement`, { of, at, order: 'desc', limit: MOST_CHANGES }),
        readWholeSeries(api, { character, of, at }),
      ]),
    [character, version ?? lastChange(/^(hit-points|xp|resource|character)\./)],
  );
  return (
    <figure
      class={of === 'hit-points' ? 'statement hit-points' : 'statement'}
      aria-label={`${title} over time`}
    >
      <figcaption>
        <h3>{title}</h3> <strong>{formatNumber(now)}</strong>
      </figcaption>
      <Loaded read={read}>
        {([{ items, next }, { points, isThinned }]) =>
          version === undefined && items.length < 2 && next === null ? (
            <Empty>No change yet.</Empty>
          ) : (
            <>
              <BalanceChart points={points} captionOf={(point) => captionOf(point, items)} />
              {isThinned && (
                <small class="block">
                  Before the latest {counted(MOST_POINTS, 'change')}, it shows where each session ended.
                </small>
              )}
              <details>
                <summary>
                  {next !== null && 'The latest '}
                  {counted(items.length, 'change')}
                </summary>
                <ul class="rows dense" tabIndex={0} aria-label={`Changes to ${title}`}>
                  {items.map(({ type, change, temporaryChange, text, balance, correctedBy }, index) => (
                    <li key={index}>
                      {(change !== 0 || !(temporaryChange ?? type.startsWith('ledger.'))) && (
                        <Change by={change} />
                      )}
                      {temporaryChange && <Change by={temporaryChange} of=" temporary" />}
                      <span class="grow">
                        {text} {correctedBy && <Badge tone="warn">Corrected</Badge>}
                      </span>{' '}
                      {balance}
                    </li>
                  ))}
                </ul>
              </details>
            </>
          )
        }
      </Loaded>
    </figure>
  );
}

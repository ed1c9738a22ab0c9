import { Badge, Panel } from '../components/index.js';
import { isolate } from '../isolate.js';
import { useTable } from '../ledger/table.js';
import { useRead } from '../ledger/use-read.js';
import { counted, listed } from '../wording.js';

const MOST_SHOWN = 5;

export function PastTrials() {
  const { api, at, nameOf, lastChange } = useTable();
  const { value } = useRead(
    () => api.get('/ethnis/trials', { at, only: 'finished', limit: MOST_SHOWN }),
    [lastChange(/^ethnis\.trial-ended$/)],
  );
  if (!value?.items.length) return null;
  return (
    <Panel title="Latest Trials">
      {value.items.map(({ name, round, order, hidden, outcome, cancelled }, index) => (
        <article key={index} class="item">
          <header>
            <strong class="grow">{name ?? 'Trial'}</strong>
            <Badge tone={cancelled ? 'bad' : undefined}>
              {cancelled ? `Called off in Round ${round}` : `Ended after ${counted(round, 'Round')}`}
            </Badge>
          </header>
          {outcome && <p>{isolate(outcome)}</p>}
          <p class="quiet">
            {listed(order.map((id) => `${nameOf(id)}${hidden.includes(id) ? ' (never revealed)' : ''}`))}
          </p>
        </article>
      ))}
    </Panel>
  );
}

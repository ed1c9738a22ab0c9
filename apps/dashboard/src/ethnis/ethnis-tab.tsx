import { Party } from '../characters/hit-points.js';
import { Badge, Empty, Panel } from '../components/index.js';
import { FormButton } from '../forms/index.js';
import { useRead, useTable } from '../ledger/index.js';
import { counted, isolate, listed } from '../wording.js';
import { Hands } from './hands.js';
import { Obstacles } from './obstacles.js';
import { Trial } from './trial.js';

export function EthnisTab() {
  const { ethnis: game, cast } = useTable();
  if (!game) return null;
  const party = cast.filter(({ kind }) => kind === 'pc').map(({ id }) => id);
  return (
    <>
      <Party />
      {game.trials.map((trial) => (
        <Trial key={trial.id} trial={trial} />
      ))}
      {game.trials.length === 0 && (
        <Panel
          title="Trial"
          tools={
            <FormButton
              command="ethnis.start-trial"
              start={{ belligerents: party }}
              upFront={['name', 'hidden', 'battlefield']}
              primary
            />
          }
        >
          <Empty>No Trial is under way. Cards are drawn once the Narrator starts one.</Empty>
        </Panel>
      )}
      <Hands decks={game.decks} />
      <Obstacles obstacles={game.obstacles} />
      <PastTrials />
    </>
  );
}

const MOST_SHOWN = 5;

function PastTrials() {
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

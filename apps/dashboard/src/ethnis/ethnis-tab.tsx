import { Party } from '../characters/party.js';
import { Empty, Panel } from '../components/index.js';
import { FormButton } from '../forms/buttons.js';
import { useTable } from '../ledger/table.js';
import { Hands } from './hands.js';
import { Obstacles } from './obstacles.js';
import { PastTrials } from './past-trials.js';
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

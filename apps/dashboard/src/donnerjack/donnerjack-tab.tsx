import { Empty, Panel } from '../components/index.js';
import { FormButton } from '../forms/index.js';
import { useTable } from '../ledger/index.js';
import { Aions } from './aions.js';
import { OpenAuction, PastAuctions } from './auctions.js';
import { Favors } from './favors.js';
import { Personae } from './personae.js';
import { Tick } from './tick.js';

export function DonnerjackTab() {
  const { donnerjack: game, characters } = useTable();
  if (!game) return null;
  if (!characters.some((one) => one.donnerjack)) {
    return (
      <Panel title="Aions" tools={<FormButton command="donnerjack.set-sheet" primary />}>
        <Empty>There are no gods yet. A character becomes one when the GM fills in their aion sheet.</Empty>
      </Panel>
    );
  }
  return (
    <>
      {game.auctions.map((auction) => (
        <OpenAuction key={auction.id} auction={auction} />
      ))}
      <Tick tick={game.tick} />
      <Personae personae={game.personae} />
      <Aions />
      <div class="pair">
        <Favors favors={game.favors} />
        <PastAuctions />
      </div>
    </>
  );
}

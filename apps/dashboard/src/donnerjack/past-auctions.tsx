import type { Schemas } from '@ledger/client';
import { Badge, Empty, Loaded, Panel } from '../components/index.js';
import { type Table, useTable } from '../ledger/table.js';
import { useRead } from '../ledger/use-read.js';
import { counted, listed } from '../wording.js';

const MOST_SHOWN = 5;

function verdictOn(
  { nameOf }: Table,
  { status, outcome, winner, price }: Schemas['DonnerjackAuction'],
): string {
  if (status === 'cancelled') return 'Cancelled';
  if (outcome === 'won') return `${nameOf(winner)} won, for ${counted(price ?? 0, 'point')}`;
  return outcome === 'tied' ? 'Destroyed by a tie' : 'Unclaimed';
}

export function PastAuctions() {
  const table = useTable();
  const { api, at, nameOf } = table;
  const read = useRead(
    () => api.get('/donnerjack/auctions', { at, only: 'finished', limit: MOST_SHOWN }),
    [table.lastChange(/^donnerjack\.auction-(closed|cancelled)$/)],
  );
  return (
    <Panel title="Latest auctions">
      <Loaded read={read}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty>None has closed yet. A lost Persona can be auctioned.</Empty>
          ) : (
            items.map((auction, index) => (
              <article key={index} class="item">
                <header>
                  <strong class="grow">{auction.name}</strong>
                  <Badge tone={auction.outcome === 'won' ? 'good' : 'bad'}>{verdictOn(table, auction)}</Badge>
                </header>
                <p class="quiet">
                  {listed(
                    auction.bids.map(
                      ({ character, amount, void: isVoid }) =>
                        `${nameOf(character)} ${amount === 0 ? 'passed' : `bid ${amount ?? 'in secret'}`}${isVoid ? ' (void: dead or retired)' : ''}`,
                    ),
                  )}
                </p>
              </article>
            ))
          )
        }
      </Loaded>
    </Panel>
  );
}

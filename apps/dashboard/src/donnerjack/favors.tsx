import type { Schemas } from '@ledger/client';
import { Ask } from '../forms/buttons.js';
import { useTable } from '../ledger/table.js';
import { Empty, Panel } from '../parts/panel.js';
import { Who } from '../parts/who.js';
import { counted } from '../wording.js';

export function Favors({ favors }: { favors: readonly Schemas['DonnerjackFavor'][] }) {
  const { plays, isGm } = useTable();
  return (
    <Panel
      title="Favors"
      urgent={isGm && favors.some(({ creditor }) => creditor === null)}
      tools={<Ask command="donnerjack.grant-favor" />}
    >
      {favors.length === 0 && <Empty>No debt that you know of.</Empty>}
      <ul class="rows">
        {favors.map(({ id, debtor, creditor, points }) => (
          <li key={id}>
            <span class="grow sentence">
              <Who id={debtor} /> owes {creditor && <Who id={creditor} />} {counted(points, 'point')}
            </span>
            {creditor === null && (
              <Ask command="donnerjack.name-creditor" given={{ favor: id }} upFront={[]} primary />
            )}
            {plays(creditor) && (
              <Ask command="donnerjack.call-in-favor" given={{ favor: id }}>
                Call in
              </Ask>
            )}
          </li>
        ))}
      </ul>
    </Panel>
  );
}

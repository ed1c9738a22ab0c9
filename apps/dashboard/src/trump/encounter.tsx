import type { Schemas } from '@ledger/client';
import { Do } from '../forms/buttons.js';
import { Badge, Empty, Panel } from '../parts/panel.js';
import { Who } from '../parts/who.js';

export function Encounter({
  encounter: { running, round, spent },
}: {
  encounter: Schemas['TrumpEncounter'];
}) {
  const tools = running ? (
    <>
      <Do command="trump.next-round" input={{}} />
      <Do command="trump.end-encounter" input={{}} />
    </>
  ) : (
    <>
      <Do command="trump.start-encounter" input={{}} />
      <Do command="trump.end-scene" input={{}} />
    </>
  );
  return (
    <Panel title={running ? `Round ${round ?? ''}` : 'Rounds'} tools={tools}>
      {spent.length === 0 && (
        <Empty>
          {running
            ? 'No action spent yet. A contact that nobody maintains ends with the round.'
            : 'Outside an encounter, actions are not rationed.'}
        </Empty>
      )}
      <ul class="rows">
        {spent.map(({ character, move, standard }) => (
          <li key={character}>
            <span class="grow">
              <Who id={character} />
            </span>
            {move && <Badge>Move spent</Badge>}
            {standard && <Badge>Standard spent</Badge>}
          </li>
        ))}
      </ul>
    </Panel>
  );
}

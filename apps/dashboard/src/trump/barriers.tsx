import type { Schemas } from '@ledger/client';
import { Ask, Do } from '../forms/buttons.js';
import { useTable } from '../ledger/table.js';
import { Badge, Empty, Panel } from '../parts/panel.js';
import { listed } from '../wording.js';

export function Barriers({ barriers }: { barriers: readonly Schemas['TrumpBarrier'][] }) {
  const { nameOf, plays } = useTable();
  return (
    <Panel title="Barriers and jams" tools={<Ask command="trump.raise-barrier" />}>
      {barriers.length === 0 && <Empty>Nothing blocks a call.</Empty>}
      {barriers.map(({ id, name, characters, places, jammer, dc, helpers }) => (
        <article key={id} class="item">
          <header>
            <strong class="grow">{name}</strong>
            {typeof dc === 'number' && <Badge>DC {dc}</Badge>}
          </header>
          <p class="quiet">
            Covers {listed([...characters.map(nameOf), ...places])}.
            {helpers.length > 0 &&
              ` Lending aid: ${listed(helpers.map((one) => nameOf(one.character) + (one.resisting ? ' (secretly resisting)' : '')))}.`}
          </p>
          <div class="buttons">
            <Ask command="trump.breach" given={{ barrier: id }} />
            <Ask command="trump.aid" given={{ barrier: id }} />
            {jammer && plays(jammer) ? (
              <Do command="trump.stop-jamming" input={{ character: jammer }} />
            ) : (
              <Do command="trump.drop-barrier" input={{ barrier: id }} />
            )}
          </div>
        </article>
      ))}
    </Panel>
  );
}

import type { Schemas } from '@ledger/client';
import { Badge, Empty, Panel } from '../components/index.js';
import { FormButton, SendButton } from '../forms/index.js';
import { useTable } from '../ledger/index.js';
import { isolate, listed } from '../wording.js';
import { coveredBy } from './wording.js';

type Barrier = Schemas['TrumpBarrier'];

export function Barriers({ barriers }: { barriers: readonly Barrier[] }) {
  return (
    <Panel title="Barriers and jams" tools={<FormButton command="trump.raise-barrier" />}>
      {barriers.length === 0 && <Empty>Nothing blocks a call.</Empty>}
      {barriers.map((barrier) => (
        <BarrierItem key={barrier.id} barrier={barrier} />
      ))}
    </Panel>
  );
}

function BarrierItem({ barrier }: { barrier: Barrier }) {
  const table = useTable();
  const { nameOf, plays } = table;
  const { id, name, jammer, maintained, dc, creator, helpers } = barrier;
  const isHidden =
    barrier.places.length === 0 && barrier.characters.every((one) => table.character(one)?.hidden);
  const running = table.trump?.encounter.running;
  const helperText = ({ character, helps, resisting }: Barrier['helpers'][number]) =>
    nameOf(character) + (resisting ? ' (secretly resisting)' : helps ? '' : ' (to no avail)');
  return (
    <article class="item" aria-label={isolate(name)}>
      <header>
        <strong class="grow">
          <bdi>{name}</bdi>
        </strong>
        {isHidden && <Badge tone="secret">Hidden from the players</Badge>}
        {typeof dc === 'number' && <Badge>DC {dc}</Badge>}
        {creator && <Badge>Defends as {nameOf(creator)}</Badge>}
        {running && !maintained && <Badge tone="warn">Not yet kept up</Badge>}
      </header>
      <p class="quiet">
        Covers {coveredBy(table, barrier)}.
        {helpers.length > 0 && ` Lending aid: ${listed(helpers.map(helperText))}.`}
      </p>
      <div class="buttons">
        {jammer !== null && plays(jammer) && (
          <>
            {running && (
              <SendButton command="trump.maintain" input={{ character: jammer }}>
                Keep jamming
              </SendButton>
            )}
            <SendButton command="trump.stop-jamming" input={{ character: jammer, barrier: id }}>
              Stop this jam
            </SendButton>
          </>
        )}
        {!isHidden && (
          <>
            <FormButton command="trump.breach" given={{ barrier: id }} upFront={['effort']} />
            <FormButton command="trump.aid" given={{ barrier: id }} />
          </>
        )}
        <SendButton command="trump.drop-barrier" input={{ barrier: id }} />
      </div>
    </article>
  );
}

import type { Schemas } from '@ledger/client';
import { Badge, CharacterName, Empty, Panel } from '../components/index.js';
import { SendButton } from '../forms/index.js';
import { useTable } from '../ledger/index.js';
import { labelOf, listed } from '../wording.js';

export function Encounter({
  encounter: { running, round, spent, actions },
}: {
  encounter: Schemas['TrumpEncounter'];
}) {
  const { isGm } = useTable();
  const actors = [...new Set([...actions, ...spent].map(({ character }) => character))];
  const tools = running ? (
    <>
      <SendButton command="trump.next-round" input={{}} />
      <SendButton command="trump.end-encounter" input={{}} />
    </>
  ) : (
    <>
      <SendButton command="trump.start-encounter" input={{}} />
      <SendButton command="trump.end-scene" input={{}} />
    </>
  );
  return (
    <Panel title={running ? `Round ${round ?? ''}` : 'Rounds'} tools={tools}>
      {actors.length === 0 && (
        <Empty>
          {running
            ? `${isGm ? 'Nobody has acted yet' : 'You have seen no action yet'}. A contact that nobody maintains ends with the round.`
            : 'Outside an encounter, actions are not rationed.'}
        </Empty>
      )}
      <ul class="rows">
        {actors.map((actor) => {
          const used = spent.find(({ character }) => character === actor);
          const taken = actions.filter(({ character }) => character === actor);
          return (
            <li key={actor}>
              <span class="grow">
                <CharacterName id={actor} />{' '}
                <small>{listed(taken.map(({ action }) => labelOf(action)))}</small>
              </span>
              {used?.move && <Badge>Move spent</Badge>}
              {used?.standard && <Badge>Standard spent</Badge>}
              {used && (
                <SendButton command="trump.restore-actions" input={{ character: actor }}>
                  Give back
                </SendButton>
              )}
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}

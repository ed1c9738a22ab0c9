import type { Schemas } from '@ledger/client';
import { Badge, CharacterName } from '../components/index.js';
import { SendButton } from '../forms/buttons.js';
import { isolate } from '../isolate.js';
import { counted, labelOf } from '../wording.js';
import { Steps } from './declaration.js';

/** What earlier ticks have left standing: Defends, running algorithms and held Attacks. */
export function InPlay({ tick: { defends, algorithms, heldAttacks } }: { tick: Schemas['DonnerjackTick'] }) {
  if (defends.length + algorithms.length + heldAttacks.length === 0) return null;
  return (
    <>
      <h3>In play</h3>
      <ul class="rows">
        {defends.map(({ actor, by, attribute, persona }) => (
          <li key={`defend ${actor} ${attribute}`}>
            <span class="grow sentence">
              <CharacterName id={by.aion} name={by.name} /> defends against {labelOf(attribute)}
            </span>
            {persona && <Badge>Core</Badge>}
            <SendButton command="donnerjack.cancel-defend" input={{ actor, attribute }} />
          </li>
        ))}
        {algorithms.map(({ actor, by, name, ticks, ticksLeft, stepsLeft }) => (
          <li key={`run ${actor}`}>
            <span class="grow sentence">
              <CharacterName id={by.aion} name={by.name} /> runs {isolate(name)}
            </span>
            <Badge>{counted(ticksLeft, 'tick')} left</Badge>
            <SendButton command="donnerjack.stop-algorithm" input={{ actor }} />
            <Steps steps={stepsLeft} first={ticks - ticksLeft + 1} />
          </li>
        ))}
        {heldAttacks.map(({ id, by, against, attribute }) => (
          <li key={id}>
            <span class="grow sentence">
              <CharacterName id={by.aion} name={by.name} /> attacks{' '}
              <CharacterName id={against.aion} name={against.name} /> with {labelOf(attribute)}
            </span>
            <Badge tone="warn">Held</Badge>
            <SendButton command="donnerjack.cancel-attack" input={{ attack: id }} />
          </li>
        ))}
      </ul>
    </>
  );
}

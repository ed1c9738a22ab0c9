import type { Schemas } from '@ledger/client';
import { useState } from 'preact/hooks';
import { Checkbox, Empty, Loaded, Panel, Select } from '../components/index.js';
import { useDebounced, useRead, useTable } from '../ledger/index.js';
import { counted } from '../wording.js';
import { fairnessText } from './fairness.js';

const MOST_BARS = 20;

/** Counting reads the whole history, so it is repeated on request and not after every roll. */
export function DiceStats() {
  const { api, at, nameOf, memberName } = useTable();
  const [recounts, setRecounts] = useState(0);
  const [who, setWho] = useState('');
  const [source, setSource] = useState<'imported'>();
  const [undone, setUndone] = useState(false);
  const read = useRead(
    () => api.get('/stats/dice', { at, undone, source }),
    [useDebounced(at), recounts, undone, source],
  );
  const { characters = [], members = [] } = read.value ?? {};
  const rollers = [
    ...characters.map((one) => ({ ...one, id: `character ${one.character}`, name: nameOf(one.character) })),
    ...members.map(({ member, dice }) => ({
      id: `member ${member}`,
      name: `${memberName(member)}, for no character`,
      dice,
    })),
  ];
  const tools = (
    <>
      <Select
        aria-label="Which rolls"
        blank="Rolled in play"
        options={{ imported: 'Imported' }}
        onChange={(value) => setSource(value ? 'imported' : undefined)}
      />
      {rollers.length > 0 && (
        <Select aria-label="Whose dice" blank="Everyone" options={rollers} value={who} onChange={setWho} />
      )}
      <Checkbox checked={undone} onChange={() => setUndone(!undone)}>
        With undone rolls
      </Checkbox>
      <button onClick={() => setRecounts(recounts + 1)}>Count again</button>
    </>
  );
  return (
    <Panel title="How the dice fell" tools={tools}>
      <Loaded read={read}>
        {(stats) =>
          stats.rolls === 0 ? (
            <Empty>No dice have been rolled where you could see.</Empty>
          ) : (
            <ul class="tiles">
              {(rollers.find(({ id }) => id === who) ?? stats).dice.map((die) => (
                <Die key={die.sides} die={die} />
              ))}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}

function Die({ die: { sides, count, average, expected, faces, pValue } }: { die: Schemas['DieStats'] }) {
  const all =
    sides === 'F'
      ? [-1, 0, 1]
      : Array.from({ length: sides > MOST_BARS ? 0 : sides }, (_, index) => index + 1);
  const most = Math.max(...all.map((face) => faces[face] ?? 0));
  const describe = (face: number) => `${face}: ${counted(faces[face] ?? 0, 'time')}`;
  return (
    <li class="tile">
      <header>
        <strong>d{sides}</strong> <small>{counted(count, 'throw')}</small>
      </header>
      {all.length > 0 && (
        <div class="histogram" role="img" aria-label={all.map(describe).join(', ')}>
          {all.map((face) => (
            <span
              key={face}
              title={describe(face)}
              style={{ '--share': (faces[face] ?? 0) / most }}
              data-face={all.length <= 12 || face === 1 || face % 5 === 0 ? face : ''}
            />
          ))}
        </div>
      )}
      <small>
        Average <strong>{average.toFixed(1)}</strong>; a fair die’s is {expected}. {fairnessText(pValue)}
      </small>
    </li>
  );
}

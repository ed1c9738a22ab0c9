import type { Session } from '@ledger/client';
import { useContext, useState } from 'preact/hooks';
import { Badge, Empty, Loaded, Menu, Pager, Panel } from '../components/index.js';
import { useActions } from '../forms/actions.js';
import { FormButton } from '../forms/buttons.js';
import { isolate } from '../isolate.js';
import { useTable } from '../ledger/table.js';
import { useDebounced, useRead } from '../ledger/use-read.js';
import { PlaybackContext } from '../time/playback.js';
import { useUndo } from '../time/undo.js';
import { formatNumber, labelOf, whenText } from '../wording.js';
import { ForkDialog } from './fork-dialog.js';
import { Recap } from './recap.js';

const PAGE = 8;

export function Sessions() {
  const { api, at, campaign, lastChange } = useTable();
  const [after, setAfter] = useState<number>();
  const read = useRead(
    () => api.get('/sessions', { at, after, order: 'desc', limit: PAGE }),
    [after, useDebounced(lastChange(/^session\./))],
  );
  return (
    <Panel
      title="Sessions"
      tools={<FormButton command={campaign.session === null ? 'session.start' : 'session.end'} />}
    >
      <Loaded read={read}>
        {({ items, next }) => (
          <>
            {items.length === 0 && next === null && (
              <Empty>No session yet. Each one gets a recap and a replay.</Empty>
            )}
            <ul class="rows">
              {items.map((session) => (
                <SessionRow key={session.number} session={session} />
              ))}
            </ul>
            <Pager after={after} next={next} onChange={setAfter} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function SessionRow({ session: { number, title, start, end, totals } }: { session: Session }) {
  const { managesTable } = useTable();
  const { show } = useActions();
  const playback = useContext(PlaybackContext);
  const undo = useUndo();
  const sums = Object.entries(totals).filter(([, total]) => total !== 0);
  return (
    <li aria-label={`Session ${number}`}>
      <span class="step">{number}</span>
      <div class="grow">
        <strong>{isolate(title ?? `Session ${number}`)}</strong>{' '}
        {!end && <Badge tone="good">Under way</Badge>}
        <small class="block">{whenText(start.at)}</small>
      </div>
      <button onClick={() => show(<Recap session={number} />)}>Recap</button>
      <button onClick={() => playback?.playFrom(start.seq)}>Replay</button>
      {managesTable && (
        <Menu label={`More for session ${number}`}>
          <FormButton command="session.amend" given={{ session: number }} start={{ title: title ?? '' }}>
            Change the title
          </FormButton>
          <button onClick={() => undo({ session: number }, `Undo all of session ${number}?`)}>
            Undo the whole session
          </button>
          <button onClick={() => show(<ForkDialog at={start.seq - 1} />)}>Fork from before it</button>
        </Menu>
      )}
      {end && sums.length > 0 && (
        <div class="chips totals">
          {sums.map(([name, total]) => (
            <Badge key={name}>
              {labelOf(name)} {formatNumber(total)}
            </Badge>
          ))}
        </div>
      )}
    </li>
  );
}

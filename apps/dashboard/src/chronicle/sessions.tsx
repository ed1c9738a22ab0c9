import type { Session } from '@ledger/client';
import { useState } from 'preact/hooks';
import { Badge, List, Loaded, Menu, Pager, Panel } from '../components/index.js';
import { DialogButton, FormButton } from '../forms/index.js';
import { useDebounced, useRead, useTable } from '../ledger/index.js';
import { useStartReplay } from '../replay/start.js';
import { useUndo } from '../time/use-undo.js';
import { formatNumber, isolate, whenText, wordsOf } from '../wording.js';
import { ForkDialog } from './fork-dialog.js';
import { RecapDialog } from './recap.js';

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
            <List of={items} empty={next === null && 'No session yet. Each one gets a recap and a replay.'}>
              {(session) => <SessionRow key={session.number} session={session} />}
            </List>
            <Pager after={after} next={next} onChange={setAfter} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function SessionRow({ session }: { session: Session }) {
  const { number, title, summary, starred, start, end, totals } = session;
  const { managesTable } = useTable();
  const startReplay = useStartReplay();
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
      <DialogButton opens={<RecapDialog session={number} />}>Recap</DialogButton>
      <button onClick={() => startReplay({ session: number })}>Replay</button>
      {starred.length > 0 && (
        <button onClick={() => startReplay({ session: number, only: 'starred' })}>Highlights</button>
      )}
      {managesTable && (
        <Menu label={`More for session ${number}`}>
          <FormButton command="session.amend" given={{ session: number }} current={{ title, summary }}>
            Change the title or summary
          </FormButton>
          <button onClick={() => undo({ session: number })}>Undo the whole session</button>
          <DialogButton opens={<ForkDialog at={start.seq - 1} />}>Fork from before it</DialogButton>
        </Menu>
      )}
      {summary && <p class="summary">{summary}</p>}
      {end && sums.length > 0 && (
        <div class="chips totals">
          {sums.map(([name, total]) => (
            <Badge key={name}>
              {wordsOf(name)} {formatNumber(total)}
            </Badge>
          ))}
        </div>
      )}
    </li>
  );
}

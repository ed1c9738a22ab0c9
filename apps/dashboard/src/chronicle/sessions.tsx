import type { Session } from '@ledger/client';
import { useContext, useState } from 'preact/hooks';
import { Badge, Checkbox, Copyable, Dialog, List, Loaded, Menu, Pager, Panel } from '../components/index.js';
import { DialogButton, FormButton } from '../forms/index.js';
import { useDebounced, useRead, useTable } from '../ledger/index.js';
import { PlaybackContext } from '../time/playback.js';
import { useUndo } from '../time/use-undo.js';
import { formatNumber, isolate, labelOf, whenText } from '../wording.js';
import { ForkDialog } from './fork-dialog.js';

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

function SessionRow({ session: { number, title, start, end, totals } }: { session: Session }) {
  const { managesTable } = useTable();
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
      <DialogButton opens={<Recap session={number} />}>Recap</DialogButton>
      <button onClick={() => playback?.playFrom(start.seq)}>Replay</button>
      {managesTable && (
        <Menu label={`More for session ${number}`}>
          <FormButton command="session.amend" given={{ session: number }} start={{ title: title ?? '' }}>
            Change the title
          </FormButton>
          <button onClick={() => undo({ session: number })}>Undo the whole session</button>
          <DialogButton opens={<ForkDialog at={start.seq - 1} />}>Fork from before it</DialogButton>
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

function Recap({ session }: { session: number }) {
  const [secrets, setSecrets] = useState(false);
  return (
    <Dialog title={`Recap of session ${session}`}>
      <p class="quiet">Markdown, to paste into the group’s chat or wiki.</p>
      <Checkbox checked={secrets} onChange={() => setSecrets(!secrets)}>
        Include the secrets that I can see
      </Checkbox>
      {/* The key drops the text with the secrets at once, and not when the text without them has come. */}
      <RecapText key={secrets} session={session} secrets={secrets} />
    </Dialog>
  );
}

function RecapText({ session, secrets }: { session: number; secrets: boolean }) {
  const { api, at, revision } = useTable();
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const read = useRead(() => api.recap(session, { at, secrets, timeZone }), [revision]);
  return <Loaded read={read}>{(text) => <Copyable label="Recap" text={text} rows={16} />}</Loaded>;
}

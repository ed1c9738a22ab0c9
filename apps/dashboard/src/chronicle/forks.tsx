import type { Fork } from '@ledger/client';
import { Badge, Confirm, List, Loaded, Panel, useRequest } from '../components/index.js';
import { DialogButton, useActions } from '../forms/index.js';
import { linkFor, sendOnce, useRead, useTable } from '../ledger/index.js';
import { savedKeys } from '../sign-in/saved-keys.js';
import { isolate, whenText } from '../wording.js';
import { ForkDialog } from './fork-dialog.js';

/** Every fork for a GM, and for anyone else those that are open to the table. */
export function Forks() {
  const { api, at, isGm, managesKeys, openForks, you } = useTable();
  const read = useRead(async () => (isGm ? api.all('/forks') : openForks), [openForks]);
  // The original's key opens no fork of a fork.
  if (you.keyOf !== undefined || (!isGm && openForks.length === 0)) return null;
  const tools = isGm && managesKeys && <DialogButton opens={<ForkDialog at={at} />}>Fork</DialogButton>;
  return (
    <Panel title="Forks" tools={tools}>
      <Loaded read={read}>
        {(forks) => (
          <List
            of={forks}
            empty="None yet. A fork is a second campaign that branches off, to try something out."
          >
            {(fork) => <ForkRow key={fork.id} fork={fork} />}
          </List>
        )}
      </Loaded>
    </Panel>
  );
}

function ForkRow({ fork }: { fork: Fork }) {
  const { api, isGm, managesKeys, isViewingAs, enterFork } = useTable();
  const { report } = useActions();
  const { run, busy } = useRequest();
  const { id, name, at, lastPlayed, open, archived } = fork;
  const ownKey = savedKeys().find(({ campaignId }) => campaignId === id)?.key;
  const opening = open ? (
    <button aria-busy={busy} onClick={() => run(() => api.forks.close(id).catch(report))}>
      Close to the table
    </button>
  ) : (
    <DialogButton opens={<OpenFork fork={fork} />}>Open to the table</DialogButton>
  );
  return (
    <li aria-label={name}>
      <div class="grow">
        <strong>{isolate(name)}</strong> {open && <Badge tone="good">Open to the table</Badge>}{' '}
        {archived && <Badge>Archived</Badge>}
        <small class="block">
          From #{at} · last played {whenText(lastPlayed)}
        </small>
      </div>
      {isGm && managesKeys && opening}
      {isGm && ownKey !== undefined && (
        <button onClick={() => location.assign(linkFor(ownKey))}>Use its own link</button>
      )}
      {open && !isViewingAs && (
        <button class="primary" onClick={() => enterFork(id)}>
          Enter
        </button>
      )}
    </li>
  );
}

function OpenFork({ fork: { id, name, at } }: { fork: Fork }) {
  const { api } = useTable();
  return (
    <Confirm
      title={`Open ${isolate(name)} to the table?`}
      verb="Open to the table"
      onConfirm={() => sendOnce(['open fork', id], (options) => api.forks.open(id, options))}
    >
      <p>
        Everyone here can then enter it from their own page, and play as they did at #{at}. Anyone who has
        joined since can watch. Its secrets stay secret, but all that is public there is theirs to read.
      </p>
    </Confirm>
  );
}

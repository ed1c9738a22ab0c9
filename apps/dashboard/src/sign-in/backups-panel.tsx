import type { LedgerClient, Schemas } from '@ledger/client';
import { useEffect, useState } from 'preact/hooks';
import { Loaded, Panel } from '../components/index.js';
import { useRead } from '../ledger/index.js';
import { counted, formatNumber, whenText } from '../wording.js';

type Backups = Schemas['Backups'];

const READ_EVERY_MS = 5000;

const OCCASIONS: Record<Backups['items'][number]['reason'], string> = {
  session: 'at the end of a session',
  daily: 'for the day',
  access: 'after a change to campaigns or keys',
  start: 'when the server started',
  stop: 'when the server stopped',
  upgrade: 'before this release first wrote to the store',
  manual: 'on request',
  restored: 'after a restore',
  replaced: 'of the store that a restore replaced',
  rescued: 'of a store that was removed',
};

const NOT_AUTOMATIC = {
  off: 'Automatic backups are off, since the server was started with “--backups off”.',
  'not-sqlite': 'This server keeps its campaigns in a shared database. Back that up with its own tools.',
};

/** The server's automatic backups: the last one, and what is wrong if anything is. */
export function BackupsPanel({ client }: { client: LedgerClient }) {
  const [reads, setReads] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setReads((count) => count + 1), READ_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  const read = useRead(() => client.backups(), [reads]);
  return (
    <Panel title="Automatic backups">
      <Loaded read={read}>
        {({ automatic, folder, items, outOfReach, failure }) => (
          <>
            {failure && (
              <p class="error-message" role="alert">
                {failure.detail}
              </p>
            )}
            {automatic !== 'on' && <p class="advice">{NOT_AUTOMATIC[automatic]}</p>}
            {automatic === 'on' && items.length === 0 && !failure && (
              <p class="quiet">None yet. The first is made once there is a campaign.</p>
            )}
            {items[0] && <LastBackup last={items[0]} count={items.length} folder={folder ?? ''} />}
            {outOfReach.map((one) => (
              <p class="advice" key={one.folder}>
                Deleting and redacting do not reach the backups in <code>{one.folder}</code>. {one.detail}
              </p>
            ))}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

const LastBackup = ({
  last,
  count,
  folder,
}: {
  last: Backups['items'][number];
  count: number;
  folder: string;
}) => (
  <>
    <p>
      Last backup: <time dateTime={last.at}>{whenText(last.at)}</time>, {OCCASIONS[last.reason]} (
      {formatNumber(Math.ceil(last.bytes / 1000))} KB).{' '}
      {last.sound ? 'It has been checked.' : <strong>A campaign in it is damaged.</strong>}
    </p>
    <small>
      The server has {counted(count, 'backup')} in <code>{folder}</code>. To go back to the last, stop the
      server and run this where you start it: <code>{last.restoreCommand}</code>
    </small>
  </>
);

import { SendButton } from '../forms/index.js';
import { errorText, useTable } from '../ledger/index.js';
import { AlarmBanner } from '../witness/alarm.js';
import { ShieldBanner } from '../witness/shield.js';
import { isolate, listed } from '../wording.js';
import { InForkBanner, OpenForkBanner } from './fork-banners.js';

/** Warnings and notices that stay above every tab. */
export function Banners({ onShowMembers }: { onShowMembers: () => void }) {
  const table = useTable();
  const { campaign, connected, loadError, you, isViewingAs, viewAs, managesTable, origin } = table;
  const lockedOut = table.members.filter(table.lacksLink).map(({ name }) => isolate(name));
  return (
    <div class="banners">
      <AlarmBanner witness={table.store.witness} />
      <ShieldBanner />
      {(!connected || loadError !== undefined) && (
        <p class="banner" role="alert">
          {connected
            ? `The page is behind. ${errorText(loadError)}`
            : 'Disconnected. The page catches up by itself when the server is back.'}
        </p>
      )}
      {campaign.archived && (
        <section class="banner viewing" aria-label="Archived">
          <p class="grow">
            {table.isUnsealed
              ? 'This campaign is archived and unsealed. You can read every secret, but nobody can play.'
              : 'This campaign is archived. You can still read it, but nobody can play.'}
          </p>
          <SendButton command="campaign.archive" input={{ archived: false }}>
            Bring it back
          </SendButton>
        </section>
      )}
      {!isViewingAs && (you.keyOf === undefined ? <OpenForkBanner /> : <InForkBanner />)}
      {isViewingAs && (
        <section class="banner viewing" aria-label="Viewing as a member">
          <p class="grow">
            You see what {isolate(you.name)} sees, except what is sealed from you. You cannot act here.
          </p>
          <button onClick={() => viewAs(undefined)}>Back to my view</button>
        </section>
      )}
      {managesTable && origin?.kind === 'restored' && lockedOut.length > 0 && (
        <section class="banner restored" aria-label="New links needed">
          <p class="grow">
            This is a restored copy. Old links do not open it, so {listed(lockedOut)} cannot get in yet.
          </p>
          <button onClick={onShowMembers}>Make new links</button>
        </section>
      )}
    </div>
  );
}

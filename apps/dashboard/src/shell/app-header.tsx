import { Icon, Menu, useListener } from '../components/index.js';
import { DialogButton, FormButton, useActions } from '../forms/index.js';
import { Palette } from '../forms/palette.js';
import { forgetBids, useTable } from '../ledger/index.js';
import { HomeScreenButton } from '../sign-in/home-screen-button.js';
import { forgetMemberWithKey } from '../sign-in/saved-keys.js';
import { ViewAsDialog } from '../table/members.js';
import { OwnLink, ReplaceOwnLinkButton } from '../table/own-link.js';
import { Shield } from '../witness/shield.js';
import { gameTimeText, isolate, whenText } from '../wording.js';
import { applyTheme } from './theme.js';

export interface AppHeaderProps {
  memberKey: string;
  onKeyChange: (key: string | undefined) => void;
}

export function AppHeader({ memberKey, onKeyChange }: AppHeaderProps) {
  const { campaign, origin, openForks, you, may, managesTable, isViewingAs } = useTable();
  const { showAbove } = useActions();
  const acts = may('note.add');
  const openPalette = () => !document.querySelector('.palette') && showAbove(<Palette />);

  useListener(['keydown'], (event) => {
    if (!acts || event.key !== 'k' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    openPalette();
  });

  const sessionButton = <FormButton command={campaign.session === null ? 'session.start' : 'session.end'} />;
  const signOut = () => {
    forgetMemberWithKey(memberKey);
    for (const id of [campaign.id, you.keyOf ?? [], openForks.map((fork) => fork.id)].flat()) forgetBids(id);
    onKeyChange(undefined);
  };
  return (
    <header class="app-header">
      <Icon name="d20" />
      <div class="grow">
        <h1>{campaign.name}</h1>
        <small>
          {origin?.kind === 'restored' && `Restored ${whenText(origin.at)} · `}
          {origin?.kind === 'forked' && 'Fork · '}
          {campaign.session === null ? 'Between sessions' : `Session ${campaign.session}`} ·{' '}
          {gameTimeText(campaign.clock.elapsed)}
        </small>
      </div>
      <span class="buttons wide-only">
        <FormButton command="clock.advance" />
        {sessionButton}
      </span>
      {acts && (
        <button aria-label="All actions" title="Ctrl+K" aria-keyshortcuts="Control+K" onClick={openPalette}>
          <Icon name="search" /> <span class="wide-only">All actions</span>
        </button>
      )}
      <Shield />
      <Menu
        label={`${isViewingAs ? 'Viewing' : 'Signed in'} as ${isolate(you.name)}`}
        face={<span class="you">{you.name}</span>}
      >
        {sessionButton}
        {managesTable && <DialogButton opens={<ViewAsDialog />}>View the table as…</DialogButton>}
        {!isViewingAs && <DialogButton opens={<OwnLink memberKey={memberKey} />}>Show my link</DialogButton>}
        <ReplaceOwnLinkButton />
        {!isViewingAs && <HomeScreenButton />}
        <button onClick={() => applyTheme('light')}>Light</button>
        <button onClick={() => applyTheme('dark')}>Dark</button>
        <button onClick={() => applyTheme('device')}>Follow the device</button>
        <button onClick={() => onKeyChange(undefined)}>Other tables</button>
        <button onClick={signOut}>Sign out and forget my link</button>
      </Menu>
    </header>
  );
}

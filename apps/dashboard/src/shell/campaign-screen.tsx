import { ActionsProvider } from '../forms/index.js';
import { useTable } from '../ledger/index.js';
import { Replay } from '../replay/replay.js';
import { StartReplay, useReplayStart } from '../replay/start.js';
import type { AppHeaderProps } from './app-header.js';
import { CampaignPage } from './campaign-page.js';
import { SendingNotices } from './sending-notices.js';

/** The campaign's page, or a replay in its place. Dialogs and notices may hold secrets, so they wait for a replay to end. */
export function CampaignScreen(props: AppHeaderProps) {
  const [replay, setReplay] = useReplayStart(useTable().campaign.id);
  return (
    <StartReplay.Provider value={setReplay}>
      <ActionsProvider isHeld={replay !== null}>
        {replay ? <Replay start={replay} onChange={setReplay} /> : <CampaignPage {...props} />}
        <SendingNotices isHeld={replay !== null} />
      </ActionsProvider>
    </StartReplay.Provider>
  );
}

import { Panel } from '../components/index.js';
import { SendButton } from '../forms/index.js';
import { useTable } from '../ledger/index.js';

/** Archiving, and then unsealing. */
export function Ending() {
  const { campaign, isUnsealed, may } = useTable();
  if (!campaign.archived && may('campaign.archive'))
    return (
      <Panel title="When the story is over" tools={<SendButton command="campaign.archive" input={{}} />}>
        <p class="quiet">
          Everyone can still read an archived campaign, but nobody can play until you bring it back. You can
          then unseal it too, which shows the table every secret. To have it erased for good, ask whoever runs
          the server.
        </p>
      </Panel>
    );
  if (isUnsealed || !may('campaign.unseal')) return null;
  return (
    <Panel title="Tell the whole story" tools={<SendButton command="campaign.unseal" input={{}} />}>
      <p class="quiet">
        Unsealing shows everyone every secret so far, including whispers and private notes, so ask the table
        first. Each player can then check every roll and every rule. It cannot be undone.
      </p>
    </Panel>
  );
}

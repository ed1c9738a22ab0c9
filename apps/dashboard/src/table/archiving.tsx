import { Panel } from '../components/index.js';
import { SendButton } from '../forms/buttons.js';
import { useTable } from '../ledger/table.js';

export function Archiving() {
  const { campaign, may } = useTable();
  if (campaign.archived || !may('campaign.archive')) return null;
  return (
    <Panel title="When the story is over" tools={<SendButton command="campaign.archive" input={{}} />}>
      <p class="quiet">
        Everyone can still read an archived campaign, but nobody can play until you bring it back. To have it
        erased for good, ask whoever runs the server.
      </p>
    </Panel>
  );
}

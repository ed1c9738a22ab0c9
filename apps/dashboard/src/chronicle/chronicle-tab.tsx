import { Panel, saveFile, useRequest } from '../components/index.js';
import { useActions } from '../forms/index.js';
import { Rollers } from '../imports/luck.js';
import { ImportButton } from '../imports/moving-in.js';
import { useTable } from '../ledger/index.js';
import { Audit } from './audit.js';
import { DiceStats } from './dice-stats.js';
import { Forks } from './forks.js';
import { Search } from './search.js';
import { Sessions } from './sessions.js';
import { Spreadsheets } from './spreadsheets.js';

export const ChronicleTab = () => (
  <>
    <Search />
    <Sessions />
    <DiceStats />
    <Panel title="Luck over the years" tools={<ImportButton>Import past rolls</ImportButton>}>
      <Rollers />
    </Panel>
    <Audit />
    <Forks />
    <Spreadsheets />
    <Copies />
  </>
);

function Copies() {
  const { api, at, campaign, shown } = useTable();
  const { report } = useActions();
  const { run, busy } = useRequest();
  const save = () => run(() => saveFile(`${campaign.id}-${shown}.jsonl`, api.export({ at })).catch(report));
  return (
    <Panel title="Copies">
      <ul class="rows">
        <li>
          <span class="grow">
            The ledger as you may see it, to keep and to check offline. A backup with every secret in it takes
            the admin key.
          </span>
          <button aria-busy={busy} onClick={save}>
            Export
          </button>
        </li>
      </ul>
    </Panel>
  );
}

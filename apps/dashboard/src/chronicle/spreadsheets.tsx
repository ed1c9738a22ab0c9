import { useState } from 'preact/hooks';
import {
  Checkbox,
  Confirm,
  KeyLink,
  Notice,
  Panel,
  saveFile,
  SelectField,
  useRequest,
} from '../components/index.js';
import { DialogButton, useActions } from '../forms/index.js';
import { sendOnce, useTable } from '../ledger/index.js';

const LISTS = {
  events: 'Events, with each change to a number',
  characters: 'Characters and their sheets',
  items: 'Items',
  stash: 'The party’s stash',
  sessions: 'Sessions',
  'stats/dice': 'Dice, by roller and face',
};
type List = keyof typeof LISTS;

const ListField = ({ list, onChange }: { list: List; onChange: (list: List) => void }) => (
  <SelectField
    label="Which list"
    options={LISTS}
    value={list}
    onChange={(chosen) => onChange(chosen as List)}
  />
);

export function Spreadsheets() {
  const { api, at, campaign, shown, managesKeys } = useTable();
  const { report } = useActions();
  const { run, busy } = useRequest();
  const [list, setList] = useState<List>('events');
  const save = (ending: string, fetch: () => Promise<Response>) => () =>
    run(() => saveFile(`${campaign.id}-${shown}${ending}`, fetch()).catch(report));
  const saveCsv = save(`-${list.replace('/', '-')}.csv`, () => api.csvOf(`/${list}`, { at }));
  return (
    <Panel title="Spreadsheets and dashboards">
      <ListField list={list} onChange={setList} />
      <ul class="rows">
        <li>
          <span class="grow">That list as you may see it, for a spreadsheet.</span>
          <button aria-busy={busy} onClick={saveCsv}>
            Download CSV
          </button>
        </li>
        {managesKeys && (
          <li>
            <span class="grow">An address from which a spreadsheet keeps itself up to date.</span>
            <DialogButton opens={<NewLink list={list} />}>Make a link</DialogButton>
          </li>
        )}
        <li>
          <span class="grow">
            All that you may see as one SQLite file, for Datasette, Metabase or Grafana.
          </span>
          <button aria-busy={busy} onClick={save('.sqlite', () => api.tables({ at }))}>
            Download tables
          </button>
        </li>
      </ul>
    </Panel>
  );
}

function NewLink({ list }: { list: List }) {
  const { api, you } = useTable();
  const { show } = useActions();
  const issue = async (form: FormData) => {
    const wanted = {
      name: 'Spreadsheet',
      commands: [],
      reads: form.has('secrets') ? ('all' as const) : ('public' as const),
    };
    const { key } = await sendOnce(['issue key', api.id, you.id, wanted], (options) =>
      api.keys.issue(you.id, wanted, options),
    );
    return <Link readKey={key} firstList={list} />;
  };
  return (
    <Confirm title="A link for a spreadsheet" verb="Make the link" onConfirm={issue} onDone={show}>
      <p>
        It holds a new key of yours that only reads. Whoever can open the spreadsheet can find that key, and
        read every list with it.
      </p>
      <Checkbox name="secrets">Let it read my secrets too</Checkbox>
      <p class="quiet">Otherwise it reads only what is public. To end it, delete the key in the Table tab.</p>
    </Confirm>
  );
}

function Link({ readKey, firstList }: { readKey: string; firstList: List }) {
  const { api } = useTable();
  const [list, setList] = useState(firstList);
  const linkAt = (address: string) =>
    `${address}v1/campaigns/${api.id}/${list}?format=csv&access_token=${readKey}`;
  return (
    <Notice title="The link for your spreadsheet">
      <p>
        In Google Sheets, put it in <code>=IMPORTDATA("…")</code>. In Excel, use Data, From Web. It is shown
        only now, and its key serves for each list.
      </p>
      <ListField list={list} onChange={setList} />
      <KeyLink label="The link" memberKey={readKey} linkAt={linkAt} />
    </Notice>
  );
}

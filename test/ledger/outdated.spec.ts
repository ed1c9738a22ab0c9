import { Ledger, verifyStored } from '@ledger/ledger';
import { anyPlayer, command, CommandInput, event, Rulebook } from '@ledger/rulebook';
import { NO_CACHE, openStore } from '@ledger/store';
import { tableRules } from '@ledger/table';
import { LedgerTable } from '@test/ledger-table';
import { z } from 'zod';
import { rulebook } from '../../apps/api/src/rulebook.js';

const OUTDATED = {
  kind: 'unavailable',
  code: 'server-outdated',
  message: expect.stringMatching(/out of date.*Upgrade/),
};

const waved = event({ type: 'table.waved', summary: '', shape: z.strictObject({}), text: () => 'A wave' });
const wave = command({
  name: 'table.wave',
  summary: '',
  input: CommandInput,
  sender: anyPlayer,
  decide: (_, context) => context.emit(waved, {}),
});
const withWaving = { ...tableRules, definitions: [...tableRules.definitions, waved, wave] };

let table: LedgerTable;
/** Changes each record on its way out of the real store. */
let alter;

beforeEach(async () => {
  const real = await openStore(':memory:');
  alter = (record) => record;
  const store = {
    append: real.append.bind(real),
    follow: real.follow.bind(real),
    epoch: real.epoch.bind(real),
    close: real.close.bind(real),
    async read(...args) {
      const read = await real.read(...args);
      return { ...read, records: read.records.map((record) => alter(record)) };
    },
  };
  table = await LedgerTable.create({ store });
});
afterEach(() => table.close());

/** Sends a command through a second server on the same store. */
async function sendThrough(later: Rulebook, name: string, input: object) {
  const campaign = await new Ledger({ rulebook: later, store: table.store, cache: NO_CACHE }).find(table.id);
  await campaign.submit({ command: later.commands.get(name), input, credential: table.credentialOf('ana') });
}

const editMetadata = (change) => (record) =>
  record.revision === 6 ? { ...record, metadata: change(record.metadata) } : record;

const note = () => table.send('gm', 'note.add', { text: 'Hello' });

it.each([
  [
    'a later rules version',
    new Rulebook(tableRules, rulebook.games, rulebook.version + 1),
    'note.add',
    { text: 'Hi' },
  ],
  ['a type of event that it does not know', new Rulebook(withWaving, rulebook.games), 'table.wave', {}],
])(
  'says that it is out of date at %s, ends its followers and writes nothing',
  async (_, later, name, input) => {
    const campaign = await table.campaign();
    const followed = campaign
      .follow(table.credentialOf('ana'), 6, new AbortController().signal)
      .next()
      .catch((error) => error);
    await sendThrough(later, name, input);

    await expect(note()).rejects.toMatchObject(OUTDATED);
    await expect(table.read()).rejects.toMatchObject(OUTDATED);
    await expect(campaign.read(table.credentialOf('admin'), { evenIfDamaged: true })).rejects.toMatchObject(
      OUTDATED,
    );
    expect(await followed).toMatchObject(OUTDATED);
    expect([table.ledger.outdatedCampaigns, table.ledger.damagedCampaigns]).toEqual([1, 0]);

    await table.restart({ rulebook: later });
    expect(await verifyStored(await table.read('admin'))).toMatchObject({
      sound: true,
      unchecked: 0,
      head: { seq: 7 },
    });
  },
);

it('says the same at a later format', async () => {
  await note();
  alter = editMetadata((json) => json.replace('"format":1', '"format":3'));
  await table.restart();
  await expect(table.read()).rejects.toMatchObject(OUTDATED);
});

it('lists no new campaign after a listing of a later format', async () => {
  alter = (record) => (record.type === 'campaign.listed' ? { ...record, metadata: '{"format":2}' } : record);
  await table.restart();
  await expect(table.ledger.factory.create({ name: 'Other' })).rejects.toMatchObject(OUTDATED);
});

it('still calls it damage when a stored version no longer matches its hash', async () => {
  await note();
  alter = editMetadata((json) => json.replace(/"rules":\d+/, '"rules":99'));
  await table.restart();
  await expect(table.read()).rejects.toMatchObject({ code: 'campaign-damaged' });
});

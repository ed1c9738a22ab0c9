import { listEntries, showEntry } from '@ledger/ledger';
import { anyPlayer, command, CommandInput, RequiredField, Rulebook, whole } from '@ledger/rulebook';
import { tableRules } from '@ledger/table';
import { LedgerTable } from '@test/ledger-table';

class PadInput extends CommandInput {
  @RequiredField(whole(1, 2000), 'How many events') count;
}

const pad = command({
  name: 'game.pad',
  summary: '',
  input: PadInput,
  sender: anyPlayer,
  decide: ({ count }, play) => play.pad(count),
});

const rulebook = new Rulebook(tableRules, [
  { name: 'game', title: 'A game', totals: [], definitions: [pad] },
]);

it('keeps an entry of a thousand events whole, across pages and a restart, and refuses a longer one', async () => {
  const table = await LedgerTable.create({ rulebook });
  for (const count of [1000, 1, 300]) await table.send('gm', 'game.pad', { count });
  await expect(table.send('gm', 'game.pad', { count: 1001 })).rejects.toMatchObject({
    code: 'entry-too-large',
  });
  await table.restart();

  const reading = await table.read();
  const holding = async (seq) => (await showEntry(reading, seq)).seq;
  expect(await Promise.all([7, 500, 1006, 1007, 1008].map(holding))).toEqual([1006, 1006, 1006, 1007, 1307]);
  const { items } = await listEntries(reading, { after: 6, limit: 9 });
  expect(items.map(({ events }) => events.length)).toEqual([1000, 1, 300]);
  const positions = await Promise.all([1005, 1006, 1306].map(async (at) => (await reading.at(at)).position));
  expect(positions).toEqual([6, 1006, 1007]);
  await table.close();
});

import { ViewerFilter } from '@ledger/ledger';
import { LedgerTable } from '@test/ledger-table';
import { Messages } from './messages.js';

it('serialises an entry once for the GMs, once for the others who see it, and once for those who do not', async () => {
  const table = await LedgerTable.create();
  const entry = await table.send('ana', 'note.add', { text: 'I pocket the ring.', visibility: 'private' });
  const shown = jest.spyOn(ViewerFilter.prototype, 'shown');
  const [messages, told] = [new Messages(), []];
  for (const member of ['gm', 'ben', 'ana', 'cy', 'eye']) {
    told.push(messages.for((await table.read(member)).viewerFilter, entry).includes('the ring'));
  }
  expect(told).toEqual([true, false, true, false, false]);
  expect(shown).toHaveBeenCalledTimes(3);
  await table.close();
});

it("does not pass on a GM's sentence, which names the hidden NPC in a disclosed roll", async () => {
  const table = await LedgerTable.create();
  await table.send('gm', 'character.create', { name: 'Pale King', kind: 'npc', hidden: true });
  const roll = await table.send('gm', 'dice.roll', { character: 'pale-king', formula: '1d20' });
  await table.send('gm', 'ledger.disclose', { entry: roll.seq });
  const messages = new Messages();
  const messageFor = async (member) => String(messages.for((await table.read(member)).viewerFilter, roll));
  expect(await messageFor('gm')).toContain('Pale King rolls');
  expect(await messageFor('ana')).toContain('Someone rolls');
  await table.close();
});

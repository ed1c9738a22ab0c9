import { withSharedServer } from '@test/server';

const held = withSharedServer();

async function warningsOfUndo({ gm }, input = {}) {
  const { offers } = await gm.ok('POST', '/offers', { intents: [{ command: 'ledger.undo', input }] });
  return offers[0].quotes.map(({ text }) => text.replace('What this revealed stays known: ', ''));
}

async function trial() {
  const table = await held.server.table({ rulesets: ['ethnis'], settings: { tableDice: 'all' } });
  await table.gm.send('character.create', { name: 'Mara', player: 'ana' });
  await table.gm.send('ethnis.start-trial', { belligerents: ['mara'] });
  const ante = await table.ana.send('ethnis.ante', { character: 'mara', count: 2, cards: ['9H', '4S'] });
  return { table, ante, deck: () => table.ben.get('/ethnis/decks/mara') };
}

it("says that an undone Upkeep's hands are known, until they are discarded again", async () => {
  const { table, deck } = await trial();
  await table.ana.send('ethnis.end-turn', { character: 'mara' });
  expect(await warningsOfUndo(table)).toEqual([]);
  await table.gm.send('ethnis.upkeep');
  expect(await warningsOfUndo(table)).toEqual(["Mara's hand"]);
  await table.gm.send('ledger.undo');
  expect(await deck()).toMatchObject({ hand: { count: 2 }, known: ['4S', '9H'] });
  await table.gm.send('ethnis.upkeep');
  expect(await deck()).not.toHaveProperty('known');
});

it('says so of one played card, and of nothing once the Ante has been undone too', async () => {
  const { table, ante, deck } = await trial();
  await table.ana.send('ethnis.partial-action', { character: 'mara', card: '4S', description: 'Ducks' });
  expect(await warningsOfUndo(table)).toEqual([expect.stringMatching(/^that Mara held .*Spades$/)]);
  await table.gm.send('ledger.undo');
  expect((await deck()).known).toEqual(['4S']);
  await table.gm.send('ledger.undo', { entry: ante.seq });
  await table.ana.send('ethnis.ante', { character: 'mara', count: 1, cards: ['4S'] });
  expect(await deck()).not.toHaveProperty('known');
});

it('says so of a Factor that was revealed', async () => {
  const { table } = await trial();
  const factors = [{ reason: 'Rust', value: 2, unseen: true }];
  await table.gm.send('ethnis.set-obstacle', { name: 'Door', target: 6, factors });
  await table.gm.send('ethnis.reveal-factor', { obstacle: 'door', factor: 'Rust' });
  expect(await warningsOfUndo(table)).toEqual(['the Factor Rust of Door']);
  await table.gm.send('ledger.undo');
  expect((await table.gm.get('/ethnis/obstacles/door')).known).toEqual(['Rust']);
});

it("says that an undone tick's declarations are known, until it is resolved again", async () => {
  const table = await held.server.table({ rulesets: ['donnerjack'] });
  const { gm, ana, ben } = table;
  await gm.send('character.create', { name: 'Seaga', player: 'ana' });
  await gm.send('donnerjack.set-sheet', { character: 'seaga', attributes: { will: 10 } });
  await ana.send('donnerjack.declare', { actor: 'seaga', action: 'defend', attribute: 'will' });
  await gm.send('donnerjack.resolve-tick');
  expect(await warningsOfUndo(table)).toEqual(['what was declared for tick 1']);
  await gm.send('ledger.undo');
  expect(await ben.get('/donnerjack/tick')).toMatchObject({ number: 1, known: true, declarations: [] });
  await gm.send('ledger.redo');
  expect(await ben.get('/donnerjack/tick')).not.toHaveProperty('known');
});

it('names a revealed NPC, an opened sheet and a disclosure, in one warning for a run of entries', async () => {
  const table = await held.server.table({ rulesets: [] });
  const { gm } = table;
  const { seq: after } = await gm.send('character.create', { name: 'Lich', kind: 'npc', hidden: true });
  await gm.send('character.reveal', { character: 'lich' });
  await gm.send('character.open-sheet', { character: 'lich' });
  const { seq } = await gm.send('note.add', { text: 'It lies', visibility: 'private' });
  await gm.send('ledger.disclose', { entry: seq });
  expect(await warningsOfUndo(table, { after })).toEqual([
    `that Lich is in the story, Lich's sheet and what entry ${seq} disclosed`,
  ]);
  await gm.send('ledger.undo', { after });
  expect(await gm.all('/characters')).toMatchObject([{ hidden: true, known: true }]);
  expect(await table.ana.all('/characters')).toEqual([]);
});

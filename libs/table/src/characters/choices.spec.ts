import { RulesTable } from '@ledger/testing';

/** An Ogre, Ana's Corwin, Ben's Eric, the retired Bleys, and the hidden Spy. */
function tableWithCast() {
  const table = new RulesTable([]);
  table.send('gm', 'character.create', { name: 'Ogre', kind: 'npc' });
  table.send('gm', 'character.create', { name: 'Corwin', player: 'ana' });
  table.send('gm', 'character.create', { name: 'Eric', player: 'ben' });
  table.send('gm', 'character.create', { name: 'Bleys' });
  table.send('gm', 'character.retire', { character: 'bleys' });
  table.send('gm', 'character.create', { name: 'Spy', kind: 'npc', hidden: true });
  return table;
}

it('lists a player’s own characters to act, and anyone in play whom they know of as a target', async () => {
  const table = tableWithCast();
  expect(await table.choices('ana', 'character.give', 'character')).toEqual(['Corwin']);
  expect(await table.choices('ana', 'character.give', 'to')).toEqual([
    'Corwin',
    'Eric',
    'Ogre',
    'The party’s stash',
  ]);
  expect(await table.choices('gm', 'character.damage', 'character')).toEqual([
    'Corwin',
    'Eric',
    'Ogre',
    'Spy',
  ]);
  expect(await table.choices('gm', 'character.reveal', 'character')).toEqual(['Spy']);
  expect(await table.choices('gm', 'character.retire', 'character')).toContain('Bleys');
});

it('narrows a field by the rest of the input', async () => {
  const characters = ['eric', 'ogre'];
  expect(await tableWithCast().choices('gm', 'character.damage', 'half', { characters })).toEqual([
    'Eric',
    'Ogre',
  ]);
});

it('suggests a sheet’s resources only to those who may read the sheet', async () => {
  const table = tableWithCast();
  table.send('gm', 'character.set-resource', { character: 'ogre', resource: 'Rage', amount: 2 });
  const suggested = (by) => table.choices(by, 'character.spend', 'resource', { character: 'ogre' });
  expect([await suggested('gm'), await suggested('ana')]).toEqual([['Rage'], []]);
});

it('parts the fighters from those who may join, and awaits a player’s turn of that player alone', async () => {
  const table = tableWithCast();
  table.send('gm', 'encounter.start', { characters: ['corwin', 'ogre'], initiative: { corwin: 9, ogre: 3 } });
  expect(await table.choices('gm', 'encounter.join', 'character')).toEqual(['Eric', 'Spy']);
  expect(await table.choices('gm', 'encounter.leave', 'character')).toEqual(['Corwin', 'Ogre']);
  expect(['ana', 'ben', 'gm'].map((by) => table.awaited(by))).toEqual([
    [{ command: 'encounter.next-turn', input: { character: 'corwin' }, ruleset: null }],
    [],
    [],
  ]);
});

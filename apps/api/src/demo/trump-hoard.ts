import { type DemoTable, playerOf, senders } from './demo-campaign.js';

const PLAYED = ['corwin', 'random', 'fiona'];

const LETTER = `Brother,

They keep me in a tower where **the rocks drift like clouds**. Trust nobody who wears green.

*Burn this.*`;

export async function packForTheRoad(table: DemoTable): Promise<void> {
  const { gm, act } = senders(table, PLAYED);
  await act('corwin', 'character.describe', { fields: { class: 'Fighter', colours: 'Black and silver' } });
  await act('fiona', 'character.describe', { fields: { class: 'Sorcerer', colours: 'Green and lavender' } });
  await gm('item.create', { name: 'Grayswandir', holder: 'corwin', description: 'A long, silver blade.' });
  await gm('item.create', { name: 'Jewel of Judgment', holder: 'brand', secret: true });
  await table.send(playerOf('random'), 'item.create', { name: 'Marked cards', holder: 'random' });
  await gm('handout.create', { id: 'letter', title: 'A letter from the tower', text: LETTER });
  await gm('handout.create', {
    id: 'family',
    title: 'What everyone in Amber knows',
    text: '- The king has not been seen in years.\n- Brand rode out into Shadow, and did not come back.',
  });
  await gm('handout.show', { handout: 'family' });
}

export async function theLetter(table: DemoTable): Promise<void> {
  const { gm, act } = senders(table, PLAYED);
  await gm('handout.show', { handout: 'letter', to: [playerOf('random')] });
  await act('random', 'note.add', { text: 'I have news. Not in front of Fiona.', to: [playerOf('corwin')] });
}

/** To everyone but Random's player and the GM, the ring is still in the stash. */
export async function theHoard(table: DemoTable): Promise<void> {
  const { gm } = senders(table, PLAYED);
  await gm('character.gain', {
    character: 'party',
    resource: 'Gold',
    amount: 500,
    reason: "the tower's hoard",
  });
  await gm('item.create', { name: 'Healing draught', holder: 'party', quantity: 4 });
  await gm('item.create', {
    id: 'ring',
    name: 'Ring of blue stone',
    holder: 'party',
    description: 'Cold, even in the sun.',
    truth: 'Brand can find whoever wears it.',
  });
  await table.send(playerOf('fiona'), 'stash.split', { resource: 'gold', characters: PLAYED, amount: 300 });
  await table.send(playerOf('corwin'), 'item.give', { item: 'healing-draught', to: 'corwin', quantity: 2 });
  await table.send(playerOf('random'), 'item.give', { item: 'ring', to: 'random', secret: true });
  await gm('item.identify', { item: 'ring', to: [playerOf('fiona')] });
}

import { Amber } from '@test/amber';

const awaitedOf = (table, by) => table.awaited(by).map(({ command, input }) => [command, input.character]);

it('lists the acting character’s own Trumps, and nothing of a deck that the viewer may not see', async () => {
  const cardsOf = (by) => new Amber().choices(by, 'trump.call', 'card', { character: 'corwin' });
  expect(await cardsOf('ana')).toEqual(['Trump of Eric', 'Trump of Fiona', 'Trump of Brand']);
  expect(await cardsOf('ben')).toEqual([]);
});

it('awaits the answer to a call from the subject’s player, or from the GM for an NPC', async () => {
  const table = new Amber();
  table.act('corwin', 'call', { card: 'corwin-eric' });
  table.act('fiona', 'call', { card: 'fiona-brand' });
  expect(['ana', 'ben', 'gm', 'eye'].map((by) => awaitedOf(table, by))).toEqual([
    [],
    [['trump.answer', 'eric']],
    [['trump.answer', 'brand']],
    [],
  ]);
  expect(await table.choices('ben', 'trump.answer', 'contact', { character: 'eric' })).toEqual([
    'Someone to Eric',
  ]);

  const [{ command, input }] = table.awaited('ben');
  table.send('ben', command, input);
  expect(table.awaited('ben')).toEqual([]);
});

it('awaits a defence of the defender’s player', () => {
  const table = new Amber();
  table.act('corwin', 'force-contact', { card: 'corwin-eric', effort: 0 });
  expect(['ana', 'ben'].map((by) => awaitedOf(table, by))).toEqual([[], [['trump.defend', 'eric']]]);
});

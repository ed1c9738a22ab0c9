import { attack, defend, GodsTable, haque, run } from '@test/donnerjack-table';

const offer = (table, by, command, input = {}, asking = {}) =>
  table.offer(by, `donnerjack.${command}`, input, asking);
const quotes = async (...args: Parameters<typeof offer>) =>
  (await offer(...args)).quotes.map(({ kind, text }) => `${kind}: ${text}`);

/** Weather is at auction as `lot`, for Seaga (hoard 30) and Skyga. */
function atAuction(table = new GodsTable()) {
  table.gm('place-persona', { persona: 'weather', status: 'lost' });
  table.gm('open-auction', { id: 'lot', persona: 'weather', bidders: ['seaga', 'skyga'] });
  return table;
}

it('prices an algorithm, also one that the hoard cannot pay for', async () => {
  const steps = (count) => Array(count).fill({ action: 'attack', attribute: 'will' });
  const buy = (count) => ({ character: 'seaga', name: 'Hail', steps: steps(count) });
  expect(await quotes(new GodsTable(), 'ana', 'buy-algorithm', buy(4))).toEqual([
    'cost: 16 points, from a hoard of 30',
    'time: 4 ticks each time it runs',
  ]);
  expect(await offer(new GodsTable(), 'ana', 'buy-algorithm', buy(5))).toMatchObject({
    refusal: { code: 'not-enough-points' },
    quotes: [{ text: '32 points, from a hoard of 30' }],
  });
});

it.each([
  [30, false, ['cost: if it wins, 30 hoarded points']],
  [
    33,
    false,
    ['cost: if it wins, 30 hoarded points and 1 Favor', "warning: 33 is more than Seaga's hoard of 30"],
  ],
  [
    33,
    true,
    ['cost: if it wins, 30 hoarded points and 1 Seed', "warning: 33 is more than Seaga's hoard of 30"],
  ],
  [
    40,
    false,
    [
      'cost: if it wins, 30 hoarded points, 1 Favor and 1 Seed, and a debt of 2 points',
      "warning: 40 is more than Seaga's hoard of 30",
    ],
  ],
])('prices a bid of %d, with seedsFirst %s', async (amount, seedsFirst, said) => {
  const table = atAuction();
  table.gm('set-sheet', { character: 'seaga', seeds: 1 });
  table.gm('grant-favor', { debtor: 'earthma', creditor: 'seaga', points: 3 });
  expect(
    await quotes(table, 'ana', 'bid', { auction: 'lot', character: 'seaga', amount, seedsFirst }),
  ).toEqual(said);
});

it('warns of an early close in the same words, whatever the sealed bid is', async () => {
  for (const amount of [0, 5, 4321]) {
    const table = atAuction();
    table.play('ana', 'bid', { auction: 'lot', character: 'seaga', amount });
    expect(await quotes(table, 'gm', 'close-auction', { auction: 'lot' })).toEqual([
      'warning: Every bid for Weather will be shown, and no undo hides them again',
      'warning: There is no bid yet from Skyga',
    ]);
  }
});

it('gives the margin of an Attack from the public ranks', async () => {
  const table = new GodsTable();
  table.tick({ skyga: defend('genius') });
  expect(await quotes(table, 'ana', 'declare', { actor: 'seaga', ...attack('genius', 'skyga') })).toEqual([
    'odds: 2 ranks behind in Genius, against a standing Defend',
  ]);
});

it('warns of an idle tick, and of what the end of a conflict takes away', async () => {
  const table = new GodsTable();
  table.learn('skyga', 'Surge', haque('will'), haque('will'));
  table.tick({ skyga: run('surge'), seaga: defend('will') });
  expect(await quotes(table, 'gm', 'resolve-tick')).toEqual([
    'warning: Nobody has declared anything for tick 2',
  ]);
  table.gm('declare', { actor: 'earthma', action: 'pass' });
  expect(await quotes(table, 'gm', 'resolve-tick')).toEqual([
    'warning: Seaga would pass, with no action declared',
  ]);
  table.gm('declare', { actor: 'seaga', action: 'pass' });
  expect(await quotes(table, 'gm', 'resolve-tick')).toEqual([]);
  expect(await quotes(table, 'gm', 'end-conflict')).toEqual([
    'warning: 2 declarations and 1 standing Defend would come to nothing',
    'warning: Skyga would break off Surge',
  ]);
});

it('warns of a trespass, and offers the invitation to the GM alone', async () => {
  const move = { character: 'seaga', place: 'deep-fields' };
  const toPlayer = await offer(new GodsTable(), 'ana', 'move', move);
  expect(toPlayer.quotes).toEqual([{ kind: 'warning', text: expect.stringContaining('trespass') }]);
  expect(toPlayer.fields).not.toContain('invited');
  expect(await quotes(new GodsTable(), 'gm', 'move', { ...move, invited: true })).toEqual([]);
});

it('has no use for a target in a Defend', async () => {
  const { choices } = await offer(
    new GodsTable(),
    'ana',
    'declare',
    { actor: 'seaga', action: 'defend' },
    { choices: ['target', 'attribute'] },
  );
  expect(choices.map(({ applies }) => applies)).toEqual([false, true]);
});

it('refuses a declaration or a Resolve that was meant for another tick', () => {
  const table = new GodsTable();
  table.play('ana', 'declare', { actor: 'seaga', action: 'pass', tick: 1 });
  table.gm('resolve-tick', { tick: 1 });
  expect(table.refused('gm', 'resolve-tick', { tick: 1 }).code).toBe('wrong-tick');
  expect(table.refused('ben', 'declare', { actor: 'skyga', action: 'pass', tick: 1 }).detail).toMatch(
    /^This was meant for tick 1, and it is tick 2 now/,
  );
});

import { LedgerTable } from '@test/ledger-table';
import { diceStats } from './dice-stats.js';

it('gives up the faces of a huge die when they are too many, and keeps its average and the real dice whole', async () => {
  const table = await LedgerTable.create();
  const roll = (formula, faces) => table.send('gm', 'dice.roll', { formula, rolled: { roll: faces } });
  // Faces 1 to 11,000, each once.
  const thousand = (n) => Array.from({ length: 1000 }, (_, index) => 1000 * n + index + 1);
  for (let n = 0; n < 10; n++) await roll('1000d1000000', thousand(n));
  const whole = await diceStats(await table.read(), {});
  expect([whole.truncated, Object.keys(whole.dice[0].faces).length]).toEqual([undefined, 10_000]);

  await roll('1000d1000000', thousand(10));
  await roll('2d100', [7, 9]);
  expect(await diceStats(await table.read(), {})).toEqual({
    rolls: 12,
    dice: [
      { sides: 100, count: 2, average: 8, expected: 50.5, faces: { 7: 1, 9: 1 }, pValue: null },
      { sides: 1_000_000, count: 11_000, average: 5500.5, expected: 500_000.5, faces: {}, pValue: null },
    ],
    characters: [],
    members: [
      {
        member: 'gm',
        rolls: 12,
        dice: [expect.objectContaining({ faces: { 7: 1, 9: 1 } }), expect.objectContaining({ faces: {} })],
      },
    ],
    truncated: true,
  });
  await table.close();
});

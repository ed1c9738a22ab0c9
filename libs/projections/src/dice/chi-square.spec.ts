import { chiSquareTail, fairnessPValue } from './chi-square.js';

it.each([
  [3.841, 1, 0.05],
  [10.828, 1, 0.001],
  [1.145, 5, 0.95],
  [11.07, 5, 0.05],
  [10.117, 19, 0.95],
  [36.191, 19, 0.01],
  [124.342, 100, 0.05],
])(
  'agrees with the tables that %f at %i degrees of freedom has the chance %f',
  (statistic, degrees, chance) => {
    expect(chiSquareTail(statistic, degrees)).toBeCloseTo(chance, 4);
  },
);

it('keeps a tiny chance, which at two degrees is exactly e to the minus half the statistic', () => {
  expect(chiSquareTail(200, 2) / Math.exp(-100)).toBeCloseTo(1, 10);
});

it('counts the faces that never came up, and says nothing below five rolls a face', () => {
  // (10² + 5² + 5²) / 5 = 30.
  expect(fairnessPValue([15], 3) / Math.exp(-15)).toBeCloseTo(1, 10);
  expect([fairnessPValue([14], 3), fairnessPValue([5, 5, 5], 3), fairnessPValue([9], 1)]).toEqual([
    null,
    1,
    1,
  ]);
});

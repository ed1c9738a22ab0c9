import { secureRandomHex } from './randomness.js';

it('gives whole values, and none twice, through several refills of its pool', () => {
  const sizes = Array.from({ length: 1000 }, (_, index) => (index % 3 === 0 ? 32 : 16));
  const values = sizes.map(secureRandomHex);
  expect(values.map((hex) => hex.length / 2)).toEqual(sizes);
  expect(new Set(values).size).toBe(1000);
});

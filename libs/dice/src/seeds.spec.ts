import { hashSeed, seededSource } from './index.js';

// The vectors were worked with Python's hashlib, hmac, json and struct, not with this library.
const SEED = '000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f';
const DRAW = { index: 0, purpose: 'roll', formula: '18d20' };
const facesOf = (inputs, sides) => sides.map(seededSource(SEED, inputs));

it("commits to the seed's bytes", () => {
  expect(hashSeed(SEED)).toBe('630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd');
});

it.each([undefined, ''])('runs on through three blocks, with entropy %j', (entropy) => {
  expect(facesOf({ ...DRAW, entropy }, Array(18).fill(20))).toEqual([
    4, 5, 3, 3, 16, 2, 17, 18, 7, 1, 5, 17, 18, 10, 9, 12, 20, 5,
  ]);
});

it('takes entropy as JSON in UTF-8', () => {
  const inputs = { entropy: 'Ünï "🎲"\n', index: 3, purpose: 'attack', formula: '4d100' };
  expect(facesOf(inputs, [100, 100, 100, 100])).toEqual([53, 95, 79, 21]);
});

it('gives dice of different sizes a word each', () => {
  expect(facesOf({ index: 1, purpose: 'roll', formula: '1d20+1d6+2dF' }, [20, 6, 3, 3])).toEqual([
    14, 2, 3, 2,
  ]);
});

it('skips a word that would favour low faces', () => {
  // The words are 4294368162, 2340876806 and 515147291. The first is past 4294000000.
  expect(facesOf({ index: 6753, purpose: 'roll', formula: '2d1000000' }, [1e6, 1e6])).toEqual([
    876807, 147292,
  ]);
});

it.each(['', SEED.slice(2), SEED.toUpperCase(), `${SEED}zz`, `${SEED}\n`])('refuses the seed %j', (seed) => {
  expect(() => hashSeed(seed)).toThrow('64 lower-case hex digits');
  expect(() => seededSource(seed, DRAW)).toThrow('64 lower-case hex digits');
});

it.each([0, 1.5, NaN, 2 ** 32 + 1])('refuses a die of %d sides', (sides) => {
  expect(() => seededSource(SEED, DRAW)(sides)).toThrow(RangeError);
});

import { BadFaces, enterFaces, parseFormula, rollFormula } from './index.js';

const enter = (typed, faces) => enterFaces(parseFormula(typed), faces);
const roll = (typed, source) => rollFormula(parseFormula(typed), source);

describe('totals', () => {
  it.each([
    [['d20', '1D20'], [10], 10],
    [[' 1d20 + 5 ', '[[1d20+5]]', '/r 1d20+5', '/roll 1d20+5', '!r 1d20+5'], [10], 15],
    [['1d20−2', '1d20–2', '1d20+-2', '1d20\u00a0−\u00a02'], [10], 8],
    [['(1d8+4)*2', '(1d8+4)×2'], [3], 14],
    [['1d8+4*2'], [3], 11],
    [['10-1d4-2'], [3], 5],
    [['1d7/2'], [7], 3],
    [['1d7/2*2'], [7], 6],
    [['-1d7/2', '1d7/-2', '(1d7-14)/2'], [7], -4],
    [['0-1d7/2', '0+-1d7/2'], [7], -3],
    [['1d6-1', '-(1d6-1)', '(1d6-1)*-3', '(1d6-1)/-3'], [1], 0],
    [['5'], [], 5],
    [['2d20kh1', '2d20kh', '1d20 adv'], [3, 17], 17],
    [['2d20kl1', '1d20 dis'], [3, 17], 3],
    [['4d6dl1', '4d6d1', '4d6kh3', '4d6k3', '4d6pl1'], [4, 2, 2, 6], 12],
    [['4d6dh1', '4d6ph1', '4d6kl3'], [4, 2, 2, 6], 8],
    [['1d6!'], [6, 6, 2], 14],
    [['1d6!>=5'], [5, 6, 4], 15],
    [['2d4kh1!'], [4, 2, 3], 4],
    [['2d6ro<=2'], [2, 5, 6], 11],
    [['2d6ro1'], [1, 1, 3, 5], 8],
    [['1d6ro1'], [1, 1], 1],
    [['1d6rr1'], [1, 1, 4], 4],
    [['2d20khmin10'], [3, 7], 10],
    [['3d6min2max5'], [1, 3, 6], 10],
    [['5d10cs>=8'], [8, 3, 10, 7, 9], 3],
    [['2d10!cs>=8'], [10, 3, 9], 2],
    [['3d10kl2cs>=8'], [10, 3, 9], 1],
    [['d%', 'd100'], [100], 100],
    [['4dF', '4df'], [-1, 0, 1, 1], 1],
    [['2dFro=-1'], [-1, 0, 1], 1],
    [['2d6[fire]+1d4[cold]'], [6, 5, 4], 15],
  ])('%j with faces %j is %d', (spellings, faces, total) => {
    for (const typed of spellings) expect(enter(typed, faces)).toMatchObject({ faces, total });
  });
});

describe('the order of faces', () => {
  it.each([
    ['4d6dl1', [4, 2, 2, 6], 'kk-k', 12],
    ['2d20kh1', [9, 9], 'k-', 9],
    ['2d20kl1', [9, 9], 'k-', 9],
    ['2d20kh1min10', [3, 7], '-k', 10],
    ['2d6rr1', [1, 1, 1, 3, 5], '---kk', 8],
    ['1d6!+1d4', [6, 2, 4], 'kkk', 12],
    ['2d6ro1!', [6, 1, 6, 1, 2], 'k-kkk', 15],
    ['2d6ro1!+1d4', [6, 1, 6, 1, 2, 3], 'k-kkkk', 18],
    ['1d6ro6!', [6, 3], '-k', 3],
    ['3d6ro1dl1', [1, 2, 3, 4], '--kk', 7],
  ])('%s with faces %j keeps %s', (typed, faces, kept, total) => {
    const result = enter(typed, faces);
    expect(result.dice.map((die) => (die.kept ? 'k' : '-')).join('')).toBe(kept);
    expect(result.total).toBe(total);
  });

  it('asks the source from left to right, and for three sides for a Fate die', () => {
    const source = jest.fn(() => 1);
    expect(roll('1d4+2*(1dF+1d8)', source)).toEqual({
      faces: [1, -1, 1],
      dice: [4, 'F', 8].map((sides) => ({ sides, kept: true })),
      total: 1,
    });
    expect(source.mock.calls).toEqual([[4], [3], [8]]);
  });
});

describe('caps', () => {
  it.each([
    ['1d6!', 6, 101, 606],
    ['2d6!', 6, 202, 1212],
    ['1d6rr1', 1, 101, 1],
    ['1d6rr1!1', 1, 101, 1],
    ['1000d6!', 6, 2000, 12_000],
    ['1000d6ro1', 1, 2000, 1000],
    ['500d6!+500d6!*0', 6, 2000, 9000],
  ])('%s always showing %d stops at %d faces', (typed, face, count, total) => {
    const result = roll(typed, () => face);
    expect([result.faces.length, result.total]).toEqual([count, total]);
  });
});

describe('real dice', () => {
  it.each([
    ['3d6', [1], 'Too few faces for 3d6: 1 given, at least 3 needed. Face 2 would be a d6.'],
    ['1d6!', [6], 'Too few faces for 1d6!: 1 given, at least 2 needed.'],
    ['1d6', [1, 2], 'Too many faces for 1d6: 2 given, 1 needed.'],
    ['5', [5], 'Too many faces for 5: 1 given, 0 needed.'],
    ['1d20+1d4', [5, 5], 'Face 2 of 1d20+1d4 is 5, but a d4 shows a whole number from 1 to 4.'],
    ['1d10', [0], 'Enter its zero as 10.'],
    ['1dF', [2], 'from -1 to 1'],
    ['1d6', [2.5], 'is 2.5'],
    ['1d6', [NaN], 'is NaN'],
  ])('refuses %s with faces %j', (typed, faces, message) => {
    expect(() => enter(typed, faces)).toThrow(BadFaces);
    expect(() => enter(typed, faces)).toThrow(message);
  });

  it('records a blank Fate face as plain zero', () => {
    expect(enter('1dF', [-0]).faces).toEqual([0]);
  });
});

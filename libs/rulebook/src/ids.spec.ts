import { newId } from './ids.js';

const taken =
  (...ids) =>
  (id) =>
    ids.includes(id);

describe('a new id', () => {
  it.each([
    ['Corwin', 'corwin'],
    ["Brand's Tower", 'brands-tower'],
    ['  Zoë — the 2nd!', 'zoe-the-2nd'],
    ['Корвин', 'character-12'],
    ['Constructor', 'character-12'],
    ['x'.repeat(200), 'x'.repeat(48)],
    [undefined, 'character-12'],
  ])('follows the name %j, or else the seq', (name, id) => {
    expect(newId('character', { name }, 12, taken())).toBe(id);
  });

  it('tells two of one name apart by seq', () => {
    expect(newId('character', { name: 'Guard' }, 12, taken('guard'))).toBe('guard-12');
    expect(newId('character', { name: 'Guard' }, 12, taken('guard', 'guard-12'))).toBe('guard-12b');
  });

  it('is the one asked for, or a refusal', () => {
    expect(newId('character', { id: 'c', name: 'Corwin' }, 12, taken())).toBe('c');
    expect(() => newId('character', { id: 'c' }, 12, taken('c'))).toThrow('The character id "c" is taken.');
  });
});

import { nameIn, Shown } from './shapes.js';

const read = (value, shape) =>
  new Shown(value, shape).fields.map(({ label, shown }) => [
    typeof label === 'string' ? label : label.value,
    shown.value,
    shown.maximum,
  ]);

describe('a value with its shape', () => {
  it('finds a maximum beside a number or in its shape, and takes a high one for a mere limit', () => {
    const properties = {
      filled: { 'x-maximum': 'segments' },
      segments: {},
      heat_level: { maximum: 100 },
      coin: { maximum: 101 },
      current: {},
      max: {},
    };
    expect(
      read({ max: 7, current: 5, coin: 3, heat_level: 2, segments: 8, filled: 1 }, { properties }),
    ).toEqual([
      ['Filled', 1, 8],
      ['Heat level', 2, 100],
      ['Coin', 3, undefined],
      ['Current', 5, 7],
    ]);
  });

  it('keeps a maximum in sight if its number is hidden', () => {
    const properties = { filled: { 'x-maximum': 'segments' }, segments: {} };
    expect(read({ segments: 8 }, { properties })).toEqual([['Segments', 8, undefined]]);
  });

  it('takes the variant of a union that the value has', () => {
    const variant = (kind, title) => ({
      type: 'object',
      properties: { kind: { const: kind }, size: { title } },
    });
    const shape = { oneOf: [variant('gang', 'Members'), variant('vault', 'Locks')] };
    expect(read({ kind: 'vault', size: 3 }, shape)[1]).toEqual(['Locks', 3, undefined]);
  });

  it('follows a shape that refers to itself', () => {
    const shape = {
      type: 'object',
      properties: { boss: { title: 'Answers to', anyOf: [{ $ref: '#' }, { type: 'null' }] } },
    };
    const [boss] = new Shown({ boss: { boss: null } }, shape).fields;
    expect(boss.shown.fields.map(({ label }) => label)).toEqual(['Answers to']);
  });

  it('leaves the keys of a map as they were typed, whatever they are', () => {
    expect(read({ constructor: 1, deVries: 2 }, { additionalProperties: { maximum: 4 } })).toEqual([
      ['constructor', 1, 4],
      ['deVries', 2, 4],
    ]);
  });

  it('is called by its label before its name', () => {
    expect([nameIn({ name: 'Vey', label: 'Vey (2)' }), nameIn({ name: 7, title: 'A' }), nameIn({})]).toEqual([
      'Vey (2)',
      'A',
      undefined,
    ]);
  });
});

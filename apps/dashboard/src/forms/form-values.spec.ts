import { changesIn, dropUnticked, toFormValues, toInput } from './form-values.js';

const whole = { type: 'integer' };
const text = { type: 'string' };
const form = (properties, required = []) => ({ type: 'object', properties, required });

describe('a field for any JSON', () => {
  const schema = form({
    data: { anyOf: [{ type: 'object' }, { type: 'null' }], 'x-json': { bytes: 99, depth: 2 } },
  });

  it.each([[{ a: [1, ' b '] }], [{}], [[]], [''], [0], [null]])('is typed as text, and sends %j', (data) => {
    const values = toFormValues(schema, { data });
    expect(values).toEqual({ data: JSON.stringify(data) });
    expect(changesIn(schema, toInput(schema, values), {})).toEqual({ data });
  });

  it('refuses what is not JSON, and turns no number into null', () => {
    expect(() => toInput(schema, { data: '{a: 1}' })).toThrow('The data is not JSON');
    expect(JSON.stringify(toInput(schema, { data: '[1e999]' }))).toBe('{"data":[1.7976931348623157e+308]}');
  });
});

describe('a form’s values', () => {
  it('leaves out what is blank, and keeps zero, No and None', () => {
    const schema = form({
      a: text,
      b: whole,
      c: whole,
      d: { type: 'boolean' },
      e: { anyOf: [text, { type: 'null' }] },
      f: form({ g: whole }),
    });
    expect(toInput(schema, { a: '  ', b: '', c: '0', d: false, e: null, f: { g: '' } })).toStrictEqual({
      c: 0,
      d: false,
      e: null,
    });
  });

  it.each([
    ['+3', 3],
    [' −2 ', -2],
    ['1,200', 1200],
    ['1.5', '1.5'],
    ['1e3', '1e3'],
  ])('reads the number %j as %j, leaving what is not whole for the server to refuse', (typed, sent) => {
    expect(toInput(whole, typed)).toBe(sent);
  });

  it('keeps the place of a blank row of fields, and drops a blank word', () => {
    expect(toInput({ type: 'array', items: form({ target: text }) }, [undefined, { target: 'x' }])).toEqual([
      {},
      { target: 'x' },
    ]);
    expect(toInput({ type: 'array', items: text }, ['a', '', undefined])).toEqual(['a']);
  });

  it('holds a map as rows, and refuses a name twice rather than lose a row', () => {
    const skills = { type: 'object', additionalProperties: whole };
    const rows = toFormValues(skills, { Melee: 3 }) as unknown[];
    expect(toInput(skills, [...rows, ['', undefined], [' Tech ', '4']])).toEqual({ Melee: 3, Tech: 4 });
    expect(() => toInput(skills, [...rows, ['Melee ', '1']])).toThrow('“Melee” is listed twice');
  });
});

it('takes an unticked character out of the lists and rows about characters, and no others', () => {
  const who = { type: 'string', 'x-refers-to': 'characters' };
  const schema = form({ half: { items: who }, initiative: { propertyNames: who }, tags: { items: text } });
  const before = {
    characters: ['imp', 'orc'],
    half: ['imp', 'orc'],
    initiative: [['imp', '9']],
    tags: ['imp'],
  };
  expect(dropUnticked(schema, before, { ...before, characters: ['orc'] })).toEqual({
    characters: ['orc'],
    half: ['orc'],
    initiative: [],
    tags: ['imp'],
  });
});

describe('a correction', () => {
  const schema = form(
    {
      character: text,
      xp: whole,
      attributes: form({ will: whole, anima: whole }),
      behaviors: { type: 'array', items: text },
    },
    ['character'],
  );

  it('names what is required and what changed', () => {
    const current = { character: 'a', xp: 5, attributes: { will: 1, anima: 2 } };
    expect(changesIn(schema, { ...current, attributes: { will: 9, anima: 2 } }, current)).toEqual({
      character: 'a',
      attributes: { will: 9 },
    });
  });

  it('clears an emptied field that can be cleared, and says so of one that cannot', () => {
    const sheet = form({ statblock: { anyOf: [text, { type: 'null' }] }, ...schema.properties });
    expect(changesIn(sheet, { xp: 5 }, { statblock: 'Claws', xp: 5 })).toEqual({ statblock: null });
    expect(changesIn(sheet, {}, { statblock: null })).toEqual({});
    expect(() => changesIn(sheet, {}, { xp: 5 })).toThrow('XP cannot be emptied');
    expect(() => changesIn(sheet, {}, { attributes: { will: 0 } })).toThrow('Will cannot be emptied');
  });

  it('sends an empty list only to clear one', () => {
    expect(changesIn(schema, { behaviors: [] }, {})).toEqual({});
    expect(changesIn(schema, { behaviors: [] }, { behaviors: ['flees'] })).toEqual({ behaviors: [] });
  });
});

import { IsEmail, IsOptional, Max, validateSync } from 'class-validator';
import { Rules } from '../definitions/rule-change.js';
import { Refusal } from '../refusal.js';
import { listOf, mapOf, nested, orNull } from './compound-types.js';
import { RequiredField, schemaOf, OptionalField } from './field.js';
import { characterId, flag, formula, id, name, oneOf, prose, whole } from './field-types.js';
import { checkUnderRules, readInput, readQuery } from './read-input.js';

class Step {
  @RequiredField(whole(0, 9), 'A digit') digit;
}

class Base {
  @OptionalField(name, 'A name') name;
}

class Sample extends Base {
  @OptionalField(id, 'An id') id;
  @OptionalField(prose, 'Some prose') text;
  @OptionalField(whole(-5, 5), 'A number') amount;
  @OptionalField(flag, 'A flag') open;
  @OptionalField(oneOf(['basic-tricks', 'sensing']), 'A feat') feat;
  @OptionalField(formula, 'Dice') formula;
  @OptionalField(orNull(id), 'An owner') owner;
  @OptionalField(listOf(id, { min: 1, max: 3, unique: true }), 'Some ids') ids;
  @OptionalField(listOf(nested(Step), { max: 2 }), 'Some steps') steps;
  @OptionalField(mapOf(name, whole(0, 9), { max: 2 }), 'Skills') skills;
}

function errorsOf(body, read = readInput, type = Sample) {
  try {
    read(type, body);
  } catch (error) {
    if (error instanceof Refusal)
      return error.particulars.errors.map(({ field, message }) => `${field} ${message}`);
    throw error;
  }
  return [];
}

describe('reading input', () => {
  it.each([
    [{ id: ' Corwin ' }, { id: 'corwin' }],
    [{ name: '  Brand \n of\tAmber ' }, { name: 'Brand of Amber' }],
    [{ name: 'Zoe\u0308' }, { name: 'Zo\u00eb' }],
    [{ name: 'コーウィン 🃏' }, { name: 'コーウィン 🃏' }],
    [{ text: 'one\r\ntwo\rthree\n' }, { text: 'one\ntwo\nthree' }],
    [{ feat: 'Basic Tricks' }, { feat: 'basic-tricks' }],
    [{ feat: 'basic_tricks' }, { feat: 'basic-tricks' }],
    [{ amount: -0 }, { amount: 0 }],
    [{ name: null, text: '  ', amount: null, ids: null }, {}],
    [{ owner: null }, { owner: null }],
    [{ ids: ['A', 'b '] }, { ids: ['a', 'b'] }],
    [{ steps: [{ digit: 0 }] }, { steps: [{ digit: 0 }] }],
    [{ skills: { ' Brawl ': 2, constructor: 1 } }, { skills: { Brawl: 2, constructor: 1 } }],
    [undefined, {}],
  ])('reads %j as %j', (typed, clean) => {
    expect(readInput(Sample, typed)).toEqual(clean);
  });

  it.each([
    [[], 'body must be a JSON object'],
    [null, 'body must be a JSON object'],
    [{ amount: 6 }, 'amount must be a whole number from -5 to 5'],
    [{ amount: -6 }, 'amount must be a whole number from -5 to 5'],
    [{ amount: 0.5 }, 'amount must be a whole number from -5 to 5'],
    [{ amount: '3' }, 'amount must be a whole number from -5 to 5, written without quotes'],
    [{ open: 'yes' }, 'open must be true or false'],
    [{ name: 7 }, 'name must be text'],
    [{ name: 'x'.repeat(201) }, 'name must be at most 200 characters long'],
    [{ name: 'a\u0000b' }, 'name must not hold control characters or broken Unicode'],
    [{ name: 'a\ud83c' }, 'name must not hold control characters or broken Unicode'],
    [{ id: 'Constructor' }, 'id must not be the reserved word "constructor"'],
    [{ feat: 'flying' }, 'feat must be basic-tricks or sensing'],
    [{ ids: 'a' }, 'ids must be a list'],
    [{ ids: [] }, 'ids must list from 1 to 3 items'],
    [{ ids: ['a', 'b', 'c', 'd'] }, 'ids must list from 1 to 3 items'],
    [{ ids: ['a', 'A'] }, 'ids lists "a" twice'],
    [{ ids: ['a', 'constructor'] }, 'ids item 2 must not be the reserved word "constructor"'],
    [{ steps: [{}, {}, {}] }, 'steps must list from 0 to 2 items'],
    [{ steps: [[{ digit: 1 }]] }, 'steps item 1 must be an object'],
    [{ steps: [{ digit: null }] }, 'steps[0].digit must be a whole number from 0 to 9'],
    [
      { steps: [{ digit: 1, constructor: null }] },
      'steps[0].constructor is not a field here; the fields are digit',
    ],
    [{ steps: [3] }, 'steps item 1 must be an object'],
    [{ steps: [{ digit: 1 }, {}] }, 'steps[1].digit is required'],
    [{ steps: [{ digit: 1, extra: 1 }] }, 'steps[0].extra is not a field here; the fields are digit'],
    [{ skills: [] }, 'skills must be an object'],
    [{ skills: { a: 1, b: 1, c: 1 } }, 'skills must have at most 2 keys'],
    [{ skills: { Brawl: 10 } }, 'skills "Brawl" must be a whole number from 0 to 9'],
    [{ skills: { $target: 10 } }, 'skills "$target" must be a whole number from 0 to 9'],
    [{ skills: { Brawl: 1, 'Brawl ': 2 } }, 'skills names "Brawl" twice'],
    [{ skills: { ' ': 1 } }, 'skills has a key that must not be blank'],
    [JSON.parse('{"skills":{"__proto__":1}}'), 'skills has a key that must not be "__proto__"'],
  ])('refuses %j', (typed, error) => {
    expect(errorsOf(typed)).toEqual([error]);
  });

  it.each(['__proto__', 'a b', '-a', 'ü', 'a'.repeat(65), 7])('refuses the id %j', (typed) => {
    expect(errorsOf({ id: typed })).toEqual([expect.stringMatching(/^id must be an id: up to 64/)]);
  });

  it.each(['constructor', '__proto__', 'hasOwnProperty', 'amont'])(
    'reports the unknown field %s',
    (field) => {
      expect(errorsOf(JSON.parse(`{"${field}":1}`))).toEqual([
        expect.stringMatching(`^${field} is not a field here`),
      ]);
    },
  );

  it('does not compose a run of marks that no script has, which would take seconds', () => {
    const marks = (count) => `a${'\u0301'.repeat(count)}${'\u0316'.repeat(count)}`;
    expect(readInput(Sample, { text: marks(9000) })).toEqual({ text: marks(9000) });
    expect(errorsOf({ text: marks(60_000) })).toEqual(['text must be at most 20000 characters long']);
    expect(readInput(Sample, { text: marks(1) })).toEqual({ text: '\u00e1\u0316' });
  });

  it("passes on the dice parser's own explanation, once the rules version is known", () => {
    const check = () => checkUnderRules(Sample, { formula: '1d6r1' }, { rules: new Rules(1), state: {} });
    expect(check).toThrow(/^formula cannot be rolled: .*ro.*rr/);
  });

  it('names every bad field at once, up to twenty', () => {
    expect(errorsOf({ amount: 9, open: 1 })).toHaveLength(2);
    expect(errorsOf(Object.fromEntries(Array.from({ length: 50 }, (_, n) => [`f${n}`, 1])))).toHaveLength(20);
  });

  it('gives plain objects, at any depth', () => {
    expect(readInput(Sample, { steps: [{ digit: 1 }] })).toStrictEqual({ steps: [{ digit: 1 }] });
  });

  it('refuses deep input without descending into it', () => {
    const deep = JSON.parse('['.repeat(100_000) + ']'.repeat(100_000));
    expect(errorsOf({ steps: deep, ids: deep, skills: { a: deep } })).toHaveLength(3);
  });

  it('lets a nested field be null if its type allows that', () => {
    class Stair {
      @RequiredField(listOf(orNull(nested(Step)), { max: 30 }), 'Steps and gaps') steps;
    }
    const gaps = Array(25).fill(null);
    expect(errorsOf({ steps: gaps }, readInput, Stair)).toEqual([]);
    expect(errorsOf({ steps: [...gaps, {}] }, readInput, Stair)).toEqual(['steps[25].digit is required']);
  });

  it('enforces decorators that were put on a class by hand', () => {
    class Signed extends Base {
      @Max(3) @RequiredField(whole(0, 9), 'A digit') digit;
      @IsOptional() @IsEmail() email;
    }
    const errorsIn = (body) => errorsOf(body, readInput, Signed);
    expect(errorsIn({ digit: 3, email: 'corwin@example.com' })).toEqual([]);
    expect(errorsIn({ digit: 4, email: 'corwin' })).toEqual([
      'digit must not be greater than 3',
      'email must be an email',
    ]);
  });

  it("declares stock decorators, which class-validator's own functions enforce", () => {
    const sample = Object.assign(new Sample(), { amount: 6, open: 1, feat: 'flying', ids: ['a', 'a'] });
    const failed = validateSync(sample).flatMap(({ constraints }) => Object.keys(constraints));
    expect(failed).toEqual(['max', 'isBoolean', 'isIn', 'arrayUnique']);
  });

  it('reads numbers, flags and lists from a query string', () => {
    const query = { amount: ' 5', open: 'TRUE', ids: ['a,b', 'c'], name: '12', id: '' };
    expect(readQuery(Sample, query)).toEqual({ amount: 5, open: true, ids: ['a', 'b', 'c'], name: '12' });
    expect(readQuery(Sample, { open: '0' })).toEqual({ open: false });
    expect(errorsOf({ amount: '1.5' }, readQuery)).toEqual(['amount must be a whole number from -5 to 5']);
  });

  it('describes a class from the declarations that check it', () => {
    class Described extends Base {
      @RequiredField(characterId, 'Who') character;
    }
    expect(schemaOf(Described)).toEqual({
      type: 'object',
      additionalProperties: false,
      required: ['character'],
      properties: {
        character: {
          type: 'string',
          description: 'Who',
          maxLength: 64,
          pattern: '^[A-Za-z0-9][A-Za-z0-9_-]*$',
          'x-refers-to': 'characters',
        },
        name: { type: 'string', description: 'A name', minLength: 1, maxLength: 200 },
      },
    });
  });
});

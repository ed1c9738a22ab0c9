import {
  aside,
  badField,
  command,
  type FieldType,
  type Keyed,
  line,
  listed,
  mapOf,
  orNull,
  passage,
  refuse,
  RequiredField,
} from '@ledger/rulebook';
import { z } from 'zod';
import { reasoned } from '../characters/events.js';
import { ReasonedInput } from '../characters/inputs.js';
import { changeCharacter, controllerOf, knownActiveCharacter, sheetAudience, table } from '../state.js';
import { byKey, keyedName } from './keys.js';

export const REFUSALS = ['too-many-fields'] as const;

export const FIELD_LIMITS = { count: 50, name: 60 } as const;

const shortLine = line(FIELD_LIMITS.name);

/** A field's name is kept in lower case, so that "Class" and "class" are one field. */
export const fieldName: FieldType = {
  ...shortLine,
  clean: (typed) => shortLine.clean?.(typeof typed === 'string' ? typed.toLowerCase() : typed),
  validate: (value) =>
    shortLine.validate(value) ??
    (value === '__proto__' ? 'must not be "__proto__"' : keyedName.validate(value)),
};

export const textFields = (text: FieldType): FieldType => mapOf(fieldName, text, { max: FIELD_LIMITS.count });

const fieldsAfter = (fields: Keyed<string> | undefined, changes: Keyed<string | null>): Keyed<string> =>
  Object.fromEntries(
    byKey({ ...fields, ...changes }).filter((field): field is [string, string] => field[1] !== null),
  );

export const characterDescribed = table.event({
  type: 'character.described',
  summary: 'Text on a sheet is set, or with null removed',
  shape: z.strictObject({ ...reasoned, fields: z.record(z.string(), z.string().nullable()) }),
  minor: true,
  text: ({ character, fields, reason }, names) =>
    `${names.character(character)}'s sheet now has ${listed(
      byKey(fields).map(([field, text]) => (text === null ? `no ${field}` : `${field} “${text}”`)),
    )}${aside(reason)}`,
  evolve: (state, { character, fields }) =>
    changeCharacter(state, character, (was) => ({ fields: fieldsAfter(was.fields, fields) })),
});

class DescribeInput extends ReasonedInput {
  @RequiredField(
    textFields(orNull(passage)),
    'Text by name, such as class or looks. null removes one, and the others stay',
  )
  fields!: Keyed<string | null>;
}

export const describeCharacter = command({
  name: 'character.describe',
  summary: 'Keep text on a sheet, such as class, alignment or looks',
  audit: 'sheet',
  input: DescribeInput,
  sender: controllerOf('character'),
  retractable: true,
  decide({ character, fields, reason = null }, context) {
    const who = knownActiveCharacter(context, character);
    if (Object.keys(fields).length === 0) badField('fields', 'must name at least one field');
    if (Object.keys(fieldsAfter(who.fields, fields)).length > FIELD_LIMITS.count)
      refuse(
        'too-many-fields',
        `A sheet has at most ${FIELD_LIMITS.count} fields of text. Remove one first.`,
      );
    context.emit(characterDescribed, { character, fields, reason }, sheetAudience(who));
  },
});

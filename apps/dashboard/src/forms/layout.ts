import type { Schema } from './schema.js';

export const ABOUT_THE_ENTRY = ['rolled', 'entropy', 'id', 'note'];
const RARELY_USED = ['defense', 'force', ...ABOUT_THE_ENTRY];

/** Whether a field is one that any command may have. A game may also require an `id` of its own. */
export const isAboutTheEntry = (field: string, { required = [] }: Schema): boolean =>
  ABOUT_THE_ENTRY.includes(field) && !required.includes(field);

/** The fields of an object that a viewer may give. */
export const fieldsFor = (isGm: boolean, { properties = {} }: Schema): string[] =>
  Object.keys(properties).filter((name) => isGm || !properties[name]?.['x-gm-only']);

/**
 * Splits a command's fields into `main`, which a form shows at once, and `more`, which it folds away. An optional
 * `id` is in neither, since only programs choose their own ids.
 */
export function layOut(isGm: boolean, schema: Schema, fixed: readonly string[], upFront?: readonly string[]) {
  const isRequired = (name: string) => schema.required?.includes(name) ?? false;
  const rank = (name: string) => (name === 'character' ? 0 : isRequired(name) ? 1 : 2);
  const names = fieldsFor(isGm, schema)
    .filter((name) => (name !== 'id' || isRequired(name)) && !fixed.includes(name))
    .sort((one, other) => rank(one) - rank(other));
  const main = names.filter(
    (name) => isRequired(name) || (upFront?.includes(name) ?? !RARELY_USED.includes(name)),
  );
  const last = (name: string) => ABOUT_THE_ENTRY.indexOf(name);
  return {
    main,
    more: names.filter((name) => !main.includes(name)).sort((one, other) => last(one) - last(other)),
  };
}

/** A roll's `line` is for bots. A form has it, in place of the fields that it stands for, only to correct a bot's roll. */
function forDiceOrLine(schema: Schema, filled: readonly string[]): Schema {
  const unused = filled.includes('line') ? ['formula', 'saved'] : ['line'];
  const kept = Object.entries(schema.properties ?? {}).filter(([name]) => !unused.includes(name));
  return { ...schema, properties: Object.fromEntries(kept) };
}

const ABOUT_SEVERAL = ['characters', 'half', 'split'];

/** Commands that are seldom sent for just one character. */
const USUALLY_SEVERAL = /^(character\.(rest|reveal)|encounter\.(join|leave))$/;

/**
 * Some commands take `character`, or `characters` in its place. A form asks for just one of the two: whichever it
 * starts with. `filled` names the fields that it starts with.
 */
function forOneOrSeveral(command: string, schema: Schema, filled: readonly string[]): Schema {
  const { properties = {}, required = [] } = schema;
  if (!properties.character || !properties.characters || required.includes('character')) return schema;
  const several =
    filled.includes('characters') || (!filled.includes('character') && USUALLY_SEVERAL.test(command));
  const unused = several ? ['character'] : ABOUT_SEVERAL;
  const kept = Object.fromEntries(Object.entries(properties).filter(([name]) => !unused.includes(name)));
  const field = several ? 'characters' : 'character';
  return {
    ...schema,
    properties: { ...kept, [field]: { ...kept[field], description: '' } },
    required: [field, ...required],
  };
}

/** A command's schema with one of each two fields that stand for each other. `filled` names those that the form starts with. */
export const withoutAlternatives = (command: string, schema: Schema, filled: readonly string[]): Schema =>
  command === 'dice.roll' ? forDiceOrLine(schema, filled) : forOneOrSeveral(command, schema, filled);

import { type ChoiceContext, type Choices, suggestions } from '../forms/choices.js';
import { listIn, textIn } from '../forms/schema.js';

/** The characters that a field of a command of every campaign may name. */
export function characterChoices({ table, command, field, values }: ChoiceContext): Choices {
  const { cast, prepared, encounter, plays } = table;
  const isFighting = (id: string) => encounter.order.some(({ character }) => character === id);
  if (command === 'character.reveal') return { options: prepared };
  if (command === 'character.retire') return { options: table.characters };
  if (field === 'half' || field === 'initiative') {
    const chosen = [...listIn(values.characters), values.character];
    return { options: table.characters.filter(({ id }) => chosen.includes(id)) };
  }
  if (command.startsWith('encounter.')) {
    const isEntering = command === 'encounter.start' || command === 'encounter.join';
    return { options: cast.filter(({ id }) => isFighting(id) !== isEntering) };
  }
  const isOnSheets = /^(character|dice)\./.test(command);
  const known = [...cast, ...prepared];
  const isActing = field === 'character' || (field === 'characters' && isOnSheets);
  return { options: isActing ? known.filter(({ id }) => plays(id)) : known };
}

/** Suggests what the chosen characters' sheets already hold. */
export function sheetChoices({ table, command, field, values }: ChoiceContext): Choices | undefined {
  const sheets = [values.character, ...listIn(values.characters)].flatMap(
    (id) => table.character(textIn(id)) ?? [],
  );
  const namesIn = (part: 'resources' | 'rolls') =>
    suggestions(
      sheets.flatMap((sheet) => Object.values<{ name: string }>(sheet[part] ?? {}).map(({ name }) => name)),
    );
  if (command === 'character.remove-condition' && field === 'condition')
    return suggestions(sheets.flatMap(({ conditions }) => conditions));
  if (command.startsWith('character.') && field === 'resource') return namesIn('resources');
  return command === 'dice.roll' && field === 'saved' ? namesIn('rolls') : undefined;
}

import { donnerjackChoices } from '../donnerjack/choices.js';
import { ethnisChoices } from '../ethnis/choices.js';
import type { Table } from '../ledger/table.js';
import { trumpChoices } from '../trump/choices.js';
import { labelOf } from '../wording.js';
import { type Input, mainForm, type Schema } from './schema.js';
import { suggestions } from './suggestions.js';

export interface Choice {
  readonly id: string;
  readonly name: string;
}

export interface Choices {
  readonly among: readonly Choice[];
  /** They are suggestions, and anything else may be typed. */
  readonly open?: boolean;
}

export interface Question {
  readonly table: Table;
  readonly command: string;
  readonly field: string;
  /** The list that the field's schema names. */
  readonly refersTo: string | undefined;
  /** The rest of the form, which narrows the choice: one character's cards, say. */
  readonly draft: Input;
}

function tableChoices({ table, command, field, refersTo, draft }: Question): Choices | undefined {
  if (refersTo === 'members')
    return { among: table.members.filter(({ role, revoked }) => role === 'player' && !revoked) };
  if (refersTo === 'characters') {
    const cast = command === 'character.retire' ? table.characters : table.cast;
    return { among: field === 'character' ? cast.filter(({ id }) => table.plays(id)) : cast };
  }
  if (command === 'character.remove-condition' && field === 'condition')
    return suggestions(table.character(draft.character as string)?.conditions ?? []);
  return undefined;
}

/** What a picker offers for a field, if the field has one. */
export function choicesFor(schema: Schema, asked: Omit<Question, 'refersTo'>): Choices | undefined {
  const one = mainForm(schema.items ?? schema);
  if (one.enum) return { among: one.enum.map((word) => ({ id: String(word), name: labelOf(String(word)) })) };
  if (one.type !== 'string') return undefined;
  const question = { ...asked, refersTo: one['x-refers-to'] };
  return (
    trumpChoices(question) ?? donnerjackChoices(question) ?? ethnisChoices(question) ?? tableChoices(question)
  );
}

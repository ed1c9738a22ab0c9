import { aliasesBy } from '@ledger/rulebook';
import { handoutMeant } from './handouts/commands.js';
import { itemMeant } from './items/naming.js';

export const tableAliases = aliasesBy((input, context) => {
  const { item, handout } = input;
  if (typeof item === 'string') return { ...input, item: itemMeant(context, item) };
  return typeof handout === 'string' ? { ...input, handout: handoutMeant(context, handout) } : input;
});

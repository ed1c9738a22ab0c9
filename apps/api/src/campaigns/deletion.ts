import { descendantsOf, type Ledger } from '@ledger/ledger';
import { badField, id, listed, listOf, oneOf, OptionalField, refuse, RequiredField } from '@ledger/rulebook';
import { MAX_LIMIT } from '../http/queries.js';

export class DeletionQuery {
  @RequiredField(id, "The campaign's id again, since this cannot be undone") confirm!: string;
  @OptionalField(oneOf(['delete', 'keep']), 'What becomes of its forks, and of the forks of those')
  forks?: 'delete' | 'keep';
  @OptionalField(listOf(id, { min: 1, max: MAX_LIMIT }), 'With `forks=delete`, the forks to keep')
  except?: string[];
}

/** A fork holds the campaign's notes, and may be what another table plays. So neither choice is made for the admin. */
export async function forksToDelete(
  ledger: Ledger,
  { confirm, forks, except = [] }: DeletionQuery,
): Promise<string[]> {
  if (forks !== 'delete' && except.length > 0) badField('except', 'goes only with forks=delete');
  if (forks === 'keep') return [];
  const all = await descendantsOf(ledger, confirm);
  // The campaign is gone already, which the eraser answers for.
  if (!all) return [];
  if (forks === undefined && all.length > 0)
    refuse(
      'has-forks',
      `Nothing was deleted. Its forks hold copies of its history: ${listed(all)}. Add forks=delete to erase them too, or forks=keep.`,
    );
  const stray = except.find((kept) => !all.includes(kept));
  if (stray !== undefined)
    badField('except', `must name only forks of this campaign, and "${stray}" is none`);
  return all.filter((fork) => !except.includes(fork));
}

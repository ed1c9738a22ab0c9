import { answersTo, type CommandContext, type Named, refuse } from '@ledger/rulebook';
import { aliases } from './rule-changes.js';

/**
 * Says whether the name asked for something new is its id or its alias. An id must be free in the whole campaign, and
 * so only one who sees everything may choose it. An alias need only differ from those of the character's `own`.
 */
export function idOrAlias(
  { rules }: CommandContext,
  asked: string | undefined,
  own: readonly Named[],
  mayBeId: boolean,
): Partial<Named> {
  if (asked === undefined || mayBeId || !rules.has(aliases)) return { id: asked };
  if (own.some((one) => answersTo(one, asked)))
    refuse('id-taken', `The character already uses the id "${asked}". Choose another, or leave it out.`);
  return { alias: asked };
}

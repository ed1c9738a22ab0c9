import { refuse } from '../answer.js';

const NEEDS_SIGN = 'Start with a minus for damage or a plus for healing, as in -7 or +2d4.';

/** What is left of a sum without its brackets and what they hold. */
function outsideBrackets(sum: string): string {
  const shorter = sum.replace(/\([^()]*\)|\[[^[\]]*]|\{[^{}]*}/g, '');
  return shorter === sum ? sum : outsideBrackets(shorter);
}

/**
 * Reads the `change` of /hp. A bare number means damage on the page and healing to other bots, so the sign is needed.
 * The ledger takes a result below 0 for 0, so a sum that could turn the sign round is refused.
 */
export function parseChange(typed: string) {
  const folded = typed.normalize('NFKC').replace(/[−\p{Pd}]/gu, '-');
  const [, sign, size] = /^([+-])\s*(\S.*)$/s.exec(folded) ?? [];
  if (size === undefined) refuse(NEEDS_SIGN);
  const [withWords = ''] = size.split('#');
  if (sign === '+' && /\b(temp|temporary|thp)\b/i.test(size))
    refuse("Temporary hit points are given on the campaign's page.");
  // A hyphen within a word of the reason is no minus.
  const sum = withWords.replace(/(?<=\p{L}{2})-(?=\p{L}{2})/gu, '');
  if (/^[\s(]*[+-]/.test(sum)) refuse(`That starts with two signs. ${NEEDS_SIGN}`);
  if (sum.includes('-') && !/\p{L}/u.test(sum)) refuse('Give the result of that sum, as in -7 or +3.');
  if (sign === '-' && /[+-]/.test(outsideBrackets(sum)))
    refuse('Does the first minus cover all that follows? Put the damage in brackets, as in -(2d6+3).');
  return {
    command: sign === '+' ? ('character.heal' as const) : ('character.damage' as const),
    size: /^\d+$/.test(size) ? { amount: Number(size) } : { formula: size },
  };
}

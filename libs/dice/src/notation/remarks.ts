import { BadNotation } from '../errors.js';
import { fold, type Cursor } from './cursor.js';

const DICE = /\b\d*d(\d|%|f\b)/;
const COULD_CHANGE_RESULT = /\b(adv|dis|disadv|(dis)?advantage)\b|[+*] *\d|(^| )[-/] *\d|[-/]\d+ *$/;

/** Reads `[fire]`. */
export function readLabel(cursor: Cursor): string | undefined {
  if (!cursor.take(/^ *\[/)) return undefined;
  const label = tidy(cursor.takeVerbatim(/^[^[\]]*/));
  if (!cursor.take(/^\]/) || label === '') {
    throw new BadNotation('A label is some text inside one pair of square brackets, as in 2d6[fire].');
  }
  if (/^([-+*/][-+*/d\d ]*\d|\d*d\d[-+*/d\d ]*)$/.test(fold(label))) {
    throw new BadNotation(`[${label}] is a label and would not count. Take it out of the square brackets.`);
  }
  return label;
}

/** Reads `# initiative` or `for initiative`, to the end. */
export function readComment(cursor: Cursor, hasDice: boolean): string | undefined {
  const marker = cursor.take(/^ *(#|for\b)/)?.[1];
  if (!marker) return undefined;
  const comment = tidy(cursor.takeVerbatim(/^.*/));
  const folded = fold(comment);
  // Some chat rollers read 3#1d20 as three rolls.
  if (!hasDice && DICE.test(folded)) {
    throw new BadNotation(
      `The dice in "${comment}" are in a comment and would not be rolled. Put them first.`,
    );
  }
  // Only # says plainly that nothing after it counts.
  if (marker === 'for' && (DICE.test(folded) || COULD_CHANGE_RESULT.test(folded))) {
    throw new BadNotation(
      `Part of "${comment}" could change the result. Move that part before "for", ` +
        'or write # in place of "for" if it is all a comment.',
    );
  }
  return comment || undefined;
}

function tidy(typed: string): string {
  const text = typed.replace(/\s+/g, ' ').trim();
  if (/[\p{Cc}\p{Cs}]/u.test(text)) {
    throw new BadNotation('A label or comment holds a control character or half a character. Retype it.');
  }
  return text;
}

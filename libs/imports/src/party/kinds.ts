import { plainWordsOf, wordsOf } from './columns.js';
import type { FoundCharacter } from './party.js';

export type Kind = FoundCharacter['kind'];

const matching = (patterns: Record<Kind, RegExp>) => (text: string) => {
  const words = wordsOf(text);
  return (['pc', 'npc'] as const).find((kind) => patterns[kind].test(words));
};

/** The kind that a cell names. */
export const kindIn = matching({
  pc: /^(pc|player( character)?|character|hero)$/,
  npc: /^(npc|non ?player( character)?|monster|enemy)$/,
});

/** The kind that a heading, such as "NPCs", gives the rows below it. */
export const kindUnder = matching({
  pc: /^(pcs|players|player characters|heroes|(the )?party)$/,
  npc: /^(npcs|non ?player characters|monsters|enemies|villains)$/,
});

const YES = /^(y|yes|true|1|x|[✓✔☑✅]\ufe0f?)$/iu;
const NO = /^(n|no|false|0|☐)$/i;

/** The kind that a cell gives in a column of ticks headed "NPC". */
export function kindTicked(cell: string): Kind | undefined {
  if (YES.test(cell)) return 'npc';
  return NO.test(cell) ? 'pc' : kindIn(cell);
}

/** Whether a Player cell names the GM, who plays the NPCs. */
export const isTheGm = (cell: string): boolean =>
  /^(the )?(gm|dm|game ?master|dungeon ?master|narrator|npc)$/.test(wordsOf(cell));

const HIDDEN = /^(is )?(hidden|unrevealed|[gd]m only)( from( the)? players)?$|^hide from( the)? players$/;
const SHOWN = /^(is )?(visible|public|revealed|shown|known)( to( the)? players)?$/;
const PRIVATE = /^(is )?(secret|private)$/;

const saysHidden = (cell: string) => [HIDDEN, PRIVATE].some((one) => one.test(wordsOf(cell)));
const saysShown = (cell: string) => SHOWN.test(wordsOf(cell));
const isMark = (cell: string) => YES.test(cell) || NO.test(cell) || saysHidden(cell) || saysShown(cell);

/**
 * For a column that says who is kept from the players, the test of a cell that is not blank. Most such headers may as
 * well be over something else, as Hide is over a skill, Known over languages and Secret over each character's secret.
 */
export function hidingTestFor(
  header: string,
  cells: readonly string[],
): ((cell: string) => boolean) | undefined {
  const words = plainWordsOf(header);
  if (HIDDEN.test(words)) return (cell) => !NO.test(cell) && !saysShown(cell);
  if (words === 'hide' && cells.some((cell) => /^[+-]?\d/.test(cell))) return undefined;
  if (words === 'hide' || PRIVATE.test(words)) return (cell) => YES.test(cell) || saysHidden(cell);
  const saysWhoIsShown = (SHOWN.test(words) || words === 'visibility') && cells.some(isMark);
  return saysWhoIsShown ? (cell) => !YES.test(cell) && !saysShown(cell) : undefined;
}

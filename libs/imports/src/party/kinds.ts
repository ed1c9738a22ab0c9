import { toPlainWords, toWords } from './columns.js';
import type { FoundCharacter } from './party.js';

export type Kind = FoundCharacter['kind'];

const matching = (patterns: Record<Kind, RegExp>) => (text: string) => {
  const words = toWords(text);
  return (['pc', 'npc'] as const).find((kind) => patterns[kind].test(words));
};

export const parseKind = matching({
  pc: /^(pc|player( character)?|character|hero)$/,
  npc: /^(npc|non ?player( character)?|monster|enemy)$/,
});

/** The kind that a heading, such as "NPCs", gives the rows below it. */
export const parseHeading = matching({
  pc: /^(pcs|players|player characters|heroes|(the )?party)$/,
  npc: /^(npcs|non ?player characters|monsters|enemies|villains)$/,
});

const YES = /^(y|yes|true|1|x|[✓✔☑✅]\ufe0f?)$/iu;
const NO = /^(n|no|false|0|☐)$/i;

/** The kind that a cell gives in a column of ticks headed "NPC". */
export function parseTick(cell: string): Kind | undefined {
  if (YES.test(cell)) return 'npc';
  return NO.test(cell) ? 'pc' : parseKind(cell);
}

/** Whether a Player cell names the GM, who plays the NPCs. */
export const isTheGm = (cell: string): boolean =>
  /^(the )?(gm|dm|game ?master|dungeon ?master|narrator|npc)$/.test(toWords(cell));

const HIDDEN = /^(is )?(hidden|unrevealed|[gd]m only)( from( the)? players)?$|^hide from( the)? players$/;
const SHOWN = /^(is )?(visible|public|revealed|shown|known)( to( the)? players)?$/;
const PRIVATE = /^(is )?(secret|private)$/;

const saysHidden = (cell: string) => [HIDDEN, PRIVATE].some((one) => one.test(toWords(cell)));
const saysShown = (cell: string) => SHOWN.test(toWords(cell));
const isMark = (cell: string) => YES.test(cell) || NO.test(cell) || saysHidden(cell) || saysShown(cell);

/**
 * If a column says who is hidden from the players, gives a function that tells whether a cell hides its row. The cells
 * count as well as the header, since Hide may be a skill, Known a list of languages and Secret a character's secret.
 */
export function findHidingTest(
  header: string,
  cells: readonly string[],
): ((cell: string) => boolean) | undefined {
  const words = toPlainWords(header);
  if (HIDDEN.test(words)) return (cell) => !NO.test(cell) && !saysShown(cell);
  if (words === 'hide' && cells.some((cell) => /^[+-]?\d/.test(cell))) return undefined;
  if (words === 'hide' || PRIVATE.test(words)) return (cell) => YES.test(cell) || saysHidden(cell);
  const saysWhoIsShown = (SHOWN.test(words) || words === 'visibility') && cells.some(isMark);
  return saysWhoIsShown ? (cell) => !YES.test(cell) && !saysShown(cell) : undefined;
}

import { type Keyed, levelTableOf, type Rules, type State, type Viewer } from '@ledger/rulebook';
import { z } from 'zod';
import { ownSheets } from '../rule-changes.js';
import { type Character, hasOpenSheet } from '../state.js';

/** The XP at which each level starts in the fifth edition of D&D, from the first to the twentieth. */
const FIFTH_EDITION = [
  0, 300, 900, 2700, 6500, 14_000, 23_000, 34_000, 48_000, 64_000, 85_000, 100_000, 120_000, 140_000, 165_000,
  195_000, 225_000, 265_000, 305_000, 355_000,
];

export const thirdEditionXp = (level: number): number => 500 * level * (level - 1);

export const NextLevel = z.strictObject({
  level: z.int(),
  xp: z.int().describe('The XP at which it starts, by the house rule levelTable'),
  reached: z.boolean().describe('Whether the character has that much'),
});

/** A character with no hit points is in a game that has no levels either. */
export function findNextLevel(state: State, who: Character): z.infer<typeof NextLevel> | undefined {
  const [level, table] = [who.level + 1, levelTableOf(state)];
  if (table === 'none' || who.hitPoints === null) return undefined;
  const xp = table === 'third-edition' ? thirdEditionXp(level) : FIFTH_EDITION[level - 1];
  return xp === undefined ? undefined : { level, xp, reached: who.xp >= xp };
}

/** A roll spells out its formula, and a refusal its values. So a key that reads no secrets may use nothing on a closed sheet. */
export const mayUseSheet = (
  { sender }: { readonly sender?: Viewer },
  { kind = 'pc', open = false }: Partial<Pick<Character, 'kind' | 'open'>>,
): boolean => sender?.reads !== 'public' || hasOpenSheet({ kind, open });

/**
 * The numbers that a formula can name. A sheet of earlier rules may have a stat called `level`. Its rolls go on using
 * that, until the level is next set.
 */
export function formulaStats(
  context: { readonly rules: Rules; readonly sender?: Viewer },
  who: Pick<Character, 'stats' | 'level'> & Partial<Pick<Character, 'kind' | 'open'>>,
): Keyed<number> {
  if (!mayUseSheet(context, who)) return {};
  return context.rules.has(ownSheets) ? { level: who.level, ...who.stats } : who.stats;
}

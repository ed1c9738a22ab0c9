import { type Character, type Data, type Modifier, refuse, slice, type State, z } from '@ledger/rules';
import { byId } from '../by-id.js';
import { abilityModifier } from '../d20/rolls.js';
import { type Feat, FEATS } from './feats.js';

export const Numbers = z.strictObject({
  capable: z.boolean(),
  will: z.int(),
  defenseOnlyWill: z.int(),
  intelligence: z.int(),
  performRanks: z.int(),
  perform: z.int(),
  bluff: z.int(),
  senseMotive: z.int(),
  disguise: z.int(),
  spot: z.int(),
  scry: z.int(),
  concentration: z.int(),
  photographicMemory: z.boolean(),
});

/** The book's word for each field of the sheet. */
export const WORDS = {
  capable: 'Trump power',
  will: 'Will',
  defenseOnlyWill: 'defensive Will',
  intelligence: 'Intelligence',
  performRanks: 'Perform ranks',
  perform: 'Perform',
  bluff: 'Bluff',
  senseMotive: 'Sense Motive',
  disguise: 'Disguise',
  spot: 'Spot',
  scry: 'Scry',
  concentration: 'Concentration',
  photographicMemory: 'photographic memory',
};

export interface TrumpSheet extends Data<typeof Numbers> {
  /** A repeatable feat stands here once for each pick. */
  readonly feats: readonly Feat[];
}

const BLANK: TrumpSheet = {
  capable: false,
  will: 0,
  defenseOnlyWill: 0,
  intelligence: 10,
  performRanks: 0,
  perform: 0,
  bluff: 0,
  senseMotive: 0,
  disguise: 0,
  spot: 0,
  scry: 0,
  concentration: 0,
  photographicMemory: false,
  feats: [],
};

export const sheets = byId<TrumpSheet>('trump.sheets');

/** Whether a player character has ever had a Trump sheet, which everyone knows. */
export const playersUseTrumps = slice('trump.players-use-trumps', { yes: false });

export const findSheet = sheets.find;

/** Someone with no sheet is unpowered, and has no bonuses. */
export const sheetOf = (state: State, character: string): TrumpSheet => findSheet(state, character) ?? BLANK;

export const picksOf = ({ feats }: TrumpSheet, feat: Feat): number =>
  feats.filter((taken) => taken === feat).length;

export const intelligenceOf = (state: State, character: string): number =>
  abilityModifier(sheetOf(state, character).intelligence);

type Bonus = 'will' | 'perform' | 'bluff' | 'senseMotive' | 'disguise' | 'spot' | 'scry' | 'concentration';

export const bonusOf = (state: State, character: string, bonus: Bonus): Modifier => ({
  reason: WORDS[bonus],
  value: sheetOf(state, character)[bonus],
});

export const willOf = (state: State, character: string): Modifier => bonusOf(state, character, 'will');

export function checkCapable(state: State, { id, label }: Character, to: string): void {
  if (!sheetOf(state, id).capable) refuse('not-trump-capable', `${label} must be Trump capable to ${to}.`);
}

export function checkFeat(state: State, character: Character, feat: Feat, to: string): void {
  if (!sheetOf(state, character.id).feats.includes(feat))
    refuse('missing-feat', `${character.label} needs ${FEATS[feat].name} to ${to}.`);
  checkCapable(state, character, to);
}

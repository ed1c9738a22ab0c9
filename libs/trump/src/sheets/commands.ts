import {
  aside,
  badField,
  bonus,
  CharacterId,
  command,
  EVERYONE,
  flag,
  given,
  knownActiveCharacter,
  knownCharacter,
  listed,
  oneOf,
  OptionalField,
  reaction,
  Reason,
  ReasonedInput,
  refuse,
  RequiredField,
  sheetAudience,
  signed,
  spendXp,
  theGm,
  Title,
  whole,
  z,
} from '@ledger/rules';
import { checkCanSpendXp } from '../d20/costs.js';
import { type Feat, FEAT_IDS, FEATS } from './feats.js';
import {
  checkCapable,
  findSheet,
  Numbers,
  picksOf,
  playersUseTrumps,
  sheetOf,
  sheets,
  WORDS,
} from './state.js';

export const REFUSALS = ['feat-already-taken', 'feat-is-prerequisite', 'missing-feat'] as const;

const MAX_PICKS = 20;

function fieldText(field: keyof typeof WORDS, value: number | boolean): string {
  if (typeof value === 'boolean') return value ? WORDS[field] : `no ${WORDS[field]}`;
  return `${WORDS[field]} ${field === 'intelligence' || field === 'performRanks' ? value : signed(value)}`;
}

export const sheetSet = sheets.event({
  type: 'trump.sheet-set',
  summary: "The GM sets some of a character's Trump numbers",
  shape: z.strictObject({ character: CharacterId, fields: Numbers.partial(), reason: Reason }),
  minor: true,
  text({ character, fields, reason }, names) {
    const set = Numbers.keyof().options.flatMap((field) =>
      fields[field] === undefined ? [] : fieldText(field, fields[field]),
    );
    return `${names.character(character)} now has ${listed(set)}${aside(reason)}`;
  },
  evolve: (own, { character, fields }, _, state) =>
    own.set(character, { ...sheetOf(state, character), ...given(fields) }),
});

export const firstOpenSheet = playersUseTrumps.on(sheetSet, (state, _, { audience }) =>
  audience === EVERYONE && !state.yes ? { yes: true } : state,
);

const FeatChange = z.strictObject({ character: CharacterId, feat: z.enum(FEAT_IDS), reason: Reason });

export const featTaken = sheets.event({
  type: 'trump.feat-taken',
  summary: 'A character learns a Trump feat',
  shape: FeatChange,
  text: ({ character, feat, reason }, names) =>
    `${names.character(character)} learns ${FEATS[feat].name}${aside(reason)}`,
  evolve(own, { character, feat }, _, state) {
    const sheet = sheetOf(state, character);
    return own.set(character, { ...sheet, feats: [...sheet.feats, feat] });
  },
});

export const featDropped = sheets.event({
  type: 'trump.feat-dropped',
  summary: 'A character loses a Trump feat, or one pick of it',
  shape: FeatChange,
  text: ({ character, feat, reason }, names) =>
    `${names.character(character)} loses ${FEATS[feat].name}${aside(reason)}`,
  evolve(own, { character, feat }, _, state) {
    const sheet = sheetOf(state, character);
    return own.set(character, { ...sheet, feats: sheet.feats.toSpliced(sheet.feats.lastIndexOf(feat), 1) });
  },
});

class SheetInput extends ReasonedInput {
  @Title('Trump capable')
  @OptionalField(flag, 'Whether they can use Trumps at all; false at first')
  capable?: boolean;
  @OptionalField(bonus, 'The Will bonus that counts for every Trump roll') will?: number;
  @Title('Defensive Will')
  @OptionalField(bonus, 'Further Will that counts only in defence, as from a ring')
  defenseOnlyWill?: number;
  @OptionalField(whole(1, 1000), 'The score, not its modifier; 10 at first') intelligence?: number;
  @OptionalField(whole(0, 1000), 'Ranks in Perform; painting a Trump needs 5') performRanks?: number;
  @OptionalField(bonus, 'The total Perform bonus, ranks included') perform?: number;
  @OptionalField(bonus, 'The total Bluff bonus') bluff?: number;
  @OptionalField(bonus, 'The total Sense Motive bonus') senseMotive?: number;
  @OptionalField(bonus, 'The total Disguise bonus') disguise?: number;
  @OptionalField(bonus, 'The total Spot bonus') spot?: number;
  @OptionalField(bonus, 'The total Scry bonus; 0 for someone without the skill') scry?: number;
  @OptionalField(bonus, 'The total Concentration bonus') concentration?: number;
  @OptionalField(flag, 'Gives +5 to painting from memory') photographicMemory?: boolean;
}

export const setSheet = command({
  name: 'trump.set-sheet',
  summary: "Set a character's Trump numbers; those left out stay",
  audit: 'sheet',
  input: SheetInput,
  sender: theGm,
  decide({ character, reason = null, note, ...fields }, context) {
    if (Object.keys(fields).length === 0) badField('capable', 'or another field of the sheet must be given');
    context.emit(sheetSet, { character, fields, reason }, sheetAudience(knownCharacter(context, character)));
  },
});

class FeatInput extends ReasonedInput {
  @RequiredField(oneOf(FEAT_IDS), 'The feat') feat!: Feat;
}

export const takeFeat = command({
  name: 'trump.take-feat',
  summary: 'Give a character a Trump feat whose prerequisites they have',
  audit: 'sheet',
  input: FeatInput,
  sender: theGm,
  decide({ character, feat, reason = null }, context) {
    const learner = knownActiveCharacter(context, character);
    const sheet = sheetOf(context.state, character);
    const { name, prerequisites, repeatable } = FEATS[feat];
    checkCapable(context.state, learner, `take ${name}`);
    const missing = prerequisites.filter((needed) => !sheet.feats.includes(needed));
    if (missing.length > 0) {
      const needed = listed(missing.map((one) => FEATS[one].name));
      refuse('missing-feat', `${learner.label} needs ${needed} to take ${name}.`);
    }
    if (picksOf(sheet, feat) >= (repeatable ? MAX_PICKS : 1)) {
      const limit = repeatable ? ` ${MAX_PICKS} times, which is the limit` : '';
      refuse('feat-already-taken', `${learner.label} already has ${name}${limit}.`);
    }
    context.emit(featTaken, { character, feat, reason }, sheetAudience(learner));
  },
});

export const dropFeat = command({
  name: 'trump.drop-feat',
  summary: 'Take a Trump feat away again',
  audit: 'correction',
  input: FeatInput,
  sender: theGm,
  decide({ character, feat, reason = null }, context) {
    const loser = knownCharacter(context, character);
    const sheet = sheetOf(context.state, character);
    const picks = picksOf(sheet, feat);
    if (picks === 0) refuse('missing-feat', `${loser.label} does not have ${FEATS[feat].name}.`);
    const dependent = sheet.feats.find((other) => FEATS[other].prerequisites.includes(feat));
    if (dependent && picks === 1)
      refuse(
        'feat-is-prerequisite',
        `${FEATS[dependent].name} rests on ${FEATS[feat].name}. Drop that first.`,
      );
    context.emit(featDropped, { character, feat, reason }, sheetAudience(loser));
  },
});

/** In D&D nobody may spend XP below the start of their level. This holds anyone with a Trump sheet to that. */
export const xpKeepsLevel = reaction(spendXp, ({ character, amount }, context): undefined => {
  if (findSheet(context.state, character)) checkCanSpendXp(knownActiveCharacter(context, character), amount);
});

import {
  anyCharacter,
  aside,
  badField,
  bonus,
  CharacterId,
  command,
  counted,
  type FieldType,
  flag,
  given,
  knownCharacter,
  line,
  listed,
  listOf,
  mapOf,
  OptionalField,
  orNull,
  prose,
  Reason,
  ReasonedInput,
  refuse,
  sheet,
  sheetAudience,
  signed,
  theGm,
  whole,
} from '@ledger/rules';
import { skillName } from '../choices.js';
import { repeatedName } from '../wording.js';
import { MAX_PLOT, plotAdjusted } from './plot.js';
import { changeSheet, EthnisSheet, sheetOf, sheets, Traits } from './state.js';

export const sheetSet = sheets.event({
  type: 'ethnis.sheet-set',
  summary: 'The Narrator fills in or corrects an Ethnis sheet. Only the fields given change',
  shape: Traits.partial().extend({ character: CharacterId, reason: Reason }),
  minor: true,
  text({ character, rfx, skills = {}, boss, statblock, behaviors, reason }, names) {
    const entered = [
      rfx === undefined ? [] : `RFX ${rfx}`,
      Object.entries(skills)
        .map(([skill, mod]) => `${skill} ${signed(mod)}`)
        .sort(),
      boss ? 'Boss' : [],
      statblock ? 'a statblock' : [],
      behaviors ? counted(behaviors.length, 'Behavior') : [],
    ].flat();
    const what = entered.length > 0 ? `: ${listed(entered)}` : '';
    return `${names.character(character)}'s Ethnis sheet is set${what}${aside(reason)}`;
  },
  evolve: (state, { character, reason, ...traits }) => changeSheet(state, character, () => given(traits)),
});

const behaviorList = listOf(line(), { max: 50 });

/** A list, or text with one Behavior a line. */
const behaviors: FieldType = {
  ...behaviorList,
  clean: (value) =>
    behaviorList.clean?.(
      typeof value === 'string' && value !== '' ? value.split('\n').filter((one) => one.trim()) : value,
    ),
};

class SetSheetInput extends ReasonedInput {
  @OptionalField(bonus, 'Higher RFX acts sooner; 0 until set') rfx?: number;
  @OptionalField(
    mapOf(skillName, bonus, { max: 200 }),
    'Every Skill with its Mod; replaces the list. Any other Skill is 0',
  )
  skills?: Readonly<Record<string, number>>;
  @OptionalField(whole(0, MAX_PLOT), 'The Plot they have to spend') plot?: number;
  @OptionalField(flag, 'Whether an NPC is a Boss, who wins ties of RFX') boss?: boolean;
  @OptionalField(orNull(prose), "An NPC's Stats, as text; null clears them") statblock?: string | null;
  @OptionalField(behaviors, "An NPC's Behaviors; replaces the list") behaviors?: readonly string[];
}

export const setSheet = command({
  name: 'ethnis.set-sheet',
  summary: "Set a character's RFX, Skills and Plot, or an NPC's statblock",
  audit: 'sheet',
  input: SetSheetInput,
  sender: theGm,
  decide({ character, rfx, skills, plot, boss, statblock, behaviors, reason = null }, context) {
    const owner = knownCharacter(context, character);
    const twice = repeatedName(Object.keys(skills ?? {}).sort());
    if (twice !== undefined) badField('skills', `names "${twice}" twice`);
    if (owner.kind === 'pc' && (boss || statblock || behaviors?.length)) {
      refuse(
        'not-an-npc',
        `${owner.label} is a player character. Only an NPC is a Boss or has a statblock and Behaviors.`,
      );
    }
    const audience = sheetAudience(owner);
    context.emit(
      sheetSet,
      { character, ...given({ rfx, skills, boss, statblock, behaviors }), reason },
      audience,
    );
    if (plot !== undefined) {
      const amount = plot - sheetOf(context.state, character).plot;
      context.emit(plotAdjusted, { character, amount, reason }, audience);
    }
  },
});

export const ethnisSheet = sheet({
  shape: EthnisSheet,
  show: (character, context) =>
    context.sees(sheetAudience(anyCharacter(context.state, character)))
      ? sheets.find(context.state, character)
      : undefined,
});

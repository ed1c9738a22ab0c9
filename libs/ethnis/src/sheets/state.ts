import {
  activeCharacter,
  type Character,
  type Data,
  findHidden,
  Id,
  IdMap,
  idMapSlice,
  KnownOnlyToGm,
  refuse,
  type State,
  z,
} from '@ledger/rules';
import { sameName } from '../wording.js';

export const REFUSALS = ['npc-has-no-deck'] as const;

export const abilityTerms = {
  name: z.string(),
  effect: z.string(),
  royal: z.string().describe('Its trigger: any, none, a rank such as Q, or one card such as QH'),
  ownTurn: z.boolean().describe("Whether it works only on its owner's turn"),
};

export const Ability = z
  .strictObject({ id: Id, ...abilityTerms, level: z.int().describe('1, and one more for each upgrade') })
  .meta({ id: 'EthnisAbility' });
export type Ability = Data<typeof Ability>;

export const Traits = z.strictObject({
  rfx: z.int(),
  skills: z.record(z.string(), z.int()).describe("Each Skill's Mod"),
  boss: z.boolean(),
  statblock: z.string().nullable(),
  behaviors: z.array(z.string()),
});

export const EthnisSheet = Traits.extend({ plot: z.int(), abilities: z.array(Ability) }).meta({
  id: 'EthnisSheet',
});
export type EthnisSheet = Data<typeof EthnisSheet>;

const BLANK_SHEET: EthnisSheet = {
  rfx: 0,
  skills: {},
  boss: false,
  statblock: null,
  behaviors: [],
  plot: 0,
  abilities: [],
};

export const sheets = idMapSlice('ethnis.sheets', IdMap.empty<EthnisSheet>());

export const sheetOf = (state: State, character: string): EthnisSheet =>
  sheets.find(state, character) ?? BLANK_SHEET;

export function changeSheet(
  state: IdMap<EthnisSheet>,
  character: string,
  fields: (sheet: EthnisSheet) => Partial<EthnisSheet>,
): IdMap<EthnisSheet> {
  const sheet = state.get(character) ?? BLANK_SHEET;
  return state.set(character, { ...sheet, ...fields(sheet) });
}

/** A Skill as the sheet spells it. One that is not on the sheet has a Mod of 0. */
export function skillOf(state: State, character: string, typed: string): { skill: string; mod: number } {
  const known = Object.entries(sheetOf(state, character).skills).find(([skill]) => sameName(skill, typed));
  const [skill, mod] = known ?? [typed, 0];
  return { skill, mod };
}

const hasNoDeck = ({ label }: Character) =>
  `${label} is an NPC. NPCs hold no cards and do not Ante: they act by their statblock, with ethnis.npc-action.`;

/** Someone with a deck: a player character still in play. */
export function playerCharacter(state: State, id: string): Character {
  const hidden = findHidden(state, id);
  if (hidden) throw new KnownOnlyToGm('character', id, hasNoDeck(hidden));
  const character = activeCharacter(state, id);
  if (character.kind === 'npc') refuse('npc-has-no-deck', hasNoDeck(character));
  return character;
}

import { aside, CharacterId, counted, given, Id, labelAmong, listed, Reason, signed } from '@ledger/rulebook';
import { z } from 'zod';
import { ownSheets, wholeSheets, wordsAndThings } from '../rule-changes.js';
import {
  changeCharacter,
  type Character,
  CHARACTER_KINDS,
  type Characters,
  Resource,
  SavedRoll,
  table,
  type TableState,
} from '../state.js';
import { recordedName } from './labels.js';

export const reasoned = { character: CharacterId, reason: Reason };

export const BLANK_SHEET = {
  hitPoints: null,
  xp: 0,
  level: 1,
  stats: {},
  resources: {},
  rolls: {},
  conditions: [],
  open: false,
  retired: false,
  hidden: false,
} satisfies Partial<Character>;

export const unhurt = (max: number | null): Character['hitPoints'] =>
  max === null ? null : { current: max, max, temporary: 0 };

export const withNewcomer = (others: Characters, newcomer: Omit<Character, 'label'>): Characters =>
  others.set(newcomer.id, { ...newcomer, label: labelAmong(others, newcomer.name) });

export const characterCreated = table.event({
  type: 'character.created',
  summary: 'A character enters the story. Their numbers follow in an event of their own',
  shape: z.strictObject({
    character: CharacterId,
    name: z.string(),
    kind: z.enum(CHARACTER_KINDS),
    player: Id.nullable(),
    byPlayer: z.literal(true).optional().describe('There if their player made them'),
  }),
  addedFields: { byPlayer: { by: ownSheets } },
  text: ({ character, name, player }, names) =>
    `${recordedName(name, character, names)} enters the story${player === null ? '' : `, played by ${names.member(player)}`}`,
  evolve: (state, { character: id, name, kind, player, byPlayer }) => ({
    ...state,
    characters: withNewcomer(state.characters, {
      id,
      name,
      kind,
      player,
      ...BLANK_SHEET,
      ...(byPlayer && { byPlayer }),
    }),
  }),
});

export const characterNumbered = table.event({
  type: 'character.numbered',
  summary: "A new character's hit points, XP and level, and whatever else their sheet starts with",
  shape: z.strictObject({
    character: CharacterId,
    hitPoints: z.int().nullable(),
    xp: z.int(),
    level: z.int(),
    // One event holds all of these, since a stub for each item would tell how much is on an NPC's sheet.
    stats: z.record(z.string(), z.int()).optional(),
    resources: z.record(z.string(), Resource).optional(),
    rolls: z.record(z.string(), SavedRoll).optional(),
    fields: z.record(z.string(), z.string()).optional(),
  }),
  addedFields: {
    stats: { by: wholeSheets },
    resources: { by: wholeSheets },
    rolls: { by: wholeSheets },
    fields: { by: wordsAndThings },
  },
  minor: true,
  text: ({ character, hitPoints, xp, level }, names) =>
    `${names.character(character)} starts at level ${level} with ${
      hitPoints === null ? '' : `${counted(hitPoints, 'hit point')} and `
    }${xp} XP`,
  evolve: (state, { character, hitPoints, xp, level, stats = {}, resources = {}, rolls = {}, fields }) =>
    changeCharacter(state, character, () => ({
      hitPoints: unhurt(hitPoints),
      xp,
      level,
      stats,
      resources,
      rolls,
      ...(fields && { fields }),
    })),
});

export const characterRenamed = table.event({
  type: 'character.renamed',
  summary: 'A character takes another name',
  shape: z.strictObject({ ...reasoned, from: z.string(), name: z.string() }),
  minor: true,
  text: ({ character, from, name, reason }, names) =>
    `${from} is now called ${recordedName(name, character, names)}${aside(reason)}`,
  evolve: (state, { character, name }) =>
    changeCharacter(state, character, ({ hidden, plainName }) => ({
      name,
      ...(plainName !== undefined && { plainName: name }),
      label: labelAmong((hidden ? state.hidden : state.characters).remove(character), name),
    })),
});

export const kindChanged = table.event({
  type: 'character.kind-changed',
  summary: 'A character becomes an NPC or a player character. Earlier events keep the audience that they had',
  shape: z.strictObject({ ...reasoned, kind: z.enum(CHARACTER_KINDS) }),
  minor: true,
  text: ({ character, kind, reason }, names) =>
    `${names.character(character)} is now ${kind === 'pc' ? 'a player character' : 'an NPC'}${aside(reason)}`,
  // A new NPC's sheet starts closed. A former NPC's stays as it was, since `open` also covers its past rolls.
  evolve: (state, { character, kind }) =>
    changeCharacter(state, character, ({ open }) => ({ kind, open: open && kind === 'pc' })),
});

const NUMBER_TITLES = {
  max: 'maximum hit points',
  current: 'hit points',
  temporary: 'temporary hit points',
  xp: 'XP',
  level: 'level',
};

interface NumberChanges {
  readonly character: string;
  readonly changes: Partial<Record<keyof typeof NUMBER_TITLES, number>>;
}

export const amendNumbers = (state: TableState, { character, changes }: NumberChanges): TableState =>
  changeCharacter(state, character, ({ hitPoints, xp, level }) => {
    const by = { max: 0, current: 0, temporary: 0, xp: 0, level: 0, ...given(changes) };
    const from = hitPoints ?? (by.max === 0 ? null : { current: 0, max: 0, temporary: 0 });
    return {
      hitPoints: from && {
        current: from.current + by.current,
        max: from.max + by.max,
        temporary: from.temporary + by.temporary,
      },
      xp: xp + by.xp,
      level: level + by.level,
    };
  });

export const characterAmended = table.event({
  type: 'character.amended',
  summary: "A character's numbers are corrected. Each is given as a change",
  shape: z.strictObject({
    ...reasoned,
    changes: z.partialRecord(z.enum(['max', 'current', 'temporary', 'xp', 'level']), z.int()),
  }),
  minor: true,
  text({ character, changes, reason }, names) {
    const changed = Object.entries(NUMBER_TITLES).flatMap(([number, title]) => {
      const by = changes[number as keyof typeof NUMBER_TITLES];
      return by === undefined ? [] : `${title} ${signed(by)}`;
    });
    return `${names.character(character)}'s sheet is amended: ${listed(changed) || 'no change'}${aside(reason)}`;
  },
  evolve: amendNumbers,
});

export const characterAssigned = table.event({
  type: 'character.assigned',
  summary: 'A character passes to another player, or to the GM alone',
  shape: z.strictObject({ ...reasoned, player: Id.nullable() }),
  minor: true,
  text: ({ character, player, reason }, names) =>
    `${names.character(character)} is now played by ${player === null ? 'the GM' : names.member(player)}${aside(reason)}`,
  evolve: (state, { character, player }) => changeCharacter(state, character, () => ({ player })),
});

export const sheetOpened = table.event({
  type: 'character.sheet-opened',
  summary: "An NPC's numbers and rolls, past ones too, become public or stop being so",
  shape: z.strictObject({ ...reasoned, open: z.boolean() }),
  minor: true,
  text: ({ character, open, reason }, names) =>
    `${names.character(character)}'s sheet is ${open ? 'opened to everyone' : 'closed again'}${aside(reason)}`,
  evolve: (state, { character, open }) => changeCharacter(state, character, () => ({ open })),
});

export const characterRetired = table.event({
  type: 'character.retired',
  summary: 'A character leaves play, or comes back',
  shape: z.strictObject({ ...reasoned, retired: z.boolean() }),
  text: ({ character, retired, reason }, names) =>
    `${names.character(character)} ${retired ? 'leaves' : 'returns to'} the story${aside(reason)}`,
  evolve: (state, { character, retired }) => changeCharacter(state, character, () => ({ retired })),
});

import { aside, CharacterId, given, Id, Reason, z } from '@ledger/rules';
import { triggerName } from '../cards/cards.js';
import { abilityTerms, changeSheet, sheets } from '../sheets/state.js';
import { beginTurn, trials } from '../trials/state.js';
import { quoted, Words } from '../wording.js';

const named = { character: CharacterId, ability: Id, name: z.string() };

export const abilityBought = sheets.event({
  type: 'ethnis.ability-bought',
  summary: 'A character gains an Ability',
  shape: z.strictObject({ ...named, ...abilityTerms }),
  text: ({ character, name, royal, effect }, names) =>
    `${names.character(character)} gains ${name}, triggered by ${triggerName(royal)}${quoted(effect)}`,
  evolve: (state, { character, ability: id, ...terms }) =>
    changeSheet(state, character, ({ abilities }) => ({
      abilities: [...abilities, { id, ...terms, level: 1 }],
    })),
});

export const abilityUpgraded = sheets.event({
  type: 'ethnis.ability-upgraded',
  summary: 'An Ability rises by one level. Only the terms given change',
  shape: z.strictObject(abilityTerms).partial().extend(named),
  text: ({ character, name, effect = null }, names) =>
    `${names.character(character)} upgrades ${name}${quoted(effect)}`,
  evolve: (state, { character, ability, ...terms }) =>
    changeSheet(state, character, ({ abilities }) => ({
      abilities: abilities.map((one) =>
        one.id === ability ? { ...one, ...given(terms), level: one.level + 1 } : one,
      ),
    })),
});

export const abilityAmended = sheets.event({
  type: 'ethnis.ability-amended',
  summary: 'The Narrator corrects an Ability. Only the terms given change',
  shape: z
    .strictObject({ ...abilityTerms, level: z.int() })
    .partial()
    .extend({ ...named, reason: Reason }),
  minor: true,
  text: ({ character, name, reason }, names) =>
    `${names.character(character)}'s Ability ${name} is amended${aside(reason)}`,
  evolve: (state, { character, ability, reason, ...terms }) =>
    changeSheet(state, character, ({ abilities }) => ({
      abilities: abilities.map((one) => (one.id === ability ? { ...one, ...given(terms) } : one)),
    })),
});

export const abilityRemoved = sheets.event({
  type: 'ethnis.ability-removed',
  summary: 'A character loses an Ability',
  shape: z.strictObject({ ...named, reason: Reason }),
  text: ({ character, name, reason }, names) => `${names.character(character)} loses ${name}${aside(reason)}`,
  evolve: (state, { character, ability }) =>
    changeSheet(state, character, ({ abilities }) => ({
      abilities: abilities.filter(({ id }) => id !== ability),
    })),
});

export const abilityUsed = trials.event({
  type: 'ethnis.ability-used',
  summary: 'An Ability is triggered. The Narrator applies its Effect',
  shape: z.strictObject({
    ...named,
    trial: Id.nullable(),
    onTurn: z.boolean().describe("Whether it was part of its owner's turn"),
    effect: z.string(),
    description: Words,
  }),
  text: ({ character, name, effect, description }, names) =>
    `${names.character(character)} uses ${name}${quoted(description ?? effect)}`,
  evolve: (state, { trial, character, onTurn }) =>
    trial !== null && onTurn ? state.change(trial, (was) => beginTurn(was, character)) : state,
});

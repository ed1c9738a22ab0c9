import { Alias, aside, CharacterId, Id, listed, Reason, z } from '@ledger/rules';
import { Attribute, titleOf } from '../attributes.js';
import { aliasAdded, Label, labelAdded, namesIn } from '../naming.js';
import { proges } from './state.js';

const about = { proge: Id, name: z.string(), character: CharacterId };
const Described = z.strictObject({
  ...about,
  label: Label.optional(),
  empowerments: z.array(Attribute),
  reason: Reason,
});
const Ended = z.strictObject({ ...about, reason: Reason });

export const progeCreated = proges.event({
  type: 'donnerjack.proge-created',
  summary: 'A proge comes into being',
  shape: Described.extend({ alias: Alias }),
  addedFields: { ...labelAdded, ...aliasAdded },
  text: ({ character, name, label = name, reason }, names) =>
    `${names.character(character)}'s proge ${label} comes into being${aside(reason)}`,
  evolve: (state, { proge: id, alias, character: aion, empowerments, ...named }) =>
    state.set(id, { id, alias, ...namesIn(named), aion, empowerments }),
});

export const progeEmpowered = proges.event({
  type: 'donnerjack.proge-empowered',
  summary: 'Another Attribute is haqued into a proge',
  shape: z.strictObject({ ...about, attribute: Attribute }),
  minor: true,
  text: ({ name, attribute }) => `${name} swells with ${titleOf(attribute)}`,
  evolve: (state, { proge, attribute }) =>
    state.change(proge, ({ empowerments }) => ({ empowerments: [...empowerments, attribute] })),
});

export const progeAmended = proges.event({
  type: 'donnerjack.proge-amended',
  summary: "The GM corrects a proge's name or empowerments",
  shape: Described,
  addedFields: labelAdded,
  minor: true,
  text: ({ character, name, label = name, empowerments, reason }, names) =>
    `${names.character(character)}'s proge is now ${label}, empowered with ${
      listed(empowerments.map(titleOf)) || 'nothing'
    }${aside(reason)}`,
  evolve: (state, { proge, empowerments, ...named }) =>
    state.change(proge, () => ({ ...namesIn(named), empowerments })),
});

export const progeDismissed = proges.event({
  type: 'donnerjack.proge-dismissed',
  summary: 'An aion ends a proge, whose Personae become dormant',
  shape: Ended,
  text: ({ character, name, reason }, names) =>
    `${names.character(character)} dismisses the proge ${name}${aside(reason)}`,
  evolve: (state, { proge }) => state.remove(proge),
});

export const progeDestroyed = proges.event({
  type: 'donnerjack.proge-destroyed',
  summary: 'A proge is destroyed, and the Personae haqued into it are lost',
  shape: Ended,
  text: ({ character, name, reason }, names) =>
    `${names.character(character)}'s proge ${name} is destroyed${aside(reason)}`,
  evolve: (state, { proge }) => state.remove(proge),
});

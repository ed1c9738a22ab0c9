import {
  aside,
  CharacterId,
  characterRetired,
  characterRevealed,
  counted,
  listed,
  Reason,
  signed,
  z,
} from '@ledger/rules';
import { ATTRIBUTES, byAttribute, NumbersByAttribute, titleOf } from '../attributes.js';
import { aions } from './state.js';

export const aionArose = aions.event({
  type: 'donnerjack.aion-arose',
  summary: 'A character becomes an aion, on Mount Meru and with no points yet',
  shape: z.strictObject({ character: CharacterId, hidden: z.literal(true).optional() }),
  minor: true,
  text: ({ character }, names) => `${names.character(character)} takes a seat among the gods of Virtù`,
  evolve: (state, { character: id, hidden = false }) =>
    state.set(id, {
      id,
      attributes: byAttribute(() => 0),
      hoard: 0,
      seeds: 0,
      patron: null,
      place: 'mount-meru',
      site: null,
      trespassed: false,
      moire: false,
      dead: false,
      retired: false,
      hidden,
    }),
});

export const aionRetired = aions.on(characterRetired, (state, { character, retired }) =>
  state.change(character, () => ({ retired })),
);

export const aionRevealed = aions.on(characterRevealed, (state, { character }) =>
  state.change(character, () => ({ hidden: false })),
);

export const sheetAmended = aions.event({
  type: 'donnerjack.sheet-amended',
  summary: "The GM sets an aion's Attribute points, hoard or Seeds. Each is given as a change",
  shape: z.strictObject({
    character: CharacterId,
    attributes: NumbersByAttribute,
    hoard: z.int(),
    seeds: z.int(),
    reason: Reason,
  }),
  minor: true,
  text({ character, attributes, hoard, seeds, reason }, names) {
    const changes = [
      ...ATTRIBUTES.map((one) => ({ title: titleOf(one), by: attributes[one] })),
      { title: 'hoard', by: hoard },
      { title: 'Seeds', by: seeds },
    ].flatMap(({ title, by }) => (by === 0 ? [] : `${title} ${signed(by)}`));
    return `${names.character(character)}'s sheet is set: ${listed(changes) || 'no change'}${aside(reason)}`;
  },
  evolve: (state, by) =>
    state.change(by.character, ({ attributes, hoard, seeds }) => ({
      attributes: byAttribute((one) => attributes[one] + by.attributes[one]),
      hoard: hoard + by.hoard,
      seeds: seeds + by.seeds,
    })),
});

export const patronNamed = aions.event({
  type: 'donnerjack.patron-named',
  summary: 'An aion gains, changes or loses a Patron',
  shape: z.strictObject({ character: CharacterId, patron: CharacterId.nullable(), reason: Reason }),
  text: ({ character, patron, reason }, names) =>
    `${names.character(character)} has ${
      patron === null ? 'no Patron' : `${names.character(patron)} as Patron`
    }${aside(reason)}`,
  evolve: (state, { character, patron }) => state.change(character, () => ({ patron })),
});

const Points = z.strictObject({ character: CharacterId, amount: z.int(), reason: Reason });

export const pointsAwarded = aions.event({
  type: 'donnerjack.points-awarded',
  summary: "Points go into an aion's hoard",
  shape: Points,
  text: ({ character, amount, reason }, names) =>
    `${names.character(character)} hoards ${counted(amount, 'point')}${aside(reason)}`,
  evolve: (state, { character, amount }) =>
    state.change(character, ({ hoard }) => ({ hoard: hoard + amount })),
});

export const pointsSpent = aions.event({
  type: 'donnerjack.points-spent',
  summary: "Points leave an aion's hoard",
  shape: Points,
  text: ({ character, amount, reason }, names) =>
    `${names.character(character)} spends ${counted(amount, 'hoarded point')}${aside(reason)}`,
  evolve: (state, { character, amount }) =>
    state.change(character, ({ hoard }) => ({ hoard: hoard - amount })),
});

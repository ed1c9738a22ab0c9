import { Alias, aside, CharacterId, DAY, gameTime, given, Reason, type State, z } from '@ledger/rules';
import { aliases, sketchesStartFinished } from '../rule-changes.js';
import { cards, Pictured, pictureOf, pictureText } from './state.js';

const StartsIn = z
  .int()
  .optional()
  .describe("The seconds of game time until the artist has finished, which come before a sketch's days");

export const fadingTime = (state: State, days: number, startsIn = 0): number =>
  gameTime(state) + startsIn + days * DAY;

export const cardGained = cards.event({
  type: 'trump.card-gained',
  summary: 'A new Trump comes into play, granted or painted',
  shape: z.strictObject({
    ...Pictured.shape,
    alias: Alias,
    holder: CharacterId,
    days: z.int().nullable().describe('How long a sketch lasts'),
    startsIn: StartsIn,
    reason: Reason,
  }),
  addedFields: { alias: { by: aliases }, startsIn: { by: sketchesStartFinished } },
  text: (data, names) =>
    `${names.character(data.holder)} now holds ${pictureText(data, names)}${aside(data.reason)}`,
  evolve: (own, data, _, state) =>
    own.set(data.card, {
      id: data.card,
      ...given({ alias: data.alias }),
      ...pictureOf(data),
      holder: data.holder,
      aside: false,
      fadesAt: data.days === null ? null : fadingTime(state, data.days, data.startsIn),
      traps: [],
    }),
});

export const cardGiven = cards.event({
  type: 'trump.card-given',
  summary: 'A Trump changes hands',
  shape: z.strictObject({ ...Pictured.shape, from: CharacterId, to: CharacterId, reason: Reason }),
  text: (data, names) =>
    `${names.character(data.from)} passes ${names.character(data.to)} ${pictureText(data, names)}${aside(data.reason)}`,
  evolve: (state, { card, to }) => state.change(card, () => ({ holder: to, aside: false })),
});

export const cardDestroyed = cards.event({
  type: 'trump.card-destroyed',
  summary: 'A Trump is gone for good, picture and all',
  shape: z.strictObject({ ...Pictured.shape, holder: CharacterId, reason: Reason }),
  text: (data, names) =>
    `${names.character(data.holder)} loses for good ${pictureText(data, names)}${aside(data.reason)}`,
  evolve: (state, { card }) => state.remove(card),
});

export const cardSetAside = cards.event({
  type: 'trump.card-set-aside',
  summary: 'A Trump is kept ready to hand, or goes back in the deck',
  shape: z.strictObject({ ...Pictured.shape, holder: CharacterId, aside: z.boolean() }),
  minor: true,
  text: (data, names) =>
    `${names.character(data.holder)} ${data.aside ? 'keeps ready' : 'puts back'} ${pictureText(data, names)}`,
  evolve: (state, { card, aside }) => state.change(card, () => ({ aside })),
});

export const sketchCharged = cards.event({
  type: 'trump.sketch-charged',
  summary: 'A sketch works for so many days from now',
  shape: z.strictObject({
    ...Pictured.shape,
    holder: CharacterId,
    days: z.int(),
    startsIn: StartsIn,
    reason: Reason,
  }),
  addedFields: { startsIn: { by: sketchesStartFinished } },
  minor: true,
  text: (data, names) =>
    `${names.character(data.holder)} holds ${pictureText(data, names)} that ${
      data.days === 0
        ? 'has faded'
        : `is good until ${data.days === 1 ? 'tomorrow' : `${data.days} days from now`}`
    }${aside(data.reason)}`,
  evolve: (own, { card, days, startsIn }, _, state) =>
    own.change(card, () => ({ fadesAt: fadingTime(state, days, startsIn) })),
});

import {
  aside,
  CharacterId,
  characterRetired,
  gameTime,
  given,
  Id,
  listed,
  type Names,
  put,
  Reason,
  without,
  z,
} from '@ledger/rules';
import { TIE_BREAKS } from '../house-rules.js';
import { quoted, SealedReason, sealedReasonAdded, Words } from '../wording.js';
import { beginTurn, except, isHidden, trials, type Trials } from './state.js';

export const Characters = z.array(CharacterId);
const InSight = Characters.describe('The Belligerents in sight, in the order they act');

const orderText = (order: readonly string[], names: Names) =>
  order.map((id) => names.character(id)).join(', then ') || 'nobody in sight';

const FRESH_ROUND = { joining: [], antes: {}, acting: null, acted: [], holding: [], ready: [] };

export const trialStarted = trials.event({
  type: 'ethnis.trial-started',
  summary: 'A Trial begins',
  shape: z.strictObject({ trial: Id, name: Words, ties: z.enum(TIE_BREAKS), battlefield: Words }),
  text: ({ name, battlefield }) => `A Trial begins${aside(name)}${quoted(battlefield)}`,
  evolve: (state, { trial: id, ...opening }) =>
    state.set(id, {
      id,
      ...opening,
      ...FRESH_ROUND,
      round: 0,
      roundBegan: 0,
      order: [],
      hidden: {},
      pending: [],
      outcome: null,
    }),
});

export const roundOpened = trials.event({
  type: 'ethnis.round-opened',
  summary: 'The next Round opens with the Ante',
  shape: z.strictObject({ trial: Id, round: z.int(), order: InSight }),
  minor: true,
  text: ({ round, order }, names) => `Round ${round} opens: ${orderText(order, names)}`,
  evolve: (state, { trial, round, order }, _event, whole) =>
    state.change(trial, () => ({ ...FRESH_ROUND, round, order, roundBegan: gameTime(whole) })),
});

export const orderSettled = trials.event({
  type: 'ethnis.order-settled',
  summary:
    "The Narrator's copy of the order. It is sealed whether or not anyone is hidden, so it betrays no ambush",
  shape: z.strictObject({
    trial: Id,
    order: Characters,
    hidden: Characters.describe('Those newly hidden'),
    reason: SealedReason,
  }),
  addedFields: sealedReasonAdded,
  minor: true,
  text: ({ order, hidden, reason }, names) =>
    `The full order is ${orderText(order, names)}${aside(hidden.length > 0 ? `${listed(hidden.map((id) => names.character(id)))} in hiding` : null)}${aside(reason)}`,
  evolve: (state, { trial, order, hidden }, { seq }) =>
    state.change(trial, (was) => ({
      order,
      joining: was.joining.filter((one) => !order.includes(one)),
      hidden: { ...was.hidden, ...Object.fromEntries(hidden.map((one) => [one, seq])) },
    })),
});

export const belligerentJoined = trials.event({
  type: 'ethnis.belligerent-joined',
  summary: 'Someone joins a Trial: now if the Ante is open, and otherwise at the next',
  shape: z.strictObject({
    trial: Id,
    character: CharacterId,
    hidden: z.boolean(),
    order: InSight.nullable().describe('The new order of those in sight, if they join at once'),
  }),
  text: ({ character, hidden, order }, names) =>
    `${names.character(character)} joins the Trial${hidden ? ' unseen' : ''}${order ? '' : ', from the next Ante'}`,
  evolve: (state, { trial, character, hidden }, { seq }) =>
    state.change(trial, (was) => ({
      joining: [...was.joining, character],
      hidden: hidden ? put(was.hidden, character, seq) : was.hidden,
    })),
});

export const belligerentRevealed = trials.event({
  type: 'ethnis.belligerent-revealed',
  summary: 'A hidden Belligerent comes into sight. What it did in hiding stays sealed',
  shape: z.strictObject({ trial: Id, character: CharacterId, order: InSight, description: Words }),
  text: ({ character, description }, names) =>
    `${names.character(character)} is revealed${quoted(description)}`,
  evolve: (state, { trial, character }) =>
    state.change(trial, ({ hidden }) => ({ hidden: without(hidden, character) })),
});

function remove(state: Trials, trial: string, character: string): Trials {
  return state.change(trial, (was) => ({
    order: except(was.order, character),
    joining: except(was.joining, character),
    hidden: without(was.hidden, character),
    acting: was.acting === character ? null : was.acting,
    acted: except(was.acted, character),
    holding: except(was.holding, character),
    // Leaving in the middle of a turn ends it.
    ready: except(was.acting === character ? was.holding : was.ready, character),
  }));
}

export const belligerentLeft = trials.event({
  type: 'ethnis.belligerent-left',
  summary: 'Someone leaves a Trial, at once',
  shape: z.strictObject({ trial: Id, character: CharacterId, reason: Reason }),
  text: ({ character, reason }, names) => `${names.character(character)} leaves the Trial${aside(reason)}`,
  evolve: (state, { trial, character }) => remove(state, trial, character),
});

/** A hidden Belligerent who retires leaves with no event, since a sealed one would show that they had been hiding. */
export const hiddenBelligerentRetired = trials.on(characterRetired, (state, { character }) => {
  const trial = state.where('belligerent', character).find((one) => isHidden(one, character));
  return trial ? remove(state, trial.id, character) : state;
});

export const battlefieldUpdated = trials.event({
  type: 'ethnis.battlefield-updated',
  summary: 'The Narrator says how things now stand',
  shape: z.strictObject({ trial: Id, battlefield: z.string() }),
  text: ({ battlefield }) => `The battlefield shifts${quoted(battlefield)}`,
  evolve: (state, { trial, battlefield }) => state.change(trial, () => ({ battlefield })),
});

export const trialAmended = trials.event({
  type: 'ethnis.trial-amended',
  summary: 'The Narrator corrects a Trial. Only the fields given change',
  shape: z.strictObject({
    trial: Id,
    name: z.string().optional(),
    round: z.int().optional(),
    order: InSight.optional(),
    turn: CharacterId.optional(),
    antes: z.record(Id, z.int()).optional(),
    battlefield: z.string().optional(),
    outcome: Words.optional(),
    reason: Reason,
  }),
  minor: true,
  text({ name, round, order, turn, antes = {}, battlefield, outcome, reason }, names) {
    const changes = [
      name !== undefined && `it is called ${name}`,
      round !== undefined && `this is Round ${round}`,
      order && `the order is ${orderText(order, names)}`,
      turn !== undefined && `it is ${names.character(turn)}'s turn`,
      ...Object.entries(antes)
        .map(([character, count]) => `${names.character(character)}'s Ante is ${count}`)
        .sort(),
      battlefield !== undefined && 'the battlefield has shifted',
      outcome !== undefined && (outcome === null ? 'it runs on' : 'it has another outcome'),
    ];
    return `The Narrator amends the Trial${quoted(changes.filter(Boolean).join('; '))}${aside(reason)}`;
  },
  evolve: (state, { trial, name, round, turn, antes, battlefield, outcome }) =>
    state.change(trial, (was) => ({
      ...given({ name, round, battlefield, outcome }),
      ...(turn !== undefined && beginTurn(was, turn)),
      antes: { ...was.antes, ...antes },
    })),
});

export const trialResolved = trials.event({
  type: 'ethnis.trial-resolved',
  summary: 'A Trial is decided. Its last Round still runs to Upkeep',
  shape: z.strictObject({ trial: Id, outcome: z.string() }),
  text: ({ outcome }) => `The Trial is resolved, and this Round is its last${quoted(outcome)}`,
  evolve: (state, { trial, outcome }) => state.change(trial, () => ({ outcome })),
});

export const trialEnded = trials.event({
  type: 'ethnis.trial-ended',
  summary: 'A Trial is over',
  shape: z.strictObject({ trial: Id, cancelled: z.boolean(), reason: Reason }),
  text: ({ cancelled, reason }) => `The Trial ${cancelled ? 'is called off' : 'ends'}${aside(reason)}`,
  evolve: (state, { trial }) => state.remove(trial),
});

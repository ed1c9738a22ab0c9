import { Alias, aside, CharacterId, counted, event, Id, type Names, Reason, Seq, z } from '@ledger/rules';
import { aliases } from '../rule-changes.js';
import { Aim, CONTEST_ACTIONS, type ContestAction, contests, FOCUSES } from './state.js';

const Sides = z.strictObject({
  contest: Id,
  action: z.enum(CONTEST_ACTIONS),
  attacker: CharacterId,
  defender: CharacterId,
  alias: Alias,
});

const addedFields = { alias: { by: aliases } };

export const DEEDS: Readonly<Record<ContestAction, string>> = {
  'force-contact': 'force contact on',
  deepen: 'deepen the contact with',
  lower: 'draw back from',
  dominate: 'dominate',
  escape: 'escape',
  attack: 'crush the mind of',
  jam: 'jam the Trump of',
};

const deed = ({ action, defender }: z.infer<typeof Sides>, names: Names) =>
  `${DEEDS[action]} ${names.character(defender)}`;

export const contestOpened = contests.event({
  type: 'trump.contest-opened',
  summary: 'An opposed action waits for its defence',
  shape: z.strictObject({ ...Sides.shape, ...Aim.shape, focus: z.enum(FOCUSES) }),
  addedFields,
  text: (data, names) =>
    `${names.character(data.attacker)} tries to ${deed(data, names)}${aside(
      data.levels === null ? data.to && `to ${data.to}` : counted(data.levels, 'level'),
    )}`,
  evolve: (state, { contest: id, ...data }, { audience }) =>
    state.set(id, { id, ...data, audience, attack: null }),
});

export const attackCommitted = contests.event({
  type: 'trump.attack-committed',
  summary: "The attacker's side of a contest, sealed with the roll until the contest ends",
  shape: z.strictObject({
    contest: Id,
    attacker: CharacterId,
    roll: Seq,
    total: z.int(),
    modifier: z.int().describe('All modifiers together; the higher wins a tie'),
    damage: z.string().nullable(),
    jamDc: z.int().nullable(),
  }),
  minor: true,
  text: ({ attacker, total }, names) => `${names.character(attacker)}'s attack stands at ${total}`,
  evolve: (state, { contest, roll, total, modifier, damage, jamDc }, { seq, audience }) =>
    state.change(contest, () => ({
      attack: { total, modifier, damage, jamDc, audience, events: [roll, seq] },
    })),
});

export const damageSealed = contests.event({
  type: 'trump.damage-sealed',
  summary: "The damage of a psychic attack, whose formula and dice stay the GM's",
  shape: z.strictObject({ contest: Id, damage: z.string() }),
  minor: true,
  text: ({ damage }) => `The attack's damage is ${damage}, rolled in secret`,
  evolve: (state, { contest, damage }) =>
    state.change(contest, ({ attack }) => ({
      attack: attack && { ...attack, damage, secretDamage: true as const },
    })),
});

export const defenseChosen = event({
  type: 'trump.defense-chosen',
  summary: 'The defender yields or resists, which is a free action',
  shape: z.strictObject({
    contest: Id,
    character: CharacterId,
    willing: z.boolean(),
    penaltyOn: z.enum(FOCUSES).nullable().describe('Where the -1 for resisting a forced contact goes'),
  }),
  minor: true,
  text: ({ character, willing }, names) =>
    `${names.character(character)} ${willing ? 'does not resist' : 'resists'}`,
});

export const contestResolved = contests.event({
  type: 'trump.contest-resolved',
  summary: 'An opposed action succeeds or fails',
  shape: z.strictObject({ ...Sides.shape, to: Aim.shape.to, success: z.boolean() }),
  addedFields,
  text: (data, names) =>
    `${names.character(data.attacker)} ${data.success ? 'manages' : 'fails'} to ${deed(data, names)}`,
  tally: () => ({ trumpContests: 1 }),
  evolve: (state, { contest }) => state.remove(contest),
});

export const contestCancelled = contests.event({
  type: 'trump.contest-cancelled',
  summary: 'A contest ends unsettled. What was paid stays paid, and it counts as no try',
  shape: z.strictObject({ ...Sides.shape, reason: Reason }),
  addedFields,
  text: (data, names) =>
    `Nothing comes of ${names.character(data.attacker)}'s try to ${deed(data, names)}${aside(data.reason)}`,
  evolve: (state, { contest }) => state.remove(contest),
});

export const linkStruck = event({
  type: 'trump.link-struck',
  summary: 'A dominator sends a blow or a spell through the link; the GM settles it by the combat rules',
  shape: z.strictObject({ contact: Id, attacker: CharacterId, victim: CharacterId, with: z.string() }),
  text: (data, names) =>
    `${names.character(data.attacker)} strikes at ${names.character(data.victim)} through the Trump with ${data.with}`,
});

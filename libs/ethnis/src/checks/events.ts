import { aside, CharacterId, type Data, event, Id, Reason, signed, z } from '@ledger/rules';
import { Card } from '../cards/cards.js';
import { commitmentFields, Factor, factorsText } from '../obstacles/factors.js';
import { beginTurn, type Pending, PENDING_KINDS, trials, type Trials } from '../trials/state.js';
import { quoted, Words } from '../wording.js';

const about = { trial: Id, pending: Id, character: CharacterId };
const kind = z.enum(PENDING_KINDS);
export const TITLES = { check: 'Check', save: 'Save' };

const Declaration = z.strictObject({
  ...about,
  skill: z.string(),
  card: Card,
  numeric: z.int(),
  ante: z.int(),
  mod: z.int(),
  value: z.int().describe('numeric - ante + mod'),
  description: Words,
});

const sum = ({ numeric, ante, mod, value }: Data<typeof Declaration>) =>
  `${value} (${numeric}, Ante ${-ante}, Mod ${signed(mod)})`;

const UNOPPOSED = { played: null, against: null, opposes: null, seen: [], committed: null };

function changePending(state: Trials, trial: string, id: string, fields: Partial<Pending>) {
  return state.change(trial, ({ pending }) => ({
    pending: pending.map((one) => (one.id === id ? { ...one, ...fields } : one)),
  }));
}

function close(state: Trials, closed: { readonly trial: string; readonly pending: string }) {
  return state.change(closed.trial, ({ pending }) => ({
    pending: pending.filter(({ id }) => id !== closed.pending),
  }));
}

export const checkDeclared = trials.event({
  type: 'ethnis.check-declared',
  summary: 'A character attempts something on their turn',
  shape: Declaration.extend({
    obstacle: z.strictObject({ id: Id, name: z.string() }).nullable(),
    against: CharacterId.nullable(),
  }),
  text(check, names) {
    const aim = check.against === null ? check.obstacle?.name : names.character(check.against);
    return `${names.character(check.character)} Checks ${check.skill}${aim ? ` against ${aim}` : ''} at ${sum(check)}${quoted(check.description)}`;
  },
  evolve: (state, { trial, pending: id, character, skill, value, against, description }) =>
    state.change(trial, (was) => ({
      ...beginTurn(was, character),
      pending: [
        ...was.pending,
        { ...UNOPPOSED, id, kind: 'check', character, played: { skill, value }, against, description },
      ],
    })),
});

export const targeted = trials.event({
  type: 'ethnis.targeted',
  summary:
    'A character is Targeted, which allows one Save. With no source and no hazard, the cause is unseen',
  shape: z.strictObject({
    ...about,
    source: CharacterId.nullable(),
    hazard: Words,
    check: Id.nullable().describe('The pending Check whose value is the Target'),
    factors: z.array(Factor),
    description: Words,
  }),
  text: ({ character, source, hazard, factors, description }, names) =>
    `${names.character(character)} is Targeted by ${source === null ? (hazard ?? 'something unseen') : names.character(source)}${aside(factorsText(factors))}${quoted(description)}`,
  evolve(state, { trial, pending: id, character, source, hazard, check, factors, description }) {
    const against = source ?? hazard;
    const save: Pending = {
      ...UNOPPOSED,
      id,
      kind: 'save',
      character,
      against,
      description,
      opposes: check,
      seen: factors,
    };
    const opened = state.change(trial, ({ pending }) => ({ pending: [...pending, save] }));
    return check === null ? opened : changePending(opened, trial, check, { opposes: id });
  },
});

export const sourceConcealed = event({
  type: 'ethnis.source-concealed',
  summary: "Who or what Targets a character unseen. It stays the Narrator's",
  shape: z.strictObject({ ...about, source: CharacterId.nullable(), hazard: Words }),
  minor: true,
  text: ({ character, source, hazard }, names) =>
    `What Targets ${names.character(character)} is ${source === null ? (hazard ?? '') : names.character(source)}`,
});

export const targetCommitted = trials.event({
  type: 'ethnis.target-committed',
  summary: "A Save's Target and unseen Factors, sealed until its card is played",
  shape: z.strictObject({ ...about, ...commitmentFields }),
  minor: true,
  text: ({ character, target, unseen }, names) =>
    `The Narrator commits to Target ${target} for ${names.character(character)}'s Save${aside(factorsText(unseen))}`,
  evolve: (state, { trial, pending, target, unseen }, { seq }) =>
    changePending(state, trial, pending, { committed: { target, unseen, seq } }),
});

export const saveDeclared = trials.event({
  type: 'ethnis.save-declared',
  summary: 'A Targeted character plays a card to Save',
  shape: Declaration,
  text: (save, names) =>
    `${names.character(save.character)} Saves with ${save.skill} at ${sum(save)}${quoted(save.description)}`,
  evolve: (state, { trial, pending, skill, value }) =>
    changePending(state, trial, pending, { played: { skill, value } }),
});

export const checkResolved = trials.event({
  type: 'ethnis.check-resolved',
  summary: 'A Check or a Save meets its Target, or falls short',
  shape: z.strictObject({
    ...about,
    kind,
    skill: z.string(),
    value: z.int(),
    target: z.int().nullable().describe('Factors included. null for a Check that met with no Save'),
    factors: z.array(Factor),
    success: z.boolean(),
    margin: z.int().nullable().describe('value - target'),
  }),
  text({ character, kind, skill, value, target, factors, success }, names) {
    const how = target === null ? 'unopposed' : `against Target ${target}${aside(factorsText(factors))}`;
    return `${names.character(character)}'s ${skill} ${TITLES[kind]} ${success ? 'succeeds' : 'fails'}: ${value} ${how}`;
  },
  evolve: close,
});

const FORGONE = {
  declined: 'chooses not to Save',
  helpless: 'is helpless, and cannot Save',
  lapsed: 'makes no Save in time',
};

export const saveForgone = trials.event({
  type: 'ethnis.save-forgone',
  summary: 'A Targeted character makes no Save, so what Targeted them takes effect',
  shape: z.strictObject({ ...about, cause: z.enum(['declined', 'helpless', 'lapsed']) }),
  text: ({ character, cause }, names) => `${names.character(character)} ${FORGONE[cause]}`,
  evolve: close,
});

export const checkLapsed = trials.event({
  type: 'ethnis.check-lapsed',
  summary: 'A Check or a Save closes with no result: time ran out, or the Narrator cancelled it',
  shape: z.strictObject({ ...about, kind, cancelled: z.boolean(), reason: Reason }),
  text: ({ character, kind, cancelled, reason }, names) =>
    `${names.character(character)}'s ${TITLES[kind]} ${cancelled ? 'is cancelled' : 'lapses unresolved'}${aside(reason)}`,
  evolve: close,
});

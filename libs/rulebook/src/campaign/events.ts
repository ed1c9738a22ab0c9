import { z } from 'zod';
import { ROLES } from '../audience.js';
import { event } from '../definitions/event.js';
import { FIRST_RULES } from '../definitions/rule-change.js';
import { change, put } from '../keyed.js';
import { aside, counted, listed } from '../phrases.js';
import { keptDefaults, keysEndWhatTheyMade } from '../rule-changes.js';
import { CharacterId, Id, Seq } from '../shapes.js';
import { mergeSettings } from './settings.js';
import { campaign, chooseMemberLabel } from './state.js';
import { settingPhrases } from './titles.js';

const ChosenSettings = z.record(z.string(), z.unknown()).meta({ id: 'ChosenSettings' });

export const campaignCreated = campaign.event({
  type: 'campaign.created',
  summary: 'The ledger is opened',
  shape: z.strictObject({
    id: Id,
    name: z.string(),
    rulesets: z.array(Id),
    settings: ChosenSettings,
    rules: z.int().describe('The rules version whose default house rules the campaign keeps'),
  }),
  addedFields: { rules: { by: keptDefaults, upcast: () => FIRST_RULES } },
  minor: true,
  text: ({ name }) => `The campaign ${name} begins`,
  evolve: (state, created) => ({ ...state, ...created }),
});

export const campaignForked = campaign.event({
  type: 'campaign.forked',
  summary: "The history up to here is a copy of another campaign's; keys and seeds start afresh",
  audit: 'reseeding',
  shape: z.strictObject({ id: Id, name: z.string(), from: Id }),
  minor: true,
  text: ({ name }) => `${name} branches off from the original campaign`,
  evolve: (state, { id, name }) => ({ ...state, id, name }),
});

export const campaignImported = campaign.event({
  type: 'campaign.imported',
  summary: 'The history up to here came from an export; keys and seeds start afresh',
  audit: 'reseeding',
  shape: z.strictObject({ id: Id, from: Id }),
  minor: true,
  text: () => 'The campaign is imported from an export',
  evolve: (state, { id }) => ({ ...state, id }),
});

export const campaignConfigured = campaign.event({
  type: 'campaign.configured',
  summary: 'The name, the rule sets or some house rules change',
  audit: 'settings',
  shape: z.strictObject({
    name: z.string().optional(),
    rulesets: z.array(Id).optional(),
    settings: ChosenSettings.optional(),
  }),
  minor: true,
  text({ name, rulesets, settings }, names) {
    const changes = [
      name === undefined ? [] : `is renamed ${name}`,
      rulesets ? `plays ${listed(rulesets.map((game) => names.game(game))) || 'no rule set'}` : [],
      settings ? `sets ${listed(settingPhrases(settings, names)) || 'no house rule'}` : [],
    ];
    return `The campaign ${listed(changes.flat())}`;
  },
  evolve: (state, { name = state.name, rulesets = state.rulesets, settings = {} }) => ({
    ...state,
    name,
    rulesets,
    settings: mergeSettings(state.settings, settings),
  }),
});

export const MadeWith = Id.optional().describe(
  'The extra key that this was made with, or with a key that came from it. Ending that key ends this too',
);

const ROLE_TITLES = { gm: 'a GM', player: 'a player', observer: 'an observer' };

export const memberAdded = campaign.event({
  type: 'member.added',
  summary: 'Someone is given a key',
  audit: 'key',
  shape: z.strictObject({ member: Id, name: z.string(), role: z.enum(ROLES), madeWith: MadeWith }),
  addedFields: { madeWith: { by: keysEndWhatTheyMade } },
  minor: true,
  text: ({ name, role }) => `${name} joins as ${ROLE_TITLES[role]}`,
  evolve: (state, { member: id, name, role }) => ({
    ...state,
    members: put(state.members, id, {
      id,
      name,
      label: chooseMemberLabel(state.members, id, name),
      role,
      revoked: false,
    }),
  }),
});

export const memberRevoked = campaign.event({
  type: 'member.revoked',
  summary: "A member's key stops working",
  audit: 'key',
  shape: z.strictObject({ member: Id }),
  minor: true,
  text: ({ member }, names) => `${names.member(member)} leaves the table`,
  evolve: (state, { member }) => ({
    ...state,
    members: change(state.members, member, () => ({ revoked: true })),
  }),
});

export const memberRenamed = campaign.event({
  type: 'member.renamed',
  summary: 'A member goes by another name',
  shape: z.strictObject({ member: Id, from: z.string(), name: z.string() }),
  minor: true,
  text: ({ from, name }) => `${from} now goes by ${name}`,
  evolve: (state, { member, name }) => ({
    ...state,
    members: change(state.members, member, () => ({
      name,
      label: chooseMemberLabel(state.members, member, name),
    })),
  }),
});

export const memberKeyReplaced = event({
  type: 'member.key-replaced',
  summary: 'A member gets a new key. It is public because whoever asked for the key could use it',
  audit: 'key',
  shape: z.strictObject({ member: Id, by: Id, madeWith: MadeWith }),
  addedFields: { madeWith: { by: keysEndWhatTheyMade } },
  minor: true,
  text: ({ member, by }, names) => `${names.member(by)} issues a new key for ${names.member(member)}`,
});

export const keysEnded = event({
  type: 'member.keys-ended',
  summary: 'What was made with a key stops working, because that key ends',
  audit: 'key',
  shape: z.strictObject({
    members: z.array(Id).describe('Those whose first key ends. They stay members, and need a new one'),
    keys: z.array(Id).describe('Extra keys'),
    webhooks: z.array(Id),
  }),
  minor: true,
  text({ members, keys, webhooks }, names) {
    const ended = [
      members.length > 0 ? `the key of ${listed(members.map((member) => names.member(member)))}` : [],
      keys.length > 0 ? counted(keys.length, 'extra key') : [],
      webhooks.length > 0 ? counted(webhooks.length, 'webhook') : [],
    ];
    return `What was made with an ending key ends too: ${listed(ended.flat())}`;
  },
});

const SessionBoundary = z.strictObject({ number: z.int(), title: z.string().optional() });

export const sessionStarted = campaign.event({
  type: 'session.started',
  summary: 'A session of play begins',
  shape: SessionBoundary,
  minor: true,
  text: ({ number, title }) => `Session ${number} begins${aside(title)}`,
  evolve: (state, { number }) => ({ ...state, session: { number, open: true } }),
});

export const sessionEnded = campaign.event({
  type: 'session.ended',
  summary: 'A session of play ends',
  shape: SessionBoundary,
  minor: true,
  text: ({ number, title }) => `Session ${number} ends${aside(title)}`,
  evolve: (state, { number }) => ({ ...state, session: { number, open: false } }),
});

export const sessionAmended = event({
  type: 'session.amended',
  summary: 'A session is given another title',
  shape: SessionBoundary.required(),
  minor: true,
  text: ({ number, title }) => `Session ${number} is now called ${title}`,
});

export const sessionSummarized = event({
  type: 'session.summarized',
  summary: "A session is given a summary in the GM's words, in place of any earlier one. null takes it off",
  shape: z.strictObject({ number: z.int(), summary: z.string().nullable() }),
  minor: true,
  text: ({ number, summary }) =>
    summary === null ? `Session ${number} no longer has a summary` : `Session ${number} in brief: ${summary}`,
});

export const entryCorrected = event({
  type: 'ledger.corrected',
  summary: 'This entry makes up for an older one, which stands',
  shape: z.strictObject({ character: CharacterId, corrects: Seq }),
  minor: true,
  text: ({ corrects }) => `This makes up for entry ${corrects}`,
});

import type { RefusalCode } from '@ledger/rulebook';
import { INPUTS } from './inputs.js';
import { HASH, TIME } from './scalars.js';

// Examples whose fields must agree with each other, which a schema does not tell. The tests hold each to its schema.

const rollInput = { character: 'corwin', formula: '1d20+5' };

const rolled = {
  seq: 5,
  type: 'dice.rolled',
  text: 'Corwin rolls 1d20+5: 14',
  data: {
    ...rollInput,
    purpose: 'roll',
    faces: [9],
    dice: [{ sides: 20, kept: true }],
    modifiers: [],
    total: 14,
    source: 'server',
    draw: { index: 0 },
  },
  audience: 'everyone',
};

const event = { ...rolled, salt: '1dbec189a71e091803b902f783ef816c' };

const listedEvent = { ...rolled, entry: 5, at: TIME, session: 1, by: 'ana' };

export const ENTRY = {
  seq: 5,
  at: TIME,
  session: 1,
  hash: HASH,
  command: { name: 'dice.roll', by: 'ana', input: rollInput, salt: '0cfa7e467cf232d4f02f09860b0e3bfa' },
  events: [event],
  previous: 'ef3cc1e37f77d014d73515724aa9fa286235893a4b770a817adf1a8c448ac50a',
  format: 1,
  rules: 3,
  seeds: { open: 'ca45b303062503371ac28bc1e1aafcbde4d3c3f4198a93c218eb46c0eb697849' },
  commitments: { open: 'd1187533495934e4bab0bf627f6abe47201873cc068a896c6ff34d1801dca8bc' },
  undone: false,
};

// The reports of a campaign whose only roll is that one.

const { seq, type, text, data } = rolled;

/** The CSV of the operations whose rows are no part of their JSON. A row has its fields in the order of the columns. */
export const WRITTEN_ROWS: Readonly<Record<string, readonly object[]>> = {
  listEvents: [
    {
      ...{ seq, entry: 5, at: TIME, session: 1, type, character: 'corwin', amount: null, total: 14 },
      ...{ text, data, account: null, delta: null, line: 1 },
    },
  ],
  getDiceStats: Array.from({ length: 20 }, (_, index) => index + 1).map((face) => ({
    character: 'corwin',
    member: null,
    die: 'd20',
    face,
    count: Number(face === 9),
  })),
};

const d20 = { sides: 20, count: 1, average: 9, expected: 10.5, faces: { 9: 1 }, pValue: null };
const diceStats = { rolls: 1, dice: [d20] };
const luck = {
  rolls: 1,
  d20s: 1,
  average: 9,
  twenties: 0,
  ones: 0,
  dice: 1,
  luck: -1.5 / Math.sqrt(399 / 12),
};

const corwin = {
  id: 'corwin',
  name: 'Corwin',
  label: 'Corwin',
  kind: 'pc',
  player: 'ana',
  hitPoints: { current: 32, max: 40, temporary: 0 },
  xp: 700,
  level: 1,
  stats: { strength: 16 },
  conditions: [],
  open: true,
  retired: false,
};

const key = `amber.${'0'.repeat(48)}`;

/** Fields to lay over the example that is made from a schema, by its name. */
export const WRITTEN: ReadonlyMap<string, object> = new Map(
  Object.entries({
    Entry: ENTRY,
    Event: event,
    ListedEvent: listedEvent,
    DiceStats: { ...diceStats, characters: [{ character: 'corwin', ...diceStats }], members: [] },
    Luck: { rollers: [{ name: 'Ana', member: 'ana', ...luck, years: [{ year: 2026, ...luck }] }] },
    Verification: {
      unchecked: 0,
      sealed: 0,
      draws: { checked: 1, unchecked: 0, entered: 0 },
      reseeds: [],
      fault: null,
    },
    WebhookTest: { failure: null },
    IssuedKey: { key },
    RedeemedKey: { key },
    Character: corwin,
    FoundedCampaign: { key },
    KeyedMember: { role: 'player', key },
    Member: { role: 'player', hasKey: true },
    OfferedCommand: { name: 'dice.roll', summary: 'Roll dice', ruleset: null, schema: { type: 'object' } },
    ...INPUTS,
  }),
);

/** A `code` and a `detail` for each status of a problem. */
export const PROBLEMS: Readonly<Record<string, readonly [code: RefusalCode, detail: string]>> = {
  400: ['invalid-input', 'formula must be text.'],
  401: ['missing-key', 'Send a key as "Authorization: Bearer KEY".'],
  403: ['gm-only', 'Only the GM may do this.'],
  404: ['unknown-character', 'There is no character "corwn" that you know of. Check the id.'],
  409: ['stale', 'The ledger has moved on.'],
  413: ['body-too-large', 'The body is over the limit.'],
  422: ['idempotency-key-reused', 'This Idempotency-Key was used for another request.'],
  429: ['too-many-streams', 'This key has too many streams open.'],
  500: ['internal-error', 'The server has a fault. Its log has the cause.'],
  503: ['store-unavailable', 'The store is away or full, and nothing was written. Try again shortly.'],
};

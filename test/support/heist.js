// A game in plain JavaScript for `--rules`, with one of everything that the page draws a tab from.
import {
  account,
  activeCharacter,
  awaited,
  CharacterId,
  characterId,
  collection,
  command,
  CommandInput,
  controllerOf,
  diceRolled,
  DrawingInput,
  ending,
  EVERYONE,
  flag,
  GM_ONLY,
  IdIn,
  idIn,
  isEventOf,
  isResponsibleFor,
  name,
  newId,
  OptionalField,
  projection,
  put,
  refuse,
  RequiredField,
  ruleChange,
  settings,
  sheet,
  slice,
  theGm,
  Title,
  unknown,
  view,
  whole,
  without,
  z,
} from 'campaign-ledger/rules';

/** Plain JavaScript has no decorators, so they are applied by hand. */
function inputOf(fields, Base = CommandInput) {
  class Input extends Base {}
  for (const [field, decorators] of Object.entries(fields))
    for (const decorate of [decorators].flat()) decorate(Input.prototype, field);
  return Input;
}

const state = slice('heist', { clocks: {}, stress: {}, owing: {}, noise: 0 });
const stressOf = (own, character) => own.stress[character] ?? 0;
const scarsOf = (own, character) => Math.floor(stressOf(own, character) / 6);
const ClockId = IdIn('heist/clocks');
const clockField = RequiredField(idIn('heist/clocks'), 'The clock');
const audienceOf = ({ secret }) => (secret ? GM_ONLY : EVERYONE);

function findClock(context, id, seesSecrets = context.sender.role === 'gm') {
  const clock = state.of(context.state).clocks[id];
  return clock && (seesSecrets || !clock.secret) ? clock : unknown('clock', id);
}

const houseRules = settings(
  'heist',
  inputOf(
    { pushCost: [OptionalField(whole(1, 5), 'What a push costs'), Title('Stress for a push')] },
    Object,
  ),
  { pushCost: 2 },
);

const clockStarted = state.event({
  type: 'heist.clock-started',
  summary: 'A clock starts',
  shape: z.strictObject({
    id: z.string(),
    name: z.string(),
    segments: z.int(),
    secret: z.boolean(),
    by: z.string(),
  }),
  text: ({ name }) => `The clock ${name} starts`,
  evolve: (own, clock) => ({
    ...own,
    clocks: put(own.clocks, clock.id, { ...clock, filled: 0, pushes: [] }),
  }),
});

const clockTicked = state.event({
  type: 'heist.clock-ticked',
  summary: 'A clock moves on',
  shape: z.strictObject({ clock: z.string(), ticks: z.int() }),
  text: ({ ticks }) => `A clock moves on by ${ticks}`,
  tally: ({ ticks }) => ({ 'clock-ticks': ticks }),
  evolve(own, { clock, ticks }) {
    const before = own.clocks[clock];
    return { ...own, clocks: put(own.clocks, clock, { ...before, filled: before.filled + ticks }) };
  },
});

const clockClosed = state.event({
  type: 'heist.clock-closed',
  summary: 'A clock is put away',
  shape: z.strictObject({ clock: z.string() }),
  text: () => 'A clock is put away',
  evolve: (own, { clock }) => ({ ...own, clocks: without(own.clocks, clock) }),
});

const pushed = state.event({
  type: 'heist.pushed',
  summary: 'A character pushes themselves',
  shape: z.strictObject({ character: CharacterId, clock: z.string(), stress: z.int() }),
  text: ({ character, stress }, names) => `${names.character(character)} pushes, for ${stress} stress`,
  evolve(own, { character, clock, stress }) {
    const before = own.clocks[clock];
    return {
      ...own,
      clocks: put(own.clocks, clock, { ...before, pushes: [...before.pushes, { character, stress }] }),
      stress: put(own.stress, character, stressOf(own, character) + stress),
      owing: put(own.owing, character, true),
    };
  },
});

const resisted = state.event({
  type: 'heist.resisted',
  summary: 'A character resists what their push brought on',
  shape: z.strictObject({ character: CharacterId, total: z.int() }),
  text: ({ character }, names) => `${names.character(character)} resists`,
  evolve: (own, { character }) => ({ ...own, owing: without(own.owing, character) }),
});

const commands = [
  command({
    name: 'heist.start-clock',
    summary: 'Start a clock',
    sender: theGm,
    input: inputOf({
      name: RequiredField(name, 'What is coming'),
      segments: RequiredField(whole(2, 40), 'How many ticks fill it'),
      secret: OptionalField(flag, 'Only the GM knows of it'),
    }),
    decide({ name, segments, secret = false }, context) {
      const id = newId('clock', {}, context.seq, () => false);
      context.emit(
        clockStarted,
        { id, name, segments, secret, by: context.sender.id },
        audienceOf({ secret }),
      );
    },
  }),
  command({
    name: 'heist.tick',
    summary: 'Move a clock on',
    sender: theGm,
    input: inputOf({ clock: clockField }),
    decide({ clock: id }, context) {
      const clock = findClock(context, id);
      if (clock.filled >= clock.segments) refuse('clock-full', 'That clock is full.');
      context.emit(clockTicked, { clock: id, ticks: 1 }, audienceOf(clock));
    },
  }),
  command({
    name: 'heist.close',
    summary: 'Put a clock away',
    sender: theGm,
    input: inputOf({ id: clockField }),
    decide: ({ id }, context) => context.emit(clockClosed, { clock: id }, audienceOf(findClock(context, id))),
  }),
  command({
    name: 'heist.push',
    summary: 'Take stress to work against a clock',
    sender: controllerOf('character'),
    input: inputOf({ character: RequiredField(characterId, 'Who pushes'), clock: clockField }),
    decide({ character, clock }, context) {
      activeCharacter(context.state, character);
      findClock(context, clock, false);
      const stress = houseRules.of(context.state).pushCost;
      context.quote('cost', `${stress} stress`);
      context.emit(pushed, { character, clock, stress });
    },
  }),
  command({
    name: 'heist.resist',
    summary: 'Roll to resist what a push brought on',
    sender: controllerOf('character'),
    input: inputOf({ character: RequiredField(characterId, 'Who resists') }, DrawingInput),
    decide({ character }, context) {
      if (!state.of(context.state).owing[character])
        refuse('nothing-to-resist', 'There is nothing to resist.');
      const { total } = context.dice('resistance', '2d6').roll({ character });
      context.emit(resisted, { character, total });
    },
  }),
];

const clocks = collection({
  path: 'clocks',
  noun: 'clock',
  summary: 'What is coming, and how near it is',
  shape: z.strictObject({
    id: z.string(),
    name: z.string(),
    filled: z.int().meta({ title: 'Progress', 'x-maximum': 'segments' }),
    segments: z.int(),
    known: z.enum(['to-everyone', 'in-secret']),
    by: IdIn('members').meta({ title: 'Started by' }),
    pushes: z.array(z.strictObject({ character: CharacterId, stress: z.int() })),
  }),
  current: (whole) => Object.values(state.of(whole).clocks),
  endings: [ending(clockClosed, ({ clock }, before) => state.of(before).clocks[clock])],
  show: ({ id, name, filled, segments, secret, by, pushes }, context) =>
    context.sees(audienceOf({ secret }))
      ? { id, name, filled, segments, known: secret ? 'in-secret' : 'to-everyone', by, pushes }
      : undefined,
});

const views = [
  view({
    path: 'crew',
    summary: 'How the crew stands',
    shape: z.strictObject({
      noise: z
        .strictObject({ current: z.int(), max: z.int() })
        .meta({ id: 'HeistNoise', title: 'Noise made' }),
      stress: z.record(CharacterId, z.int().max(9)),
      lookout: CharacterId.nullable(),
    }),
    show({ state: whole }) {
      const { noise, stress } = state.of(whole);
      return { noise: { current: noise, max: 20 }, stress, lookout: Object.keys(stress)[0] ?? null };
    },
  }),
  view({
    path: 'time-left',
    summary: 'How long a clock has to run',
    shape: z.strictObject({ rounds: z.int() }),
    query: inputOf({ clock: clockField, pace: RequiredField(whole(1, 4), 'Ticks in a round') }, Object),
    show(context, { clock, pace }) {
      const { segments, filled } = findClock(context, clock, context.sees(GM_ONLY));
      return { rounds: Math.ceil((segments - filled) / pace) };
    },
  }),
  view({
    path: 'getaway',
    summary: 'A view with a fault',
    shape: z.strictObject({ route: z.string() }),
    show: ({ state: whole }) => ({ route: state.of(whole).getaway.route }),
  }),
  projection({
    path: 'pushes',
    summary: 'Every push',
    shape: z.strictObject({ character: CharacterId.meta({ title: 'Who' }), clock: ClockId, stress: z.int() }),
    rows: (event) => (isEventOf(pushed, event) ? [event.data] : []),
  }),
];

const ofCharacters = [
  sheet({
    shape: z.strictObject({
      stress: z.int().max(9),
      exposed: z.boolean(),
      scars: z.record(z.string(), z.int()).optional(),
    }),
    show(character, { state: whole }) {
      const own = state.of(whole);
      return {
        stress: stressOf(own, character),
        exposed: character in own.owing,
        ...(scarsOf(own, character) > 0 && { scars: { reckless: scarsOf(own, character) } }),
      };
    },
  }),
  account({
    name: 'stress',
    events: [pushed],
    balancesOf: (whole, { character }) => ({ balance: stressOf(state.of(whole), character) }),
    audienceOf: () => EVERYONE,
  }),
  account({
    name: 'scars',
    events: [pushed],
    family: { keyOf: (typed) => typed, keysOf: () => ['reckless'] },
    changedBy: ({ data }) => [{ character: data.character, key: 'reckless' }],
    balancesOf: (whole, { character }) => ({ balance: scarsOf(state.of(whole), character) }),
    audienceOf: () => EVERYONE,
  }),
  awaited((context) =>
    Object.keys(state.of(context.state).owing)
      .filter((character) => isResponsibleFor(context, character))
      .map((character) => ({ command: 'heist.resist', input: { character } })),
  ),
];

export default {
  name: 'heist',
  title: 'Knives & <Shadows>',
  totals: ['clock-ticks'],
  definitions: [
    { defines: 'refusals', codes: ['clock-full', 'nothing-to-resist', 'unknown-clock'] },
    ruleChange({ name: 'fullClocks', since: 2, summary: 'A full clock cannot be ticked' }),
    houseRules,
    ...[clockStarted, clockTicked, clockClosed, pushed, resisted],
    // Any public roll makes noise.
    state.on(diceRolled, (own, _, { audience }) =>
      audience === EVERYONE ? { ...own, noise: own.noise + 1 } : own,
    ),
    ...commands,
    clocks,
    ...views,
    ...ofCharacters,
  ],
};

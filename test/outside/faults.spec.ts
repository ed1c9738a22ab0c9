import { withServer } from '@test/server';
import { until } from '../third-parties/until.js';
import { exporting, withModules } from './modules.js';

/** The body of each faulty command's `decide`, and what the log must say of it. */
const FAULTS = {
  throws: [`throw new Error('The vault is behind the clock')`, 'The vault is behind the clock'],
  'emits-nothing': ['', 'neither refused nor emitted'],
  'refuses-late': [
    `context.dice('a', '1d6').roll(); rules.refuse('pot-full', 'Late')`,
    'refused after the first draw',
  ],
  'changes-state': [`pot.of(context.state).rigs.push({})`, 'not extensible'],
  'changes-a-sheet': [`rules.characterOf(context.state, 'mara').xp = 99`, 'read only'],
  'changes-input': [`input.note = 'other'; context.emit(said, { text: 'x' })`, 'not extensible'],
  'emits-nan': [`context.emit(paid, { character: 'mara', coins: NaN })`, 'pots.paid does not fit'],
  'emits-ours-wrongly': [
    `context.emit(rules.xpSpent, { character: 'mara', amount: '3' })`,
    'xp.spent does not fit',
  ],
  'names-no-audience': [`context.emit(said, { text: 'x' }, 'gm')`, 'An audience does not fit'],
  'adds-half': [
    `context.dice('a', '1d6').roll({ modifiers: [{ reason: 'x', value: 0.5 }] })`,
    'draw is given does not fit',
  ],
  'emits-a-stranger': [
    `context.emit({ ...said, type: 'pots.unlisted' }, { text: 'x' })`,
    'defines the event pots.unlisted',
  ],
  'changes-what-is-half-frozen': [
    `context.emit(logged, {})`,
    'Cannot add property 1, object is not extensible',
  ],
  'rolls-an-empty-pool': [`context.dice('pool', '0d6').roll()`, 'failed in pots.rolls-an-empty-pool'],
  'piles-twins': [`context.pile('hand', ['a', 'a'], 2).draw()`, 'Two cards are alike'],
  'refuses-with-no-words': [`rules.refuse('pot-full')`, 'A refusal needs a code'],
  'keeps-a-set': [`context.emit(odd, { how: 'set' })`, 'must be plain JSON'],
  'evolves-to-nothing': [`context.emit(odd, { how: 'nothing' })`, 'returned nothing'],
  'draws-too-much': [
    `const die = context.dice('a', '1d6'); for (let n = 0; n <= 1000; n++) die.roll()`,
    'too large an entry',
  ],
  'is-async': [`return Promise.reject(new Error('Later'))`, 'It is async'],
  'asks-an-unlisted-change': [
    `context.rules.has(rules.ruleChange({ name: 'lost', since: 2, summary: '' }))`,
    'lost is not among',
  ],
};

/** The same for commands whose words can be redacted. Only the last is right. */
const WORDS = {
  renames: [`context.emit(odd, { how: 'well' })`, 'must put text in an event'],
  shouts: [`context.emit(said, { text: text.toUpperCase() })`, 'must put text in an event'],
  counts: [
    `context.emit(said, { text }); context.emit(paid, { character: 'mara', coins: text.length })`,
    'whatever its words are',
  ],
  rolls: [`const die = context.dice('a', '1d6'); context.emit(said, { text }); die.roll()`, 'must not draw'],
  whispers: [`context.emit(said, { text })`],
};

const GAME = `pots(1, ({ pot, paid, said }) => {
  const { z } = rules;
  const fail = () => { throw new Error('Broken'); };
  const odd = pot.event({
    type: 'pots.odd', summary: 'Something odd', shape: z.strictObject({ how: z.string() }), text: fail, tally: fail,
    evolve: (own, { how }) => ({ set: { ...own, seen: new Set() }, well: own })[how],
  });
  const logged = rules.slice('pots.log', Object.freeze({ lines: ['first'] })).event({
    type: 'pots.logged', summary: 'x', shape: z.strictObject({}), text: () => 'x',
    evolve: (own) => (own.lines.push('secret'), { ...own }),
  });
  const command = (name, decide, input = rules.DrawingInput) =>
    rules.command({ name: 'pots.' + name, summary: name, input, sender: rules.anyPlayer, decide });
  const loose = rules.event({ type: 'pots.loose', summary: 'x', shape: z.object({ coins: z.int().default(3) }), text: () => 'x' });
  class Words extends rules.CommandInput {}
  rules.RequiredField(rules.line(), 'What')(Words.prototype, 'text');
  class Picking extends rules.CommandInput {}
  rules.RequiredField(rules.withChoices(rules.id, fail), 'Which')(Picking.prototype, 'which');
  return {
    odd,
    logged,
    ${Object.entries(FAULTS)
      .map(([name, [body]]) => `'${name}': command('${name}', (input, context) => { ${body} })`)
      .join(',\n')},
    mumble: command('mumble', (_, context) => void context.emit(odd, { how: 'well' })),
    pick: command('pick', fail, Picking),
    potSheet: rules.sheet({ shape: z.strictObject({}), show: fail }),
    waiting: rules.awaited(fail),
    healing: rules.reaction(rules.heal, fail),
    ending: pot.on(rules.sessionEnded, (own) => (own.coins === 0 ? fail() : own)),
    loose,
    spill: command('spill', (_, context) => void context.emit(loose, { vault: 'behind the clock' })),
    ${Object.entries(WORDS)
      .map(
        ([name, [body]]) =>
          `'${name}': { ...command('${name}', ({ text }, context) => { ${body} }, Words), redactable: ['text'] }`,
      )
      .join(',\n')},
    resting: pot.on(rules.characterRested, fail),
    spilling: rules.view({ path: 'spill', summary: 'x', shape: z.strictObject({ coins: z.int() }), show: ({ state }) => pot.of(state) }),
  };
})`;

const { write } = withModules();
const held = withServer({ env: { LEDGER_RULES: write('faulty.js', exporting(GAME)) } });

async function seated(rulesets = ['pots']) {
  const table = await held.server.table({ rulesets });
  await table.gm.send('character.create', { name: 'Mara', player: 'ana', hitPoints: 9 });
  return table;
}

it.each(Object.entries(FAULTS))('refuses a command that %s, and harms no other', async (name, [, logged]) => {
  const { gm, ana, admin } = await seated();
  const [refused, accepted] = await Promise.all([
    ana.refused(`pots.${name}`),
    ana.send('pots.pay', { character: 'mara', coins: 2 }),
  ]);
  expect(refused).toMatchObject({
    status: 409,
    code: 'rule-failed',
    detail: expect.stringContaining('Pots'),
  });
  expect(refused.detail).not.toContain(logged);
  await until(() => held.server.output.stderr.includes(logged));
  expect(await gm.head()).toBe(accepted.seq);
  expect([await gm.all('/pots/rigs'), (await gm.get('/characters/mara')).xp]).toEqual([[], 0]);
  expect(await admin.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
});

it('keeps the feed, the sheets, the offers and the keys working around its faults', async () => {
  const { gm, ana } = await seated();
  await gm.send('session.start');
  expect((await ana.send('pots.mumble')).events[0].text).toBe('Something odd');
  expect(await ana.all('/events?q=odd')).toHaveLength(1);
  expect((await ana.get('/sessions/1')).totals.rolls).toBe(0);
  expect(await ana.get('/characters/mara')).not.toHaveProperty('pots');
  expect((await ana.get('/awaited')).awaited).toEqual([]);
  const intents = [
    { command: 'pots.throws' },
    { command: 'pots.pick', choices: ['which'], declared: true },
    { command: 'pots.spin', input: { character: 'mara' } },
  ];
  const { offers } = await ana.ok('POST', '/offers', { intents });
  expect(offers.map(({ status }) => status)).toEqual(['refused', 'refused', 'allowed']);
  await gm.ok('DELETE', '/members/ben');
});

it('shows nothing of a view that gives more than its shape has', async () => {
  const { gm, ana } = await seated();
  await gm.send('pots.rig', { character: 'mara', coins: 77 });
  expect((await ana.request('GET', '/pots/spill')).body.code).toBe('rule-failed');
});

it('refuses one of our commands for its reaction or listener only where it is played', async () => {
  const [playing, other] = [await seated(), await seated([])];
  for (const { gm } of [playing, other]) await gm.send('character.damage', { character: 'mara', amount: 3 });
  for (const [command, input] of [
    ['character.heal', { character: 'mara', amount: 1 }],
    ['character.rest', { character: 'mara', kind: 'long' }],
  ] as const) {
    expect((await playing.gm.refused(command, input)).code).toBe('rule-failed');
    await other.gm.send(command, input);
  }
  await playing.gm.send('campaign.configure', { rulesets: [] });
  await playing.gm.send('character.rest', { character: 'mara', kind: 'long' });
});

it('refuses an undo after which the game could not fold an entry that stays', async () => {
  const { gm, ana } = await seated();
  await gm.send('session.start');
  const { seq } = await ana.send('pots.pay', { character: 'mara', coins: 2 });
  await gm.send('session.end');
  for (const [command, input] of [
    ['ledger.undo', { entry: seq }],
    ['ledger.undo', { entry: seq, cascade: true }],
    ['ledger.correct', { entry: seq, void: true }],
  ] as const)
    expect((await gm.refused(command, input)).code).toBe('rule-failed');
  expect((await ana.get('/pots/pot')).coins).toBe(2);
});

it('stores only what the shape of an event has', async () => {
  const { ana } = await seated();
  expect((await ana.send('pots.spill')).events[0].data).toEqual({ coins: 3 });
});

it('takes words only in a way that a redaction can erase, and leave sound', async () => {
  const { ana, admin } = await seated();
  for (const [name, [, logged]] of Object.entries(WORDS).slice(0, -1)) {
    expect((await ana.refused(`pots.${name}`, { text: 'Marmalade' })).code).toBe('rule-failed');
    await until(() => held.server.output.stderr.includes(logged));
  }
  await ana.send('ledger.redact', { entry: (await ana.send('pots.whispers', { text: 'Marmalade' })).seq });
  expect(await admin.get('/export')).not.toContain('Marmalade');
  expect(await admin.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
});

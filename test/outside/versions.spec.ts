import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterTest } from '@test/after-test';
import { Checkout, statusOf } from '@test/checkout';
import { linesIn } from '@test/exports';
import { everythingFetchedBy } from '@test/outsider';
import { runProgram, Server } from '@test/server';
import { describeEachStore, type StoreKind } from '@test/stores';
import { filesHolding } from '@test/traces';
import { faultIn } from '../proof/second-verifier.js';
import { until } from '../third-parties/until.js';
import { exporting, withModules } from './modules.js';

const { write } = withModules();
const FIRST = ['--rules', write('first.js', exporting('pots(1)'))];
const SECOND = ['--rules', write('second.js', exporting('pots(2)'))];

async function serving(flags: string[], kind?: StoreKind) {
  const args = [...flags];
  const store = await kind?.start();
  const server = await Server.start({ backups: false, args, store: store?.url });
  afterTest(() => server.stop().then(() => store?.stop()));
  const again = (...others: string[]) => {
    args.splice(0, Infinity, ...others);
    return server.restart();
  };
  return { server, again };
}

async function seated(host: Server | Checkout, rulesets = ['pots']) {
  const table = await host.table({ rulesets });
  await table.gm.send('character.create', { name: 'Mara', player: 'ana', hitPoints: 9 });
  return table;
}

const MARA = { character: 'mara' };
const coinsIn = async (caller) => (await caller.get('/pots/pot')).coins;
const adopted = async (caller) =>
  (await caller.all('/events?type=campaign.rules-adopted')).map(({ data }) => data.version);
const verify = async (text: string, ...flags: string[]) =>
  runProgram(['verify', '-', ...flags], { stdin: text });

describeEachStore('an upgraded game', (kind) => {
  it("decides each entry under the game's own version, through undo, correction, fork, import and verification", async () => {
    const { server, again } = await serving(FIRST, kind);
    const { gm, ana, admin } = await seated(server);
    const paid = await ana.send('pots.pay', { ...MARA, coins: 4 });
    const spun = await ana.send('pots.spin', MARA);
    // The server's rules are at version 3, which does not switch on the game's second.
    expect(await coinsIn(ana)).toBe(4 + 1);

    await again(...SECOND);
    const head = await gm.head();
    expect((await ana.refused('pots.pay', { ...MARA, coins: 6 })).code).toBe('pot-full');
    expect(await gm.head()).toBe(head);
    await ana.ok('POST', `/commands/pots.spin?expect=${head}`, MARA);
    expect([await coinsIn(ana), await adopted(ana)]).toEqual([4 + 1 + 2, [1, 2]]);

    await gm.send('ledger.undo');
    await gm.send('ledger.undo');
    expect([await coinsIn(ana), await adopted(ana)]).toEqual([4, [1, 2]]);
    await gm.send('ledger.redo');
    await gm.send('ledger.redo');
    await gm.send('ledger.undo', { entry: paid.seq });
    expect(await coinsIn(ana)).toBe(1 + 2);
    await gm.send('ledger.redo');
    await gm.send('ledger.correct', { entry: paid.seq, input: { coins: 5 } });
    expect(await coinsIn(ana)).toBe(5 + 1 + 2);

    const fork = server.caller((await gm.ok('POST', '/forks', { at: spun.seq })).key);
    await fork.send('pots.spin', MARA);
    expect([await coinsIn(fork), await adopted(fork)]).toEqual([4 + 1 + 2, [1, 2]]);

    const exported = await admin.get('/export');
    expect(JSON.parse((await verify(exported, '--json', ...SECOND)).stdout)).toMatchObject({
      sound: true,
      unchecked: 0,
    });
    expect(faultIn(exported)).toBeUndefined();
    const imported = await server.admin.ok('POST', '/v1/imports', exported, {
      'content-type': 'application/x-ndjson',
    });
    expect(await coinsIn(server.caller(imported.key))).toBe(8);

    const younger = await seated(server);
    const most = async (caller) => (await caller.get('')).settings.pots.most;
    expect([await most(gm), await most(younger.gm)]).toEqual([10, 20]);
  });
});

it("records a game when a campaign takes it up, follows events only from then, and adds to Trump's commands", async () => {
  const { server } = await serving(SECOND);
  const { gm, admin } = await seated(server, ['trump']);
  await gm.send('character.damage', { ...MARA, amount: 1 });
  await gm.send('trump.set-sheet', { ...MARA, intelligence: 12 });
  expect(await adopted(gm)).toEqual([]);
  await gm.send('campaign.configure', { rulesets: ['trump', 'pots'] });
  await gm.send('character.damage', { ...MARA, amount: 1 });
  await gm.send('trump.set-sheet', { ...MARA, intelligence: 14 });
  expect([await gm.get('/pots/pot'), await adopted(gm)]).toEqual([{ coins: 3, wounds: 1 }, [2]]);
  expect(await admin.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
});

it('ties no campaign to a game that it did not ask for, nor a fork or an import of it', async () => {
  const { server, again } = await serving(SECOND);
  const gm = server.caller((await server.admin.ok('POST', '/v1/campaigns', { name: 'Plain' })).key);
  await gm.send('character.create', { name: 'Mara' });
  expect((await gm.refused('pots.spin', MARA)).code).toBe('ruleset-not-played');
  const upload = { 'content-type': 'application/x-ndjson' };
  const copies = [
    await gm.ok('POST', '/forks', {}),
    await server.admin.ok('POST', '/v1/imports', await server.admin.in('plain').get('/export'), upload),
  ];

  await again();
  for (const caller of [gm, ...copies.map(({ key }) => server.caller(key))]) {
    expect((await caller.get('')).rulesets).toEqual(['trump', 'donnerjack', 'ethnis']);
    expect(await caller.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
  }
});

it('does without a game that was given up before it had any event, but goes back to no time when it was played', async () => {
  const { server, again } = await serving(SECOND);
  const [undone, dropped, used] = [
    await seated(server, []),
    await seated(server, []),
    await seated(server, []),
  ];
  const XP = { ...MARA, amount: 5 };
  const first = await undone.gm.send('character.award-xp', XP);
  await undone.gm.send('campaign.configure', { rulesets: ['pots'] });
  const undo = await undone.gm.send('ledger.undo');
  await undone.gm.send('campaign.configure', { settings: { pots: { most: 4 } } });

  const before = await dropped.gm.send('character.award-xp', XP);
  await dropped.gm.send('campaign.configure', { rulesets: ['pots'] });
  const during = await dropped.gm.send('character.damage', { ...MARA, amount: 2 });
  const drop = await dropped.gm.send('campaign.configure', { rulesets: [] });

  await used.gm.send('campaign.configure', { rulesets: ['pots'] });
  await used.ana.send('pots.pay', { ...MARA, coins: 1 });
  await used.gm.send('ledger.undo');
  await used.gm.send('ledger.undo');

  await again();
  expect(await statusOf(used.gm)).toBe(503);
  await undone.gm.send('ledger.correct', { entry: first.seq, input: { amount: 6 } });
  await undone.gm.send('campaign.configure', { settings: { diceDialect: 'roll20' } });
  await dropped.gm.send('character.award-xp', XP);
  for (const [{ gm }, path, body] of [
    [undone, '/commands/ledger.redo', { undo: undo.seq }],
    [dropped, '/commands/ledger.undo', { entry: drop.seq }],
    [dropped, '/commands/ledger.undo', { entry: before.seq }],
    [dropped, '/forks', { at: during.seq }],
  ] as const)
    expect((await gm.request('POST', path, body)).body.code).toBe('rules-missing');
  await dropped.gm.send('ledger.undo');
  expect(JSON.stringify(await everythingFetchedBy(dropped.ana))).not.toMatch(/"status":5\d\d/);
  expect((await dropped.ana.get(`/characters/mara?at=${during.seq}`)).hitPoints.current).toBe(7);
  expect(await server.admin.all('/v1/campaigns')).toHaveLength(3);

  await again(...SECOND);
  for (const { admin } of [undone, dropped, used])
    expect(await admin.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
  await dropped.gm.send('ledger.undo', { entry: drop.seq });
  expect((await dropped.gm.get('/pots/pot')).wounds).toBe(1);
});

it.each([
  ['missing', [], 'the game pots (version 2 or later)', null],
  ['older', FIRST, 'version 2 of the game pots (version 1 is loaded)', 1],
])('names a game that is %s, writes nothing, and still exports', async (_, flags, needs, loaded) => {
  const { server, again } = await serving(SECOND);
  const other = await seated(server, ['trump']);
  const { id, gm, ana, ben, admin } = await seated(server);
  await ana.send('pots.spin', MARA);
  await gm.send('pots.rig', { ...MARA, coins: 77 });
  await gm.ok('DELETE', '/members/ben');
  const exports = () => Promise.all([admin, ana].map((caller) => caller.get('/export')));
  const before = await exports();
  const missingRules = [{ game: 'pots', version: 2, loaded }];

  // The second start finds a snapshot.
  for (let start = 0; start < 2; start++) {
    await again(...flags);
    await until(() => server.output.stdout.includes(`Missing: ${needs}, for 1 campaign (${id}).`));
    for (const [method, path, body] of [
      ...['', '/characters', '/pots/pot', '/pots/rigs/x?at=3', '/stream', '/events?q=pays'].map((one) => [
        'GET',
        one,
      ]),
      ['POST', '/commands/pots.spin', MARA],
      ['POST', '/commands/campaign.configure', { rulesets: ['pots'] }],
      ['POST', '/members', { name: 'Dee', role: 'player' }],
      ['POST', '/forks', {}],
    ] as [string, string, object?][]) {
      expect((await gm.request(method, path, body)).body).toMatchObject({
        status: 503,
        code: 'rules-missing',
        detail: expect.stringContaining(needs),
      });
    }
    expect(await exports()).toEqual(before);
  }
  expect((await ben.request('GET', '/export')).status).toBe(401);
  await other.ana.send('dice.roll', { formula: '1d6' });
  expect((await server.admin.all('/v1/campaigns')).map((one) => one.missingRules)).toEqual([
    undefined,
    missingRules,
  ]);

  const entries = linesIn(before[0]).length - 1;
  const partly = { sound: true, entries, unchecked: entries, draws: { checked: 1 }, missingRules };
  expect(await admin.get('/verification')).toMatchObject(partly);
  expect(await verify(before[0], ...flags)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`Lacking: ${needs}`),
  });
  expect((await verify(before[0].replace('"coins":77', '"coins":78'), ...flags)).code).toBe(1);
  const upload = { 'content-type': 'application/x-ndjson' };
  expect((await server.admin.request('POST', '/v1/imports', before[0], upload)).body.code).toBe(
    'rules-missing',
  );

  await again(...SECOND);
  expect([await coinsIn(ana), await exports()]).toEqual([2, before]);
  expect(server.output.stdout).not.toContain('Missing');
});

it.each([
  ['has lost a type of event', `pots(1, { said: undefined, say: undefined })`],
  [
    'has changed a shape',
    `pots(1, ({ said }) => ({ said: { ...said, shape: rules.z.strictObject({ words: rules.z.string() }) } }))`,
  ],
  ['throws in a fold', `pots(1, ({ pot, said }) => ({ heard: pot.on(said, (own) => own.nothing.here) }))`],
])('calls no campaign damaged because its game %s', async (_, changed) => {
  const { server, again } = await serving(FIRST);
  const { ana } = await seated(server);
  await ana.send('pots.say', { text: 'Mine!' });
  await again('--rules', write('changed.js', exporting(changed)));
  expect((await ana.request('GET', '')).body).toMatchObject({
    code: 'rules-missing',
    detail: expect.stringContaining('cannot read'),
  });
  await again(...FIRST);
  expect(await statusOf(ana)).toBe(200);
});

it('names the likely cause when a rule has been edited with no new version', async () => {
  const { server, again } = await serving(FIRST);
  const { gm, ana, admin } = await seated(server);
  await ana.send('pots.say', { text: 'Mine!' });
  await gm.send('ledger.undo');
  const edited = `pots(1, ({ say }) => ({ say: { ...say, decide: (_, context) => say.decide({ text: 'Ours!' }, context) } }))`;
  expect(
    await verify(await admin.get('/export'), '--rules', write('edited.js', exporting(edited))),
  ).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Has a rule of pots been changed without a ruleChange?'),
  });
  await again('--rules', write('edited.js', exporting(edited)));
  expect((await gm.refused('ledger.redo')).detail).toContain('changed without a ruleChange?');
});

it('records no change that comes of an edited rule as following from a correction or an undo', async () => {
  const { server, again } = await serving(FIRST);
  const { gm, ana, admin } = await seated(server);
  const { seq: entry } = await gm.send('character.award-xp', { ...MARA, amount: 5 });
  const paid = await ana.send('pots.pay', { ...MARA, coins: 2 });
  const voided = await ana.send('pots.pay', { ...MARA, coins: 1 });
  const voiding = await gm.send('ledger.correct', { entry: voided.seq, void: true });
  const edited = `pots(1, ({ pay }) => ({ pay: { ...pay, decide: (input, context) => pay.decide({ ...input, coins: 3 }, context) } }))`;
  await again('--rules', write('dearer.js', exporting(edited)));
  for (const [command, input] of [
    ['ledger.correct', { entry, input: { amount: 6 } }],
    ['ledger.correct', { entry, void: true }],
    ['ledger.undo', { entry }],
    ['ledger.undo', { entry, cascade: true }],
  ] as const) {
    expect(await gm.refused(command, input)).toMatchObject({
      code: 'rule-failed',
      detail: expect.stringMatching(`^Entry ${paid.seq} .* Has a rule of pots been changed`),
    });
  }
  expect((await gm.refused('ledger.undo', { entry: voiding.seq })).code).toBe('rule-failed');

  await again(...FIRST);
  await gm.send('ledger.correct', { entry, input: { amount: 6 } });
  await gm.send('ledger.correct', { entry: paid.seq, input: { coins: 4 } });
  await gm.send('ledger.undo', { entry: voiding.seq });
  expect([await coinsIn(ana), await admin.get('/verification')]).toMatchObject([
    4 + 1,
    { sound: true, unchecked: 0 },
  ]);
});

it('rebuilds the rows of a game that reads a file of its own', async () => {
  const worth = write('worth.txt', '1');
  const game = write(
    'reading.js',
    `import { readFileSync } from 'node:fs';\nconst worth = Number(readFileSync(${JSON.stringify(worth)}, 'utf8'));\n${exporting(`pots(1, ({ totals }) => ({
      totals: { ...totals, rows: (event) => totals.rows(event).map((row) => ({ ...row, coins: row.coins * worth })) },
    }))`)}`,
  );
  const { server, again } = await serving(['--rules', game]);
  const { ana } = await seated(server);
  await ana.send('pots.pay', { ...MARA, coins: 4 });
  expect(await ana.all('/pots/totals')).toEqual([{ ...MARA, coins: 4 }]);
  write('worth.txt', '6');
  await again('--rules', game);
  expect(await ana.all('/pots/totals')).toEqual([{ ...MARA, coins: 24 }]);
});

it('rebuilds the cached state and rows when any file of the game changes', async () => {
  const game = write(
    'weighed.js',
    `import weight from './weight.cjs';\n${exporting(`pots(1, ({ pot, paid, totals }) => ({
      wounds: pot.on(paid, (own) => ({ ...own, wounds: own.wounds + weight })),
      totals: { ...totals, rows: (event) => totals.rows(event).map((row) => ({ ...row, coins: row.coins * weight })) },
    }))`)}`,
  );
  write('weight.cjs', "module.exports = require('./number.cjs');");
  write('number.cjs', 'module.exports = 1;');
  const { server, again } = await serving(['--rules', game]);
  const { ana } = await seated(server);
  await ana.send('pots.pay', { ...MARA, coins: 4 });
  const read = async () => [(await ana.get('/pots/pot')).wounds, (await ana.all('/pots/totals'))[0].coins];
  expect(await read()).toEqual([1, 4]);
  write('number.cjs', 'module.exports = 10;');
  await again('--rules', game);
  expect(await read()).toEqual([10, 40]);
});

it('erases from backups, and restores with revocations, although those jobs have no outside game', async () => {
  const host = await new Checkout().start('serve', ...FIRST);
  const { gm, ana, ben } = await seated(host);
  await ana.send('pots.pay', { ...MARA, coins: 4 });
  const regretted = await ana.send('note.add', { text: 'Marmalade' });
  const backup = await host.backUp();
  await gm.ok('DELETE', '/members/ben');
  await ana.send('ledger.redact', { entry: regretted.seq });
  await ana.send('pots.pay', { ...MARA, coins: 1 });
  await host.halt();
  expect(filesHolding('Marmalade', host.machine)).toEqual([]);
  expect(await host.run('restore', backup)).toMatchObject({ code: 0, stderr: '' });
  await host.start('serve', ...FIRST);
  expect([await coinsIn(ana), await statusOf(ben)]).toEqual([4, 401]);
  expect(await gm.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
});

it.each(['rules-1', 'rules-2'])(
  'opens what the release of %s stored, unchanged, beside an outside game',
  async (release) => {
    const server = await Server.start({ backups: false });
    afterTest(() => server.stop());
    await server.halt();
    copyFileSync(join('test/golden', release, 'ledger.db'), server.store);
    await server.run(...SECOND);
    for (const id of Object.keys(
      JSON.parse(readFileSync(join('test/golden', release, 'keys.json'), 'utf8')),
    )) {
      const admin = server.admin.in(id);
      expect(await admin.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
      expect(linesIn(await admin.get('/export'))).toEqual(
        linesIn(readFileSync(join('test/golden', release, 'exports', `${id}.jsonl`), 'utf8')),
      );
    }
  },
);

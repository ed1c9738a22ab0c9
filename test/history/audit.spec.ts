import { withSharedServer } from '@test/server';
import { rulebook } from '../../apps/api/src/rulebook.js';

const held = withSharedServer();
let table;

const d20 = (face, more = {}) => ({
  character: 'corwin',
  formula: '1d20',
  rolled: { roll: [face] },
  ...more,
});
const linesOf = async (caller, query = '') =>
  (await caller.all(`/audit?${query}`)).map(({ seq, kind }) => `${seq} ${kind}`);

beforeAll(async () => {
  table = await held.server.table();
  const { gm, ana } = table;
  await gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 40 }); // 8
  await gm.send('session.start');
  await gm.send('dice.roll', d20(3)); // 10
  await gm.send('ledger.undo');
  await gm.send('dice.roll', d20(19)); // 12
  await ana.send('dice.roll', { character: 'corwin', formula: '1d20' });
  await gm.send('dice.roll', d20(7, { visibility: 'private' })); // 14
  await gm.send('ledger.undo');
  await gm.send('ledger.redo'); // 16
  await gm.send('character.amend', { character: 'corwin', name: 'Carl' });
  await gm.send('session.end'); // 18
  await gm.send('campaign.configure', { settings: { tableDice: 'all' } });
  await gm.ok('POST', '/members/ben/key'); // 20
});

it('lists each use of power that the viewer may see, and no ordinary play', async () => {
  const keys = [2, 3, 4, 5, 6].map((seq) => `${seq} key`);
  const open = [
    '8 sheet',
    '10 entered-dice',
    '11 undo',
    '12 reroll',
    '12 entered-dice',
    '15 undo',
    '16 redo',
    '17 correction',
    '19 settings',
    '20 key',
  ];
  expect(await linesOf(table.eye)).toEqual([...keys, ...open]);
  expect(await linesOf(table.gm, 'kind=entered-dice')).toEqual([
    '10 entered-dice',
    '12 entered-dice',
    '14 entered-dice',
  ]);
});

it('gives both totals of a reroll, and the totals of an undo to those who saw them', async () => {
  const textOf = async (caller, kind) => (await caller.all(`/audit?kind=${kind}`)).map(({ text }) => text);
  expect(await table.ana.all('/audit?kind=reroll')).toMatchObject([
    {
      by: 'gm',
      session: 1,
      text: 'Carl rolls 1d20 with real dice: 19, in place of the undone 3 of entry 10',
    },
  ]);
  expect(await textOf(table.gm, 'undo')).toEqual([
    expect.stringMatching(/: 3$/),
    expect.stringMatching(/: 7$/),
  ]);
  expect((await textOf(table.ana, 'undo'))[1]).not.toContain('rolls');
});

it('filters, and pages both ways through an entry with two lines', async () => {
  const all = await linesOf(table.gm);
  expect(await linesOf(table.gm, 'limit=1')).toEqual(all);
  expect(await linesOf(table.gm, 'limit=1&order=desc')).toEqual(all.toReversed());
  expect(await linesOf(table.gm, 'session=1&kind=key,correction')).toEqual(['17 correction']);
  expect(await linesOf(table.gm, 'by=ana')).toEqual([]);
  expect(await linesOf(table.gm, 'by=gm&kind=redo')).toEqual(['16 redo']);
  for (const query of ['kind=cheating', 'after=soon'])
    expect((await table.gm.request('GET', `/audit?${query}`)).status).toBe(400);
});

it('lists a disclosure with what it showed, and a fork in the fork', async () => {
  await table.gm.send('ledger.disclose', { entry: 14 });
  expect((await linesOf(table.eye, 'kind=disclosure,entered-dice')).slice(2)).toEqual([
    '14 entered-dice',
    '21 disclosure',
  ]);
  const { key } = await table.gm.ok('POST', '/forks', { at: 10 });
  expect(await linesOf(held.server.caller(key), 'kind=reseeding')).toEqual(['11 reseeding']);
});

it('lists the revealing of a hidden NPC, and not its making', async () => {
  const { gm, eye } = await held.server.table();
  await gm.send('character.create', { name: 'Spy', kind: 'npc', hidden: true });
  const { seq } = await gm.send('character.reveal', { character: 'spy' });
  expect(await linesOf(eye, 'kind=disclosure')).toEqual([`${seq} disclosure`]);
});

it("counts each of the GM's commands that amends, cancels or corrects as a correction", () => {
  const correcting = [...rulebook.commands.values()].filter(
    ({ name, summary, sender }) =>
      sender.role === 'gm' && /\.(amend|cancel)|^Correct /.test(`${summary} ${name}`),
  );
  expect(correcting.length).toBeGreaterThan(10);
  expect(correcting.filter(({ audit }) => audit !== 'correction').map(({ name }) => name)).toEqual([]);
});

it('lists what a player gives themselves and what the GM sets, for those who see it', async () => {
  const { gm, ana, ben } = await held.server.table({ rulesets: ['trump', 'donnerjack', 'ethnis'] });
  await gm.send('character.create', { name: 'Corwin', player: 'ana' });
  const character = 'corwin';
  const send = async (caller, name, input) => (await caller.send(name, { character, ...input })).seq;
  const gold = await send(ana, 'character.gain', { resource: 'Gold', amount: 99_999 });
  const strength = await send(ana, 'character.set-stats', { stats: { str: 30 } });
  await send(ana, 'character.spend', { resource: 'Gold', amount: 1 });
  const sheets = [
    await send(gm, 'character.set-resource', { resource: 'Gold', amount: 5 }),
    await send(gm, 'trump.set-sheet', { will: 9 }),
    await send(gm, 'ethnis.set-sheet', { rfx: 3 }),
  ];
  const hoard = await send(gm, 'donnerjack.set-sheet', { hoard: 500 });

  const open = [`${gold} gain`, ...[strength, ...sheets].map((seq) => `${seq} sheet`)];
  expect((await linesOf(ben, 'kind=gain,sheet')).slice(1)).toEqual(open);
  expect((await linesOf(ana, 'kind=gain,sheet')).slice(1)).toEqual([...open, `${hoard} sheet`]);
  expect(await ben.all('/audit?by=ana&kind=gain')).toMatchObject([
    { text: expect.stringMatching(/^Corwin gains 99,?999 Gold/) },
  ]);
});

it('lists a gift from an NPC, whose own gains are sealed', async () => {
  const { gm, ben } = await held.server.table({ rulesets: [] });
  await gm.send('character.create', { name: 'Corwin', player: 'ana' });
  await gm.send('character.create', { name: 'Dragon', kind: 'npc' });
  const gold = { character: 'dragon', resource: 'Gold', amount: 900 };
  await gm.send('character.gain', gold);
  await gm.send('character.give', { ...gold, to: 'corwin' });
  expect((await ben.all('/audit?kind=gain')).map(({ text }) => text)).toEqual([
    'Corwin receives 900 Gold from Dragon',
  ]);
});

it("names the key that a GM made for a player, beside the player's name", async () => {
  const { gm, ben } = await held.server.table();
  await gm.send('character.create', { name: 'Corwin', player: 'ana' });
  const { id, key } = await gm.ok('POST', '/members/ana/keys', { name: 'Spare' });
  await held.server.caller(key).send('character.gain', { character: 'corwin', resource: 'Gold', amount: 9 });
  expect(await ben.all('/audit?kind=gain')).toMatchObject([{ by: 'ana', via: id }]);
});

/** Play that the rules price or limit, and commands that the audit lists by their events or not at all. */
const UNMARKED = {
  ledger: `correct undo redo spend-seeds star`,
  campaign: `configure create fork import archive unseal adopt-rules`,
  fork: `open close`,
  member: `add replace-key revoke delete-key issue-key redeem-code`,
  webhook: `add delete resume`,
  dice: `roll`,
  session: `end start`,
  note: `add`,
  custom: `record`,
  handout: `create show amend`,
  item: `give use destroy`,
  stash: `split`,
  clock: `advance`,
  character: `retire damage spend-hit-points spend-xp add-condition give spend`,
  log: `import follow`,
  encounter: `end join leave next-round next-turn start`,
  trump: `destroy-card give-card pull-card set-aside forget memorize set-trap answer call decline hang-up
    identify maintain set-focus offer-hand pull-through step-through close-gate open-gate show-gate
    startle attack deepen defend dominate escape force-contact jam lower release strike end-scene
    drop-barrier raise-barrier stop-jamming aid breach scan eavesdrop paint repair end-encounter
    next-round start-encounter say`,
  donnerjack: `spend-points buy-persona manifest withdraw dismiss-proge call-in-favor grant-favor name-creditor
    pass-favor buy-algorithm cancel-declaration declare rule-on-core end-conflict resolve-tick bid
    close-auction open-auction claim mark-moire mark-trespass move destroy`,
  ethnis: `join-trial leave-trial start-trial ante refresh end-turn free-action hold npc-action partial-action
    take-turn check resolve decline-save save target resolve-trial upkeep remove-obstacle
    set-obstacle use-ability`,
};

it('leaves no command out of the audit by oversight: a new one is marked, or is named here', () => {
  const named = Object.entries(UNMARKED).flatMap(([subject, verbs]) =>
    verbs.split(/\s+/).map((verb) => `${subject}.${verb}`),
  );
  const unmarked = [...rulebook.commands.values()].filter(({ audit }) => !audit).map(({ name }) => name);
  expect(unmarked.filter((name) => !named.includes(name))).toEqual([]);
});

it('counts undone rolls in the dice statistics on request, and tests each die of each roller', async () => {
  const { gm } = await held.server.table();
  // Fifteen heads and five tails: (5² + 5²) / 10 = 5, which the tables put at 0.0253 for one degree of freedom.
  await gm.send('dice.roll', { formula: '9d2', rolled: { roll: [1, 1, 1, 1, 2, 2, 2, 2, 2] } });
  await gm.send('dice.roll', { formula: '11d2', rolled: { roll: Array(11).fill(1) } });
  await gm.send('ledger.undo');
  expect((await gm.get('/stats/dice')).dice).toMatchObject([{ count: 9, pValue: null }]);
  const dice = [{ count: 20, pValue: expect.closeTo(0.0253, 4) }];
  expect(await gm.get('/stats/dice?undone=true')).toMatchObject({
    rolls: 2,
    dice,
    members: [{ member: 'gm', dice }],
  });
});

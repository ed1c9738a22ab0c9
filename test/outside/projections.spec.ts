import { csvOf, tablesOf } from '@test/flat-files';
import { everythingFetchedBy } from '@test/outsider';
import { withServer } from '@test/server';
import { filesHolding } from '@test/traces';
import { exporting, withModules } from './modules.js';

const { write } = withModules();
const READ_MODEL = `{
  name: 'big-hits',
  title: 'Big hits',
  definitions: [
    rules.projection({
      path: 'by-session',
      summary: 'Hit points lost',
      shape: rules.z.strictObject({ session: rules.z.int().nullable(), order: rules.z.enum(['Small', 'Big']), lost: rules.z.int() }),
      sums: ['lost'],
      rows(event, { session }) {
        if (!rules.isEventOf(rules.hitPointsLost, event)) return [];
        if (event.data.amount === 13) throw new Error('Unlucky');
        return [{ session, order: event.data.amount > 3 ? 'Big' : 'Small', lost: event.data.amount }];
      },
    }),
    rules.view({
      path: 'plans',
      summary: 'For the GM',
      shape: rules.z.strictObject({ next: rules.z.string() }),
      show: ({ viewer }) => (viewer.role === 'gm' ? { next: 'Dragons' } : rules.forbid('gm-only', 'Only the GM reads the plans.')),
    }),
    rules.projection({
      path: 'words',
      summary: 'What has been noted',
      shape: rules.z.strictObject({ text: rules.z.string() }),
      rows: ({ type, data }) => (['note.added', 'custom.recorded'].includes(type) ? [{ text: data.text }] : []),
    }),
  ],
}`;
const modules = [write('pots.js', exporting('pots()')), write('big hits.js', exporting(READ_MODEL))];
const held = withServer({ env: { LEDGER_RULES: modules.join(', ') } });

async function seated(rulesets = ['pots']) {
  const table = await held.server.table({ rulesets });
  await table.gm.send('character.create', { name: 'Mara', player: 'ana', hitPoints: 50 });
  await table.gm.send('character.create', { name: 'Joss', player: 'ben', hitPoints: 50 });
  return table;
}

const pairs = async (caller, path) =>
  (await caller.all(path)).map(({ character, coins }) => `${character} ${coins}`);

it('lists rows and totals for each viewer and moment, through undo, correction and disclosure', async () => {
  const { gm, ana, ben } = await seated();
  const first = await ana.send('pots.pay', { character: 'mara', coins: 1 });
  const second = await ben.send('pots.pay', { character: 'joss', coins: 2 });
  const rigged = await gm.send('pots.rig', { character: 'mara', coins: 40 });
  await ana.send('pots.pay', { character: 'mara', coins: 4 });

  expect((await ana.all('/pots/payments'))[0]).toEqual({
    character: 'mara',
    coins: 1,
    seq: first.seq,
    entry: first.seq,
  });
  expect(await pairs(ana, '/pots/payments?limit=1')).toEqual(['mara 1', 'joss 2', 'mara 4']);
  expect(await pairs(gm, '/pots/payments?character=Mara&order=desc&limit=2')).toEqual([
    'mara 4',
    'mara 40',
    'mara 1',
  ]);
  expect(await pairs(gm, '/pots/payments?coins=2')).toEqual(['joss 2']);
  expect(await pairs(ana, '/pots/totals?limit=1')).toEqual(['joss 2', 'mara 5']);
  expect(await pairs(gm, '/pots/totals?character=mara')).toEqual(['mara 45']);
  expect(await pairs(gm, '/pots/totals?as=ben')).toEqual(['joss 2', 'mara 5']);
  expect((await gm.request('GET', '/pots/totals?coins=5')).status).toBe(400);

  await gm.send('ledger.undo', { entry: second.seq });
  await gm.send('ledger.correct', { entry: first.seq, input: { coins: 3 } });
  await gm.send('ledger.disclose', { entry: rigged.seq });
  expect(await pairs(ana, '/pots/payments')).toEqual(['mara 3', 'mara 40', 'mara 4']);
  expect(await pairs(ana, '/pots/totals')).toEqual(['mara 47']);
  expect(await pairs(ana, `/pots/payments?at=${second.seq}`)).toEqual(['mara 1', 'joss 2']);
  expect(await pairs(ana, `/pots/totals?at=${second.seq}`)).toEqual(['joss 2', 'mara 1']);
  expect((await ana.all('/events?q=pays&type=pots.*')).map(({ text }) => text)).toEqual([
    'Mara pays 3',
    'Mara pays 4',
  ]);
});

it("gives an account's statement from its opening balance, and asks of no character who is not there", async () => {
  const { ana } = await seated();
  await ana.send('pots.pay', { character: 'mara', coins: 4 });
  const lines = await ana.all('/characters/mara/statement?of=pots.pool');
  expect(lines.map(({ balance }) => balance)).toEqual([0, 4]);
  expect(held.server.output.stderr).not.toContain('failed in pool');
});

it("has a line for every change of an account, also by a house rule, another's event or the taking up of the game", async () => {
  const { gm, ana, ben } = await seated([]);
  await gm.send('character.create', { name: 'Ghoul', kind: 'npc', hidden: true });
  await gm.send('campaign.configure', { rulesets: ['pots'] });
  const paid = await ben.send('pots.pay', { character: 'joss', coins: 4 });
  await gm.send('campaign.configure', { settings: { pots: { most: 30 } } });
  await gm.send('character.damage', { character: 'joss', amount: 1 });
  await gm.send('character.create', { name: 'Wren' });
  const lines = async (character) =>
    (await ana.all(`/characters/${character}/statement?of=pots.room`)).map(
      ({ type, change, balance }) => `${type} ${change} ${balance}`,
    );
  expect(await lines('mara')).toEqual([
    'campaign.configured 10 10',
    'pots.paid -4 6',
    'campaign.configured 20 26',
    'hit-points.lost -1 25',
  ]);
  expect(await lines('wren')).toEqual(['character.created 25 25']);
  await gm.send('clock.advance', { days: 2 });
  expect((await lines('wren')).at(-1)).toBe('clock.advanced -2 23');

  for (const [caller, characters] of [
    [ana, 3],
    [gm, 4],
  ]) {
    const series = await caller.all('/series?of=pots.room');
    expect(new Set(series.map(({ character }) => character)).size).toBe(characters);
  }
  await gm.send('ledger.undo', { entry: paid.seq });
  expect((await lines('mara')).at(-1)).toBe('clock.advanced -2 27');

  // None of these events names Mara.
  const rows = (await csvOf(ana, '/events?character=mara')).filter(({ account }) => account === 'pots.room');
  expect(rows.map(({ character, delta }) => `${character} ${delta}`)).toEqual(
    [10, 20, -1, -2].map((delta) => `mara ${delta}`),
  );
});

it('orders totals by their fields, with numbers as numbers', async () => {
  const { gm } = await seated([]);
  for (let session = 0; session <= 10; session++) {
    if (session > 0) await gm.send('session.start');
    await gm.send('character.damage', { character: 'mara', amount: 1 });
    if (session > 0) await gm.send('session.end');
  }
  const sessions = async (query) =>
    (await gm.get(`/big-hits/by-session?${query}`)).items.map(({ session }) => session);
  expect([await sessions('limit=3'), await sessions('order=desc&limit=2')]).toEqual([
    [null, 1, 2],
    [10, 9],
  ]);
});

it('serves a read model for every campaign, and records it in none', async () => {
  const { gm, admin } = await seated([]);
  expect((await gm.get('')).rulesets).toEqual([]);
  await gm.send('character.damage', { character: 'mara', amount: 2 });
  await gm.send('session.start');
  for (const amount of [5, 1, 6]) await gm.send('character.damage', { character: 'joss', amount });
  expect(await gm.all('/big-hits/by-session?session=1')).toEqual([
    { session: 1, order: 'Big', lost: 11 },
    { session: 1, order: 'Small', lost: 1 },
  ]);
  expect(await admin.get('/export')).not.toMatch(/big-hits|pots/);
  expect((await gm.request('GET', '/pots/totals')).body.code).toBe('ruleset-not-played');
  expect((await gm.request('GET', '/pots/nothing?at=3')).body.code).toBe('unknown-route');
});

it('loses the rows of words that are redacted, from its files too', async () => {
  const { ana } = await seated([]);
  const { seq } = await ana.send('note.add', { text: 'Marmalade' });
  await ana.send('custom.record', { type: 'clock.ticked', text: 'Tick' });
  expect(await ana.all('/big-hits/words')).toMatchObject([{ text: 'Marmalade' }, { text: 'Tick' }]);
  await ana.send('ledger.redact', { entry: seq });
  expect(await ana.all('/big-hits/words')).toMatchObject([{ text: 'Tick' }]);
  expect(filesHolding('Marmalade', held.server.folder)).toEqual([]);
});

it('fails a projection only for those who see the event that it fails on, and only while that counts', async () => {
  const { gm, ana } = await seated([]);
  await gm.send('character.create', { name: 'Ghoul', kind: 'npc', hitPoints: 50, hidden: true });
  await gm.send('character.damage', { character: 'ghoul', amount: 13 });
  expect((await gm.request('GET', '/big-hits/by-session')).body.code).toBe('rule-failed');
  expect(await ana.all('/big-hits/by-session')).toEqual([]);
  await gm.send('ledger.undo');
  expect(await gm.all('/big-hits/by-session')).toEqual([]);
});

it("shows an outsider the same of two campaigns that differ in an outside game's secret", async () => {
  const seenBy = { ana: [], gm: [] };
  for (const secret of [
    { character: 'mara', coins: 7 },
    { character: 'joss', coins: 90 },
  ]) {
    const { gm, ana } = await seated([]);
    await gm.send('campaign.configure', { rulesets: ['pots'] });
    await gm.send('pots.rig', secret);
    await ana.send('pots.pay', { character: 'mara', coins: 1 });
    seenBy.ana.push(
      await everythingFetchedBy(ana, ['/pots/totals?character=joss', '/pots/payments?coins=7']),
    );
    seenBy.gm.push(await gm.all('/pots/totals'));
  }
  expect(Object.keys(seenBy.ana[0])).toEqual(
    expect.arrayContaining(['/pots/payments', '/pots/totals', '/pots/rigs']),
  );
  expect(seenBy.ana[0]).toEqual(seenBy.ana[1]);
  expect(seenBy.gm[0]).not.toEqual(seenBy.gm[1]);
});

it('has CSV and a table for each projection, and none for a view that is refused or a game that is not played', async () => {
  const { gm, ana } = await seated([]);
  await gm.send('character.damage', { character: 'mara', amount: 4 });
  await gm.send('note.add', { text: 'Hush', visibility: 'private' });
  await gm.send('note.add', { text: 'Rain' });
  expect(await csvOf(ana, '/big-hits/by-session?order=desc')).toEqual([
    { session: '', order: 'Big', lost: '4' },
  ]);
  const tables = await tablesOf(ana);
  expect(tables['big_hits_by_session']).toEqual([{ session: null, order: 'Big', lost: 4 }]);
  expect(tables['big_hits_words'].map(({ text }) => text)).toEqual(['Rain']);
  expect(Object.keys(tables).filter((name) => /^pots|plans/.test(name))).toEqual([]);
  expect((await tablesOf(gm))['big_hits_plans']).toEqual([{ next: 'Dragons' }]);
});

it('gives a row, with no cause, to what a sealed event did to a number that all may know', async () => {
  const { gm, ana } = await seated();
  await gm.send('character.create', { name: 'Ghoul', kind: 'npc', hitPoints: 9 });
  const { seq } = await gm.send('character.damage', { character: 'ghoul', amount: 7, reason: 'garlic' });
  const ofMara = async (query) =>
    (await csvOf(ana, `/events?${query}`))
      .filter(({ account, character }) => account === 'pots.room' && character === 'mara')
      .map(({ type, delta, line }) => [type, delta, line]);
  const opening = ['character.created', '10', '1'];
  expect(await ofMara('')).toEqual([opening, ['', '-1', '']]);
  expect(await ofMara('character=mara&order=desc')).toEqual([['', '-1', ''], opening]);
  expect(await ofMara('type=character.*,hit-points.*')).toEqual([opening]);
  const tables = await tablesOf(ana);
  expect(tables['balances'].at(-1)).toMatchObject({
    seq,
    type: null,
    character: 'mara',
    delta: -1,
    balance: 9,
  });
  expect(JSON.stringify(tables)).not.toContain('garlic');
});

import { showItem } from '@ledger/ledger';
import { LedgerTable } from '@test/ledger-table';
import { withSharedServer } from '@test/server';
import { rulebook } from '../../apps/api/src/rulebook.js';

const running = withSharedServer();
const corwin = { character: 'corwin' };

async function playedTable() {
  const table = await running.server.table({ rulesets: [] });
  const { gm, ana } = table;
  await gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 40, xp: 100 }); // 7, 8
  await gm.send('character.damage', { ...corwin, amount: 10, reason: 'a manticora' }); // 9
  await ana.send('character.grant-temporary-hit-points', { ...corwin, amount: 5 }); // 10
  await gm.send('character.damage', { ...corwin, formula: '2d6', rolled: { roll: [3, 4] } }); // 11, 12
  await ana.send('character.heal', { ...corwin, amount: 50 }); // 13
  await gm.send('ledger.undo'); // 14
  await ana.send('character.spend-xp', { ...corwin, amount: 30, reason: 'a Trump' }); // 15
  await gm.send('character.create', { name: 'Ogre', kind: 'npc', hitPoints: 90 }); // 16, 17
  await gm.send('character.damage', { character: 'ogre', amount: 9 }); // 18
  await gm.send('character.amend', { ...corwin, hitPoints: 25, xp: 75, reason: 'a curse' }); // 19
  return table;
}

let table;
beforeAll(async () => void (table = await playedTable()));

describe('at, as a position', () => {
  it.each([
    [8, 8, 40],
    [9, 9, 30],
    [11, 10, 30],
    [12, 12, 28],
    [13, 13, 40],
    [14, 14, 28],
    [999, 19, 25],
  ])('shows %i as it stood after entry %i, with %i hit points', async (at, seq, current) => {
    const { body, headers } = await table.eye.request('GET', `/characters/corwin?at=${at}`);
    expect([headers.get('ledger-seq'), body.hitPoints.current]).toEqual([String(seq), current]);
  });

  it('knows nothing of what came later', async () => {
    const { eye } = table;
    expect((await eye.request('GET', '/characters/corwin?at=7')).status).toBe(404);
    expect(await eye.all('/characters?at=0')).toEqual([]);
    expect((await eye.all('/entries?at=11')).at(-1).seq).toBe(10);
    const healing = (at) => eye.all(`/events?type=hit-points.healed&at=${at}`);
    expect([(await healing(13)).length, (await healing(14)).length]).toEqual([1, 0]);
  });

  it("goes by today's rights", async () => {
    const { gm, ana } = await playedTable();
    const ogreThen = async () => (await ana.get('/characters/ogre?at=17')).hitPoints;
    expect(await ogreThen()).toBeUndefined();
    const { seq } = await gm.send('character.open-sheet', { character: 'ogre' });
    expect(await ogreThen()).toEqual({ current: 90, max: 90, temporary: 0 });
    await gm.send('character.open-sheet', { character: 'ogre', open: false });
    expect(await ana.get(`/characters/ogre?at=${seq}`)).not.toHaveProperty('hitPoints');
  });
});

describe('at, as a time', () => {
  it('takes any zone, and refuses a time without one', async () => {
    const seqAt = async (at) => (await table.eye.get(`?at=${at}`)).head.seq;
    expect(await seqAt('2001-01-01T00:00:00Z')).toBe(0);
    expect(await seqAt('2999-01-01T00:00+02:00')).toBe(19);
    const { at } = await table.eye.get('/entries/19');
    const inTokyo = (ms) =>
      new Date(Date.parse(at) + 9 * 3600_000 + ms).toISOString().replace('Z', '%2B09:00');
    expect(await seqAt(inTokyo(0))).toBe(19);
    expect(await seqAt(inTokyo(-1))).toBeLessThan(19);
    expect((await table.eye.request('GET', '?at=2026-03-07T19:00')).status).toBe(400);
  });

  it('finds the last entry made by then, though the clock went backwards', async () => {
    const time = (clock: string) => new Date(`2026-03-07T${clock}Z`);
    let now = time('19:00');
    const timed = await LedgerTable.create({ now: () => now });
    await timed.send('gm', 'character.create', { name: 'Corwin', hitPoints: 40 });
    const stamps = [];
    for (const [clock, amount] of [
      ['19:10', 1],
      ['19:20', 2],
      ['18:00', 4],
      ['19:30', 8],
    ] as const) {
      now = time(clock);
      if (clock === '18:00') await timed.restart({ cleanly: false });
      stamps.push((await timed.send('gm', 'character.damage', { ...corwin, amount })).at.slice(11, 16));
    }
    expect(stamps).toEqual(['19:10', '19:20', '18:00', '19:30']);

    const characters = rulebook.views.get('characters');
    const hitPoints = [];
    for (const clock of ['19:00', '19:09:59.999', '19:10', '19:20', '19:29', '23:00'])
      hitPoints.push(
        (await showItem(await timed.read('gm', time(clock)), characters, 'corwin')).hitPoints.current,
      );
    // The entry that is dated 18:00 counts as made just after the one before it.
    expect(hitPoints).toEqual([40, 40, 39, 37, 33, 25]);
    expect((await timed.read('gm', time('18:30'))).position).toBe(0);
    await timed.close();
  });
});

describe('a diff', () => {
  const change = (id, path, before, after) => ({ view: 'characters', id, path, before, after });

  it('lists the fields that changed, in either direction', async () => {
    expect(await table.eye.get('/diff?from=9&to=15')).toEqual({
      from: 9,
      to: 15,
      changes: [change('corwin', 'hitPoints.current', 30, 28), change('corwin', 'xp', 100, 70)],
      next: null,
    });
    expect((await table.eye.get('/diff?from=10&to=9')).changes).toEqual([
      change('corwin', 'hitPoints.temporary', 5, 0),
    ]);
  });

  it('is empty across an entry and its undo', async () => {
    expect((await table.eye.get('/diff?from=12&to=14')).changes).toEqual([]);
  });

  it('holds only what the viewer sees', async () => {
    expect((await table.gm.get('/diff?from=17&to=18')).changes).toEqual([
      change('ogre', 'hitPoints.current', 90, 81),
    ]);
    expect((await table.ana.get('/diff?from=17&to=18')).changes).toEqual([]);
    const ogre = {
      id: 'ogre',
      name: 'Ogre',
      label: 'Ogre',
      kind: 'npc',
      player: null,
      conditions: [],
      open: false,
      retired: false,
    };
    expect((await table.ana.get('/diff?from=15&to=18')).changes).toEqual([change('ogre', '', null, ogre)]);
  });

  it('covers the campaign itself, and runs to the present by default', async () => {
    const { gm } = await running.server.table({ rulesets: [] });
    await gm.send('campaign.configure', { name: 'Amber' });
    expect(await gm.get('/diff?from=6')).toEqual({
      from: 6,
      to: 7,
      changes: [{ view: 'campaign', id: null, path: 'name', before: 'Test', after: 'Amber' }],
      next: null,
    });
  });

  it('comes in pages of about half a megabyte, which together list each change once', async () => {
    const { gm, ana } = await running.server.table({ rulesets: [] });
    const from = await gm.head();
    const names = Array.from({ length: 1500 }, (_, index) => `${'Guard '.repeat(12)}${index}`);
    for (let start = 0; start < names.length; start += 100)
      await Promise.all(
        names
          .slice(start, start + 100)
          .map((name, index) => gm.send('character.create', { id: `c${start + index}`, name })),
      );
    await gm.send('character.create', { name: 'Spy', kind: 'npc', hidden: true });
    const path = `/diff?from=${from}&to=${await gm.head()}`;
    const first = await ana.get(path);
    const second = await ana.get(`${path}&after=${first.next}`);
    expect(JSON.stringify(first).length).toBeLessThan(530_000);
    expect(second.next).toBeNull();
    expect([...first.changes, ...second.changes].map(({ after }) => after.name).sort()).toEqual(names.sort());

    // A cursor cannot be used to ask whether a hidden character exists.
    const [hidden, absent] = await Promise.all(
      ['spy', 'nobody'].map((id) => ana.request('GET', `${path}&after=characters:${id}`)),
    );
    expect([hidden.status, hidden.body.detail]).toEqual([400, absent.body.detail]);
  });
});

describe('a statement', () => {
  const statement = async (query, by = table.ana) =>
    (await by.all(`/characters/corwin/statement?${query}`)).map(({ seq, change, balance }) => [
      seq,
      change,
      balance,
    ]);

  it('lists each live change to hit points, with the balance after it', async () => {
    const lines = [[8, 40, 40], [9, -10, 30], [10, 0, 30], [12, -2, 28], [19, -3, 25]]; // prettier-ignore
    expect(await statement('of=hit-points')).toEqual(lines);
    expect(await statement('order=desc&limit=2')).toEqual(lines.toReversed());
    expect((await statement('at=13')).at(-1)).toEqual([13, 12, 40]);
  });

  it('gives each cause', async () => {
    const { items } = await table.eye.get('/characters/corwin/statement?after=8&limit=1');
    expect(items).toEqual([
      {
        seq: 9,
        entry: 9,
        at: expect.any(String),
        session: null,
        type: 'hit-points.lost',
        text: 'Corwin loses 10 hit points (a manticora)',
        command: 'character.damage',
        reason: 'a manticora',
        change: -10,
        balance: 30,
        max: 40,
        temporary: 0,
      },
    ]);
  });

  it('lists XP apart', async () => {
    expect(await statement('of=xp')).toEqual([[8, 100, 100], [15, -30, 70], [19, 5, 75]]); // prettier-ignore
  });

  it("is the GM's alone for an NPC", async () => {
    expect((await table.gm.all('/characters/ogre/statement')).map(({ balance }) => balance)).toEqual([
      90, 81,
    ]);
    expect((await table.ana.request('GET', '/characters/ogre/statement')).body.code).toBe('sheet-closed');
    expect((await table.gm.request('GET', '/characters/nobody/statement')).status).toBe(404);
  });
});

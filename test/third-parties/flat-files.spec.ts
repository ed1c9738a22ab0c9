import { csvOf, tablesOf } from '@test/flat-files';
import { withSharedServer } from '@test/server';

const held = withSharedServer();
const CAMPAIGN = '/v1/campaigns/{campaign}';

const cells = (rows, ...columns: string[]) => rows.map((row) => columns.map((name) => row[name]).join(' '));
const changesIn = async (caller, query = '') =>
  cells(
    (await csvOf(caller, `/events?${query}`)).filter(({ account }) => account),
    'type',
    'character',
    'account',
    'delta',
    'line',
  );

async function party(campaign: object = { rulesets: [] }) {
  const table = await held.server.table(campaign);
  const { gm } = table;
  await gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 40, xp: 700 });
  await gm.send('character.create', { name: 'Brand', player: 'ben' });
  await gm.send('character.set-resource', { character: 'corwin', resource: 'Gold', amount: 250 });
  return table;
}

describe('a list as CSV', () => {
  it('is offered by every list, and has a row for each item', async () => {
    const { gm, admin } = await party({ rulesets: ['trump', 'donnerjack', 'ethnis'] });
    const { paths, components } = await gm.get('/openapi.json');
    const lists = Object.keys(paths).filter((path) => {
      const schema = paths[path].get?.responses[200].content?.['application/json']?.schema;
      return (components.schemas[schema?.$ref?.split('/').at(-1)] ?? schema)?.properties?.items;
    });
    expect(lists.length).toBeGreaterThan(30);
    for (const list of lists.filter((path) => !path.endsWith('/events'))) {
      const path = list
        .replace(CAMPAIGN, '')
        .replace('members/{id}', 'members/ana')
        .replace('{id}', 'corwin');
      const caller = path === '/v1/backups' ? admin : gm;
      const items = path === '/v1/backups' ? (await admin.get(path)).items : await gm.all(path);
      expect([path, (await csvOf(caller, path)).length]).toEqual([path, items.length]);
    }
  });

  it("has flat columns, the same for each row, with the table's own names last", async () => {
    const { gm, eye } = await party();
    await gm.send('character.set-resource', {
      character: 'brand',
      resource: '=Café arrows',
      amount: 3,
      max: 20,
    });
    await gm.send('character.create', { name: 'Ghoul', kind: 'npc', hitPoints: 9 });
    await gm.send('character.set-resource', { character: 'ghoul', resource: 'Poison', amount: 1 });
    const rows = await csvOf(eye, '/characters');
    expect(cells(rows, 'id', 'hit_points_current', 'xp', 'retired', 'resources_gold_current')).toEqual([
      'corwin 40 700 false 250',
      'brand  0 false ',
      'ghoul   false ',
    ]);
    const columns = Object.keys(rows[0]);
    expect(columns.slice(-8)).toEqual(
      ['gold', 'cafe_arrows'].flatMap((key) =>
        ['name', 'current', 'max', 'refills'].map((field) => `resources_${key}_${field}`),
      ),
    );
    expect(rows[1]['resources_cafe_arrows_name']).toBe("'=Café arrows");
    expect(columns.join()).not.toMatch(/poison|trump/);
  });

  it('goes past the end of a page, and stops at `limit`', async () => {
    const { gm } = await held.server.table();
    const words = 'x'.repeat(900);
    for (let batch = 0; batch < 6; batch++)
      await Promise.all(Array.from({ length: 60 }, () => gm.send('note.add', { text: words })));
    expect((await gm.get('/entries?command=note.add&limit=1000')).next).not.toBeNull();
    expect(new Set(cells(await csvOf(gm, '/entries?command=note.add'), 'seq')).size).toBe(360);
    expect(await csvOf(gm, '/entries?command=note.add&order=desc&limit=350')).toHaveLength(350);
  });

  it('is offered by a diff, and is kept by no proxy', async () => {
    const { gm } = await party();
    const { seq } = await gm.send('character.damage', { character: 'corwin', amount: 5 });
    const path = `/diff?from=${seq - 1}`;
    expect(await csvOf(gm, path)).toEqual([
      { view: 'characters', id: 'corwin', path: 'hitPoints.current', before: '40', after: '35' },
    ]);
    for (const file of [`${path}&format=csv`, '/tables.sqlite'])
      expect((await gm.request('GET', file)).headers.get('cache-control')).toBe('no-store');
  });

  it('is refused as JSON would be, before any of the file', async () => {
    const { gm, eye } = await party();
    await gm.send('character.create', { name: 'Ghoul', kind: 'npc', hitPoints: 9 });
    for (const [path, code] of [
      ['/characters/ghoul/statement?format=csv', 'sheet-closed'],
      ['/events?session=9&format=csv', 'unknown-session'],
      ['/stats/dice?session=9&format=csv', 'unknown-session'],
      ['/trump/cards?format=csv', 'ruleset-not-played'],
      ['/items?format=xlsx', 'invalid-input'],
    ])
      expect([path, (await eye.request('GET', path)).body.code]).toEqual([path, code]);
  });

  it('has a row for each face of each roller’s dice', async () => {
    const { gm } = await party();
    await gm.send('dice.roll', {
      character: 'corwin',
      formula: '3d4+d1000',
      rolled: { roll: [1, 4, 4, 77] },
    });
    await gm.send('dice.roll', { formula: '2dF', rolled: { roll: [-1, -1] } });
    expect(cells(await csvOf(gm, '/stats/dice'), 'character', 'member', 'die', 'face', 'count')).toEqual([
      ' gm dF -1 2',
      ' gm dF 0 0',
      ' gm dF 1 0',
      'corwin  d4 1 1',
      'corwin  d4 2 0',
      'corwin  d4 3 0',
      'corwin  d4 4 2',
      'corwin  d1000 77 1',
    ]);
  });
});

describe("the events' deltas", () => {
  it('are signed, are what really changed, and have a line for each number', async () => {
    const { gm, eye } = await party();
    const gold = { character: 'corwin', resource: 'gold' };
    await gm.send('character.spend', { ...gold, amount: 200 });
    await gm.send('character.give', { ...gold, to: 'brand', amount: 30 });
    await gm.send('character.damage', { character: 'corwin', amount: 5 });
    await gm.send('character.heal', { character: 'corwin', amount: 99 });
    const corwins = [
      'character.numbered corwin hit-points 40 1',
      'character.numbered corwin xp 700 2',
      'resource.set corwin resource:gold 250 1',
      'resource.spent corwin resource:gold -200 1',
      'resource.given corwin resource:gold -30 1',
      'hit-points.lost corwin hit-points -5 1',
      'hit-points.healed corwin hit-points 5 1',
    ];
    expect(await changesIn(eye, 'character=corwin')).toEqual(corwins);
    expect(await changesIn(eye)).toEqual(
      corwins.toSpliced(5, 0, 'resource.received brand resource:gold 30 1'),
    );
    expect(await changesIn(eye, 'type=resource.*&order=desc&limit=2')).toEqual([
      'resource.received brand resource:gold 30 1',
      corwins[4],
    ]);
  });

  it('are there for an NPC only while its sheet is open, as its statement is', async () => {
    const { gm, eye } = await held.server.table();
    const { events } = await gm.send('character.create', {
      name: 'Ghoul',
      kind: 'npc',
      hidden: true,
      hitPoints: 9,
    });
    const character = events.find(({ data }) => data.character).data.character;
    await gm.send('character.damage', { character, amount: 2 });
    await gm.send('character.reveal', { character });
    await gm.send('character.damage', { character, amount: 1 });
    expect(await changesIn(eye)).toEqual([]);
    await gm.send('character.open-sheet', { character });
    expect((await changesIn(eye)).map((line) => line.replace(` ${character}`, ''))).toEqual([
      'character.numbered hit-points 9 1',
      'hit-points.lost hit-points -2 1',
      'hit-points.lost hit-points -1 1',
    ]);
  });
});

describe('the tables', () => {
  it("are the table's own and the played games', typed, with players' text as it was", async () => {
    const { gm, ana } = await party({ rulesets: ['ethnis'] });
    const label = `=1'); DROP TABLE rolls; --"`;
    const before = await gm.head();
    const { seq, at } = await gm.send('dice.roll', {
      character: 'corwin',
      formula: '2d6kh1+1',
      rolled: { roll: [2, 5] },
      label,
    });
    await gm.send('dice.roll', { formula: 'd6', visibility: 'private' });
    const tables = await tablesOf(ana);
    expect(Object.keys(tables).sort().join(' ')).toBe(
      'balances characters dice encounter ethnis_decks ethnis_obstacles ethnis_trials events handouts items members rolls sessions stash',
    );
    const roller = { session: null, character: 'corwin', member: null, speaker: null, source: 'table' };
    expect(tables['rolls']).toEqual([
      { id: 1, seq, entry: seq, at, ...roller, purpose: 'roll', label, formula: '2d6kh1+1', total: 6 },
    ]);
    expect(tables['dice']).toEqual([
      { roll: 1, ...roller, die: 'd6', sides: 6, face: 2, kept: 0 },
      { roll: 1, ...roller, die: 'd6', sides: 6, face: 5, kept: 1 },
    ]);
    expect(tables['characters'][0]).toMatchObject({
      xp: 700,
      retired: 0,
      conditions: '[]',
      resources_gold_current: 250,
    });
    expect(cells(tables['events'], 'seq', 'type', 'text', 'sent_by')).toEqual(
      cells(await ana.all('/events'), 'seq', 'type', 'text', 'by'),
    );
    expect((await tablesOf(gm))['rolls']).toHaveLength(2);
    expect((await tablesOf(gm, '?as=ana'))['rolls']).toHaveLength(1);
    expect((await tablesOf(gm, `?at=${before}`))['rolls']).toEqual([]);
  });
});

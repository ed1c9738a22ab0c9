import { Server, withSharedServer } from '@test/server';
import { parse } from 'csv-parse/sync';

const held = withSharedServer();
const ORIGIN = { origin: 'https://overlay.example' };

/** Real dice, so that every number below can be worked out by hand. */
const roll = (by, formula: string, faces: number[], rest = {}) =>
  by.send('dice.roll', { formula, rolled: { roll: faces }, ...rest });

let table;
beforeAll(async () => {
  const { gm } = (table = await held.server.table());
  await gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 30 });
  await gm.send('character.create', { name: 'Random', player: 'ben', hitPoints: 20 });
  await gm.send('session.start');
  await roll(gm, '2d20kh1', [4, 18], { character: 'corwin' });
  await gm.send('character.damage', { character: 'corwin', amount: 7 });
  await roll(gm, '1d20', [1], { character: 'corwin' });
  await gm.send('ledger.undo');
  await gm.send('session.end');
  await gm.send('session.start');
  await roll(gm, '2d6+1d20', [6, 6, 20], { character: 'random' });
  await gm.send('character.heal', { character: 'corwin', amount: 2 });
  await gm.send('character.damage', { character: 'random', amount: 3 });
  await roll(gm, '1d6', [3], { visibility: 'blind' });
  await roll(gm, '4dF', [-1, -1, 0, -1]);
});

describe('CORS', () => {
  it('lets any origin send a command with its headers', async () => {
    const { status, headers } = await held.server
      .caller()
      .request('OPTIONS', '/v1/campaigns/any/commands/dice.roll', undefined, {
        ...ORIGIN,
        'access-control-request-method': 'POST',
        'access-control-request-headers': 'authorization,content-type,idempotency-key',
      });
    expect(status).toBe(204);
    expect(Object.fromEntries(headers)).toMatchObject({
      'access-control-allow-origin': '*',
      'access-control-allow-methods': 'GET, POST, DELETE',
      'access-control-allow-headers': 'authorization,content-type,idempotency-key',
    });
    expect(headers.has('access-control-allow-credentials')).toBe(false);
  });

  it.each([
    ['GET', '', 200],
    ['GET', '/export', 200],
    ['HEAD', '/stream', 200],
    ['GET', '/characters?limit=0', 400],
    ['POST', '/commands/dice.roll', 403],
    ['GET', '/dragons', 404],
  ])('lets a page read the answer to %s %s, a %d', async (method, path, expected) => {
    const { status, headers } = await table.eye.request(method, path, undefined, ORIGIN);
    expect([status, headers.get('access-control-allow-origin')]).toEqual([expected, '*']);
    expect(headers.get('access-control-expose-headers')).toMatch(/ETag, Ledger-Seq, Retry-After/);
  });

  it('can be held to some origins', async () => {
    const server = await Server.start({
      inProcess: true,
      args: ['--cors', 'https://a.example/, https://overlay.example'],
    });
    const allowed = async (origin) =>
      (await server.caller().request('GET', '/health', undefined, { origin })).headers.get(
        'access-control-allow-origin',
      );
    const answers = await Promise.all(['https://a.example', ORIGIN.origin, 'https://b.example'].map(allowed));
    await server.stop();
    expect(answers).toEqual(['https://a.example', ORIGIN.origin, null]);
  });
});

describe('an ETag', () => {
  const tagOf = async (caller, path) => (await caller.request('GET', path)).headers.get('etag');

  it.each([
    '',
    '/characters',
    '/characters/corwin',
    '/entries',
    '/events',
    '/stats/dice',
    '/sessions/1/recap',
    '/verification',
  ])('spares the body of "%s", however the tag is sent', async (path) => {
    const etag = await tagOf(table.ana, path);
    const asking = (tags) => table.ana.request('GET', path, undefined, { 'if-none-match': tags });
    for (const tags of [etag, `W/${etag}`, `"other", ${etag}`, '*']) {
      const { status, text, headers } = await asking(tags);
      expect([status, text, headers.get('etag')]).toEqual([304, '', etag]);
      expect(headers.get('ledger-seq')).toBe(String(await table.ana.head()));
    }
    expect((await asking('"other"')).status).toBe(200);
  });

  it('changes with what the viewer gets, and with nothing that they cannot see', async () => {
    const { gm, ana } = await held.server.table();
    await gm.send('character.create', { name: 'Ghoul', kind: 'npc', xp: 5 });
    const tags = () => Promise.all([gm, ana].map((caller) => tagOf(caller, '/characters')));
    const before = await tags();
    await gm.send('character.award-xp', { character: 'ghoul', amount: 10 });
    const after = await tags();
    expect(after[0]).not.toBe(before[0]);
    expect(after[1]).toBe(before[1]);
  });

  it('does not stand in for a key', async () => {
    const stranger = held.server.caller(`${table.id}.00`);
    expect((await stranger.request('GET', '', undefined, { 'if-none-match': '*' })).status).toBe(401);
  });
});

describe('filters on /events', () => {
  const typesOf = async (query, caller = table.gm) =>
    (await caller.all(`/events?${query}`)).map(({ type }) => type);

  it.each([
    ['type=hit-points.lost', ['hit-points.lost', 'hit-points.lost']],
    ['type=Hit-Points.*', ['hit-points.lost', 'hit-points.healed', 'hit-points.lost']],
    ['type=hit-points.*,hit-points.lost', ['hit-points.lost', 'hit-points.healed', 'hit-points.lost']],
    ['type=session.ended,+hit-points.healed', ['session.ended', 'hit-points.healed']],
    ['type=session.ended&type=hit-points.healed', ['session.ended', 'hit-points.healed']],
    ['character=Random', ['character.created', 'character.numbered', 'dice.rolled', 'hit-points.lost']],
    ['character=corwin&session=1', ['dice.rolled', 'hit-points.lost']],
    ['character=corwin&type=hit-points.*&order=desc', ['hit-points.healed', 'hit-points.lost']],
    ['character=nobody', []],
  ])('%s', async (query, types) => expect(await typesOf(query)).toEqual(types));

  it('leave out what is undone, and what the viewer may not see', async () => {
    const totals = async (caller) =>
      (await caller.all('/events?type=dice.rolled')).map(({ data }) => data.total);
    expect(await totals(table.gm)).toEqual([18, 32, 3, -3]);
    expect(await totals(table.eye)).toEqual([18, 32, -3]);
  });

  it.each([
    ['type=dice.roled', 'type'],
    ['limit=1001', 'limit'],
    ['after=-1', 'after'],
    ['format=xml', 'format'],
    ['charcter=corwin', 'charcter'],
  ])('name the fault in %s', async (query, field) => {
    const { status, body } = await table.gm.request('GET', `/events?${query}`);
    expect([status, body.errors[0].field]).toEqual([400, field]);
  });
});

describe('paging', () => {
  it.each([
    '/entries?order=asc',
    '/entries?order=desc',
    '/entries?session=2&order=desc',
    '/events?order=asc',
    '/events?type=dice.rolled&order=desc',
    '/events?character=corwin',
    '/characters?only=current',
    '/characters/corwin/statement?order=desc',
    '/sessions?order=desc',
    '/members?at=5',
    '/commands?at=5',
  ])('gives the same %s in pages of any size', async (path) => {
    const whole = await table.ana.get(`${path}&limit=1000`);
    expect(whole.next).toBeNull();
    expect(whole.items.length).toBeGreaterThan(1);
    for (const limit of [1, 2, 5]) expect(await table.ana.all(`${path}&limit=${limit}`)).toEqual(whole.items);
  });

  it('has no next page where only hidden events follow', async () => {
    const { gm, eye } = await held.server.table();
    await gm.send('note.add', { text: 'Open' });
    await gm.send('note.add', { text: 'Hidden', visibility: 'private' });
    expect((await eye.get('/events?type=note.added&limit=1')).next).toBeNull();
    expect((await gm.get('/events?type=note.added&limit=1')).next).not.toBeNull();
  });
});

describe('/stats/dice', () => {
  const fudge = { sides: 'F', count: 4, average: -0.75, expected: 0, faces: { '-1': 3, 0: 1 }, pValue: null };
  const sixes = { sides: 6, count: 2, average: 6, expected: 3.5, faces: { 6: 2 }, pValue: null };
  const twenties = (count, average, faces) => ({
    sides: 20,
    count,
    average,
    expected: 10.5,
    faces,
    pValue: null,
  });

  it('counts dropped dice, but not undone or hidden rolls', async () => {
    expect(await table.eye.get('/stats/dice')).toEqual({
      rolls: 3,
      dice: [fudge, sixes, twenties(3, 14, { 4: 1, 18: 1, 20: 1 })],
      characters: [
        { character: 'corwin', rolls: 1, dice: [twenties(2, 11, { 4: 1, 18: 1 })] },
        { character: 'random', rolls: 1, dice: [sixes, twenties(1, 20, { 20: 1 })] },
      ],
      members: [{ member: 'gm', rolls: 1, dice: [fudge] }],
    });
    expect((await table.gm.get('/stats/dice')).dice[1]).toMatchObject({
      count: 3,
      average: 5,
      faces: { 3: 1, 6: 2 },
    });
  });

  it.each([
    ['session=1', 1],
    ['session=2', 3],
    ['character=random', 1],
    ['source=table', 4],
    ['source=server', 0],
    ['at=1', 0],
  ])('with %s counts %d', async (query, rolls) => {
    expect((await table.gm.get(`/stats/dice?${query}`)).rolls).toBe(rolls);
  });
});

describe('CSV', () => {
  const rowsOf = async (caller, query) =>
    parse(await caller.get(`/events?format=csv&${query}`), { columns: true, bom: true });

  it('holds what the JSON does, as a file that Excel reads as UTF-8', async () => {
    const events = await table.eye.all('/events');
    const rows = (await rowsOf(table.eye, '')).filter(({ line }) => line === '1');
    expect(rows.map(({ seq, type, text, data }) => [Number(seq), type, text, JSON.parse(data)])).toEqual(
      events.map(({ seq, type, text, data }) => [seq, type, text, data]),
    );
    const response = await fetch(table.eye.urlOf(`/events?format=csv&access_token=${table.eye.key}`));
    expect(response.headers.get('content-disposition')).toBe(`attachment; filename="${table.id}-events.csv"`);
    expect(
      Buffer.from(await response.arrayBuffer())
        .toString()
        .split('\r\n')[0],
    ).toBe('\uFEFFseq,entry,at,session,type,character,amount,total,text,data,account,delta,line');
  });

  it('takes the filters, and keeps numbers as numbers', async () => {
    const rows = await rowsOf(table.eye, 'type=dice.rolled,hit-points.lost&session=2&limit=3');
    expect(rows.map(({ character, amount, total }) => [character, amount, total])).toEqual([
      ['random', '', '32'],
      ['random', '3', ''],
      ['', '', '-3'],
    ]);
  });

  it('is not cut at the size of a page', async () => {
    const { gm } = await held.server.table();
    await Promise.all(Array.from({ length: 150 }, () => gm.send('dice.roll', { formula: 'd6' })));
    expect(await rowsOf(gm, 'type=dice.rolled')).toHaveLength(150);
  });

  it('keeps text as text, whatever it starts with or holds', async () => {
    const { gm } = await held.server.table();
    for (const [index, name] of ['=1+1', '+1', '-1', '@SUM(A1)', 'Zoë, "the" Bold'].entries()) {
      await gm.send('character.create', { id: `c${index}`, name });
      await roll(gm, 'd6', [2], { character: `c${index}` });
    }
    await gm.send('note.add', { text: 'One\n=2+2' });
    expect(
      (await rowsOf(gm, 'type=dice.rolled,note.added')).map(({ text }) => text.split(' rolls')[0]),
    ).toEqual(["'=1+1", "'+1", "'-1", "'@SUM(A1)", 'Zoë, "the" Bold', "GM notes: One\n'=2+2"]);
  });
});

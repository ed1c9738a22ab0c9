import { withServer } from '@test/server';
import { Caller } from '@test/table';
import { until } from '../faults/writers.js';

async function statuses(count: number, caller: Caller, path = '', headers = {}) {
  const seen = [];
  while (seen.length < count) seen.push((await caller.request('GET', path, undefined, headers)).status);
  return seen;
}

async function linkOf(caller: Caller, member: string) {
  const { key } = await caller.ok('POST', `/members/${member}/keys`, {
    name: 'Sheet',
    commands: [],
    reads: 'all',
  });
  return new Caller(caller.server, key);
}

const from = (address: string) => ({ 'x-forwarded-for': address });

describe('with low limits', () => {
  const held = withServer({
    args: ['--sign-in-limit', '3', '--max-streams', '2'],
    env: { LEDGER_RATE_LIMIT: '20' },
  });

  it('refuses the 21st request of a minute, for that key alone, and appends nothing', async () => {
    const { ana, ben } = await held.server.table();
    const head = await ben.head();
    expect(await statuses(20, ana)).toEqual(Array(20).fill(200));
    const { body, headers } = await ana.request('POST', '/commands/dice.roll', { formula: '1d6' });
    expect(body).toMatchObject({ status: 429, code: 'rate-limited' });
    expect(body.retryAfter).toBeGreaterThan(0);
    expect(body.retryAfter).toBeLessThanOrEqual(60);
    expect(headers.get('retry-after')).toBe(String(body.retryAfter));
    expect(await ben.head()).toBe(head);
    expect(await ana.get('/health')).toEqual({ status: 'ok' });
  });

  it("counts a member's links apart from the keys that they play with", async () => {
    const { ana } = await held.server.table();
    const link = await linkOf(ana, 'ana');
    expect((await statuses(21, link)).slice(-2)).toEqual([200, 429]);
    expect(await statuses(1, await linkOf(ana, 'ana'))).toEqual([429]);
    await ana.send('dice.roll', { formula: 'd6' });
  });

  it("gives a fork's key no fresh limit", async () => {
    const { gm } = await held.server.table();
    const fork = held.server.caller((await gm.ok('POST', '/forks', {})).key);
    // Four members and the fork have taken 5 of the 20.
    expect(await statuses(16, fork)).toEqual([...Array(15).fill(200), 429]);
  });

  it('counts requests that are refused', async () => {
    const { ana } = await held.server.table();
    expect(await statuses(21, ana, '/metrics')).toEqual([...Array(20).fill(403), 429]);
  });

  it('limits failed sign-ins by address, whatever a header claims, and still lets real keys in', async () => {
    const { id, ana, admin } = await held.server.table();
    const stranger = held.server.caller(`${id}.guess`);
    expect(await statuses(4, stranger)).toEqual([401, 401, 401, 429]);
    const { body } = await held.server
      .caller('guess')
      .request('GET', '/v1/campaigns', undefined, from('192.0.2.1'));
    expect(body.code).toBe('too-many-failed-sign-ins');
    expect([...(await statuses(1, ana)), ...(await statuses(1, admin))]).toEqual([200, 200]);
  });

  it("caps a key's streams, and frees a place when one closes or is refused", async () => {
    const { ana, ben } = await held.server.table();
    const open = (caller) =>
      fetch(caller.urlOf('/stream'), { headers: { authorization: `Bearer ${caller.key}` } });
    expect(await statuses(3, ana, '/stream?after=999')).toEqual([400, 400, 400]);
    const streams = [await open(ana), await open(ana), await open(ben)];
    expect(streams.map(({ status }) => status)).toEqual([200, 200, 200]);
    expect(await (await open(ana)).json()).toMatchObject({ status: 429, code: 'too-many-streams' });

    await streams.shift().body.cancel();
    await until(async () => streams.push(await open(ana)) && streams.at(-1).ok, 'the place is free');
    for (const stream of streams) await stream.body.cancel();
  });
});

describe('with low limits on costly requests and forks', () => {
  const held = withServer({ args: ['--costly-limit', '8', '--fork-limit', '3'] });
  const COSTLY = [
    '/verification',
    '/export',
    '/sessions/1/recap',
    '/stats/dice',
    '/diff?from=1',
    '/events?format=csv',
  ];
  const forkOf = async (gm, headers = {}) =>
    held.server.caller((await gm.ok('POST', '/forks', {}, headers)).key);

  it("counts a table's costly requests together, apart from its GM's, its lists and other campaigns'", async () => {
    const [{ gm, ana, eye, admin }, other] = [await held.server.table(), await held.server.table()];
    await gm.send('session.start');
    for (const path of COSTLY) await eye.get(path);
    expect(await statuses(3, ana, '/verification')).toEqual([200, 200, 429]);
    for (const path of COSTLY)
      expect((await eye.request('GET', path)).body).toMatchObject({
        status: 429,
        code: 'too-many-costly-requests',
      });
    for (const caller of [gm, admin, other.eye]) await caller.get('/verification');
    await eye.get('/entries');
  });

  it("lets no link of the GM's use up the GM's costly requests", async () => {
    const { gm } = await held.server.table();
    expect((await statuses(9, await linkOf(gm, 'gm'), '/characters?format=csv')).slice(-2)).toEqual([
      200, 429,
    ]);
    await gm.get('/export');
  });

  it('counts an undo or a redo only if it reaches far back', async () => {
    const { gm } = await held.server.table();
    const old = await gm.send('note.add', { text: 'Long ago' });
    for (let batch = 0; batch < 21; batch++)
      await Promise.all(Array.from({ length: 50 }, () => gm.send('note.add', { text: 'Since' })));
    await statuses(7, gm, '/stats/dice');
    await gm.send('ledger.undo', { entry: old.seq });
    expect((await gm.refused('ledger.redo')).code).toBe('too-many-costly-requests');
    await gm.send('ledger.undo', { entry: old.seq + 1050 });
    await gm.send('ledger.redo');
  });

  it("counts a fork's forks and costly requests with its origin's, and a repeated request once", async () => {
    const { gm } = await held.server.table();
    const fork = await forkOf(gm, { 'idempotency-key': 'first' });
    const forkOfFork = await forkOf(await forkOf(fork));
    const { body } = await forkOfFork.request('POST', '/forks', {});
    expect(body).toMatchObject({ status: 429, code: 'too-many-forks' });
    expect(body.retryAfter).toBeGreaterThan(23 * 3600);
    expect((await forkOf(gm, { 'idempotency-key': 'first' })).key).toBe(fork.key);
    expect(await statuses(4, forkOfFork, '/verification')).toEqual([200, 200, 200, 429]);

    const file = await held.server.admin.in(fork.campaign).get('/export');
    await forkOf(held.server.caller((await held.server.admin.ok('POST', '/v1/imports', file)).key));
  });

  it('counts the bytes that a fork copies', async () => {
    const { gm } = await held.server.table();
    // 60 KB each.
    await Promise.all(Array.from({ length: 52 }, () => gm.send('note.add', { text: '語'.repeat(20_000) })));
    await forkOf(gm);
    expect((await gm.request('POST', '/forks', {})).body.code).toBe('too-many-forks');
  });
});

describe('behind a trusted proxy', () => {
  const held = withServer({ args: ['--sign-in-limit', '1', '--trust-proxy', '10.0.0.0/8, 127.0.0.1'] });

  it('counts failed sign-ins by the address that the proxy saw', async () => {
    const stranger = held.server.caller('no.key');
    expect(await statuses(2, stranger, '', from('192.0.2.1'))).toEqual([401, 429]);
    expect(await statuses(1, stranger, '', from('192.0.2.2'))).toEqual([401]);
    // The first address is the client's own claim.
    expect(await statuses(1, stranger, '', from('192.0.2.3, 192.0.2.1'))).toEqual([429]);
  });
});

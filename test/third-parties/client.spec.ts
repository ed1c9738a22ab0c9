import { once } from 'node:events';
import { createServer } from 'node:http';
import { inspect } from 'node:util';
import { LedgerClient, LedgerProblem, LedgerUnreachable } from '@ledger/client';
import { Caller } from '@test/table';
import { startRelay } from '../store/relay.js';
import { ADMIN_KEY, withServer } from '@test/server';
import { sweep } from '@test/sweeps';
import { until } from './until.js';

const held = withServer({ inProcess: false });
let relay, table;

beforeEach(async () => {
  table = await held.server.table();
  relay = await startRelay(Number(new URL(held.server.url).port));
});
afterEach(() => relay.stop());

/** A client whose requests go through the relay, where the network can be made to fail. */
const clientOf = (key: string, options = {}) =>
  new LedgerClient({ url: relay.reroute(held.server.url), key, ...options });
const as = (member: string, options = {}) => clientOf(table[member].key, options).campaign();
const failureOf = (call: Promise<unknown>) =>
  call.then(
    () => Promise.reject(new Error('It succeeded.')),
    (error) => error,
  );
const notes = async () => (await table.gm.all('/events?type=note.added')).map(({ data }) => data.text);

/** Reads a stream in the background. */
function reading(open: (options: object) => AsyncIterable<unknown>) {
  const stopper = new AbortController();
  const read = { entries: [], states: [], stop: () => stopper.abort(), ended: undefined };
  read.ended = (async () => {
    for await (const entry of open({ signal: stopper.signal, onState: (state) => read.states.push(state) }))
      read.entries.push(entry);
  })().catch((error) => error);
  return read;
}

describe('the client', () => {
  it('runs a campaign from its founding to its export and import', async () => {
    const admin = clientOf(ADMIN_KEY);
    const founded = await admin.createCampaign({ id: 'amber', name: 'Amber' });
    const gm = clientOf(founded.key).campaign();
    const invited = await gm.addMember({ name: 'Ana', role: 'player' });
    const ana = clientOf((await gm.replaceKey(invited.id)).key).campaign();
    await gm.send('session.start', { title: 'Nine Princes' });
    await gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 30 });
    const hit = await gm.send('character.damage', { character: 'corwin', amount: 7 });

    expect(await ana.snapshot('/characters/corwin')).toMatchObject({
      seq: hit.seq,
      view: { hitPoints: { current: 23 } },
    });
    expect((await ana.get('/characters/corwin', { at: hit.seq - 1 })).hitPoints.current).toBe(30);
    expect((await ana.get('/')).you).toEqual({ id: 'ana', name: 'Ana', role: 'player' });
    expect(await ana.recap(1)).toContain('Nine Princes');
    expect(
      (await (await ana.csv({ type: ['hit-points.lost', 'xp.*'] })).text()).trim().split('\r\n'),
    ).toHaveLength(2);

    const fork = clientOf((await gm.fork({ id: 'shadow', at: hit.seq - 1 })).key).campaign();
    expect([fork.id, (await fork.get('/characters/corwin')).hitPoints.current]).toEqual(['shadow', 30]);

    const exported = await admin.campaign('amber').export();
    const copy = clientOf((await admin.importCampaign(exported.body, { id: 'copy' })).key).campaign();
    expect((await copy.get('/characters/corwin')).hitPoints.current).toBe(23);
    expect((await admin.listCampaigns()).map(({ id }) => id)).toEqual(
      expect.arrayContaining(['amber', 'shadow', 'copy']),
    );

    await gm.revokeMember('ana');
    expect(await failureOf(ana.get('/'))).toMatchObject({ status: 401 });
  });

  it('pages through a list as it was at the first page', async () => {
    const gm = as('gm');
    for (const text of ['a', 'b', 'c']) await gm.send('note.add', { text });
    const seen = [];
    for await (const event of gm.items('/events', { type: ['note.added'], limit: 1 })) {
      seen.push(event.data.text);
      await gm.send('note.add', { text: 'later' });
    }
    expect(seen).toEqual(['a', 'b', 'c']);
    expect(await gm.all('/commands', { limit: 50 })).toEqual(await table.gm.all('/commands'));
  });

  it("throws the server's problem", async () => {
    const error = await failureOf(as('gm').send('dice.roll', { formula: 'd6' }, { expect: 1 }));
    expect(error).toBeInstanceOf(LedgerProblem);
    expect(error).toMatchObject({
      status: 409,
      code: 'stale',
      mayHaveLanded: false,
      problem: { head: await table.gm.head() },
    });
    expect(error.message).toBe(error.problem.detail);
  });

  it('takes an address and a key as they are pasted, and names what is wrong with bad ones', async () => {
    const { key } = table.gm;
    const pasted = new LedgerClient({ url: ` ${held.server.url}/#key=${key} `, key: `${key}\n` });
    expect((await pasted.campaign().get('/')).id).toBe(table.id);
    expect(inspect(pasted, { depth: 9 })).not.toContain(key);
    expect(() => new LedgerClient({ url: 'localhost:3000', key })).toThrow(/must start with http/);
    expect(() => clientOf(undefined)).toThrow(/empty or has a stray character/);
    expect(() => clientOf(ADMIN_KEY).campaign()).toThrow(/name the campaign/);
    await expect(pasted.campaign().get('/characters/')).rejects.toThrow(/lacks an id/);
    expect(await failureOf(pasted.campaign().get('/characters/a?at=1'))).toMatchObject({
      code: 'unknown-character',
    });
  });
});

describe('when an answer is lost', () => {
  it('a command is sent again and applied once', async () => {
    relay.cutAtReplyTo('note.add');
    const entry = await as('gm').send('note.add', { text: 'Once' });
    expect([entry.events[0].data.text, await notes()]).toEqual(['Once', ['Once']]);
  });

  it('a command out of retries gives the key that settles it', async () => {
    relay.cutAtReplyTo('note.add');
    const error = await failureOf(as('gm', { retries: 0 }).send('note.add', { text: 'Once' }));
    expect(error).toBeInstanceOf(LedgerUnreachable);
    expect(error.mayHaveLanded).toBe(true);
    await as('gm').send('note.add', { text: 'Once' }, { idempotencyKey: error.idempotencyKey });
    expect(await notes()).toEqual(['Once']);
  });

  it('a view is asked for again', async () => {
    relay.cutAtReplyTo('/characters');
    expect(await as('eye').get('/characters')).toEqual({ items: [], next: null });
  });

  it('a new member is added once, and their key still arrives', async () => {
    relay.cutAtReplyTo('/members');
    const { key } = await as('gm').addMember({ name: 'Dee', role: 'player' });
    expect((await new Caller(table.gm.server, key).get('')).you.name).toBe('Dee');
    expect((await table.gm.all('/members')).filter(({ name }) => name === 'Dee')).toHaveLength(1);
  });

  sweep('a silent server is given up on, and so is a call whose signal aborts', async () => {
    relay.fallSilent();
    const error = await failureOf(as('eye', { timeoutMs: 50, retries: 1 }).get('/'));
    expect(error).toMatchObject({ name: 'LedgerUnreachable', mayHaveLanded: false });
    const aborted = await failureOf(as('eye').get('/', {}, { signal: AbortSignal.timeout(20) }));
    expect(aborted.name).toBe('TimeoutError');
  });
});

describe('against a stand-in server that answers as scripted', () => {
  const problem = (status, code, retryAfter = undefined) => [
    status,
    'application/problem+json',
    { status, code, retryAfter },
  ];
  const [busy, away, unsure] = [
    problem(429, 'rate-limited', 0),
    problem(503, 'store-unavailable', 0),
    problem(503, 'outcome-unknown', 0),
  ];
  const done = [201, 'application/json', { hash: '00', key: 'fork.00' }];
  const proxy = [502, 'text/html', 'Bad Gateway'];
  const send = (campaign) => campaign.send('session.start');
  const fork = (campaign) => campaign.fork();

  it.each([
    ['a command outlasts passing failures', send, [unsure, proxy, busy, done], {}],
    [
      'retries are bounded',
      send,
      [away, away, away, away],
      { code: 'store-unavailable', mayHaveLanded: false },
    ],
    ['doubt outlives a later refusal', send, [unsure, problem(401, 'unknown-key')], { mayHaveLanded: true }],
    ['a verdict settles doubt', send, [unsure, problem(409, 'stale')], { mayHaveLanded: false }],
    ['a long wait is left to the caller', send, [problem(429, 'rate-limited', 59)], { status: 429 }],
    ['damage is not waited out', send, [problem(503, 'campaign-damaged')], { code: 'campaign-damaged' }],
    ['a fork is repeated while nothing can have landed', fork, [busy, away, done], {}],
    ['a fork is repeated in doubt, under one key', fork, [unsure, done], {}],
    [
      'a removal is not repeated in doubt',
      (campaign) => campaign.revokeMember('dee'),
      [unsure],
      { mayHaveLanded: true },
    ],
    ['a web page is not taken for an entry', send, [[200, 'text/html', 'Hello'], done], {}],
    [
      'a body that is too large for a proxy is not sent again',
      send,
      [[413, 'text/html', 'Too large']],
      { code: 'not-a-ledger', mayHaveLanded: false },
    ],
  ])('%s', async (_, call, script, outcome) => {
    const keys = [];
    const standIn = createServer((request, response) => {
      const [status, type, body] = script[keys.push(request.headers['idempotency-key']) - 1] ?? done;
      response.writeHead(status, { 'content-type': type, connection: 'close' }).end(JSON.stringify(body));
    }).listen(0, '127.0.0.1');
    await once(standIn, 'listening');
    const client = new LedgerClient({ url: `http://127.0.0.1:${standIn.address().port}`, key: 'amber.00' });
    const got = await call(client.campaign()).catch((error) => error);
    standIn.close();
    expect(got).toMatchObject(outcome);
    expect(got instanceof Error).toBe(script.at(-1) !== done);
    expect([keys.length, new Set(keys).size]).toEqual([script.length, 1]);
  });
});

describe("the client's stream", () => {
  it('resumes with no gap, even if cut before its first entry', async () => {
    const read = reading((options) => as('eye').stream(options));
    await until(() => read.states.includes('open'));
    const sent = [];
    for (const text of ['a', 'b']) {
      relay.cutAll();
      sent.push(await table.gm.send('note.add', { text }));
      await until(() => read.entries.length === sent.length);
    }
    read.stop();
    expect(await read.ended).toBeUndefined();
    expect(read.entries).toEqual(sent);
    expect(read.states).toEqual([
      'connecting',
      'open',
      'reconnecting',
      'open',
      'reconnecting',
      'open',
      'closed',
    ]);
  });

  sweep('replaces a connection that has gone silent', async () => {
    const read = reading((options) => as('eye').stream({ ...options, silenceMs: 500 }));
    await until(() => read.states.includes('open'));
    relay.fallSilent();
    relay.recover();
    const entry = await table.gm.send('note.add', { text: 'Hello?' });
    await until(() => read.entries.length);
    read.stop();
    expect(read.entries).toEqual([entry]);
  });

  sweep('outlasts a kill of the server', async () => {
    const read = reading((options) => as('eye').stream({ ...options, after: 0 }));
    await until(() => read.entries.length);
    await held.server.restart({ signal: 'SIGKILL' });
    const { seq } = await as('gm').send('note.add', { text: 'Back' });
    await until(() => read.entries.at(-1).seq === seq);
    read.stop();
    expect(read.entries).toEqual(await table.eye.all('/entries'));
  });

  it('throws once the key is revoked', async () => {
    const read = reading((options) => as('eye').stream(options));
    await until(() => read.states.includes('open'));
    await table.gm.ok('DELETE', '/members/eye');
    expect(await read.ended).toMatchObject({ name: 'LedgerProblem', status: 401 });
    expect([read.entries, read.states.at(-1)]).toEqual([[], 'closed']);
  });

  it('lets go of its connection when the loop is left', async () => {
    const signals = [];
    const spying = (url, init) => (signals.push(init.signal), fetch(url, init));
    for await (const entry of as('eye', { fetch: spying }).stream({ after: 0 })) if (entry.seq > 0) break;
    expect(signals.map(({ aborted }) => aborted)).toEqual([true]);
  });

  it('replays a session to its end, and from a pause', async () => {
    const sent = [];
    for (const command of ['session.start', 'session.end']) sent.push(await table.gm.send(command));
    for (const [after, expected] of [
      [undefined, sent],
      [sent[0].seq, [sent[1]]],
      [sent[1].seq, []],
    ]) {
      const read = reading((options) => as('gm').replay(1, { ...options, after, speed: 100 }));
      expect([await read.ended, read.entries]).toEqual([undefined, expected]);
    }
    await as('gm').send('ledger.star', { entry: sent[1].seq });
    const starred = reading((options) => as('gm').replay(1, { ...options, only: 'starred' }));
    expect([await starred.ended, starred.entries]).toEqual([undefined, [{ ...sent[1], starred: true }]]);
  });
});

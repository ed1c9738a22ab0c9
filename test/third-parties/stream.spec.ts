import { once } from 'node:events';
import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { startRelay } from '../store/relay.js';
import { Server, withServer } from '@test/server';
import { describeSweep, sweep } from '@test/sweeps';
import { EventSource } from 'eventsource';
import { until } from './until.js';

const held = withServer();
const sources = [];
afterEach(() => sources.splice(0).forEach((source) => source.close()));

/** A real EventSource. An observer's key travels in the URL, as it must from a browser, and any other in a header. */
function listen(caller, path: string, { inUrl = false, reroute = (url) => url } = {}) {
  const url = new URL(reroute(caller.urlOf(path)));
  if (inUrl) url.searchParams.set('access_token', caller.key);
  const authorization = inUrl ? {} : { authorization: `Bearer ${caller.key}` };
  const source = new EventSource(url, {
    fetch: (to, init) => fetch(to, { ...init, headers: { ...init.headers, ...authorization } }),
  });
  sources.push(source);
  const heard = { source, entries: [], ids: [], opened: 0, refusal: undefined };
  source.onopen = () => heard.opened++;
  source.onerror = ({ code }) => (heard.refusal = code);
  source.onmessage = ({ data, lastEventId }) => {
    heard.entries.push(JSON.parse(data));
    heard.ids.push(lastEventId);
  };
  return Object.assign(heard, { reached: (seq) => until(() => heard.entries.at(-1)?.seq >= seq) });
}

/** A stream's response with nobody reading it yet. */
async function unread(caller, path: string, headers = {}) {
  const request = get(caller.urlOf(path), {
    agent: false,
    headers: { authorization: `Bearer ${caller.key}`, ...headers },
  });
  const [response] = await once(request, 'response');
  return response.setEncoding('utf8').on('error', () => undefined);
}

const rolls = (caller, count: number, formula = 'd20') =>
  Promise.all(Array.from({ length: count }, () => caller.send('dice.roll', { formula })));

/** About 18 MB as a stream, which is more than loopback's buffers hold. */
async function writeLongNotes(gm) {
  for (let batch = 0; batch < 15; batch++)
    await Promise.all(Array.from({ length: 20 }, () => gm.send('note.add', { text: 'x'.repeat(20_000) })));
}

const idsIn = (text: string) => [...text.matchAll(/^id: (\d+)\ndata: .*\n\n/gm)].map(([, id]) => Number(id));

describe('/stream', () => {
  it('starts at the head, and sends one entry a message with its seq as the id', async () => {
    const { gm, eye } = await held.server.table();
    const heard = listen(eye, '/stream', { inUrl: true });
    await until(() => heard.opened);
    const entry = await gm.send('note.add', { text: 'Two lines\n\ndata: {"seq": 1}\nid: 1' });
    await heard.reached(entry.seq);
    expect(heard.entries).toEqual([entry]);
    expect(heard.ids).toEqual([String(entry.seq)]);
  });

  it('is gapless and ordered from every cursor, the middle of an entry too', async () => {
    const { gm } = await held.server.table();
    await gm.send('character.create', { name: 'Corwin', hitPoints: 90 });
    for (let hit = 0; hit < 3; hit++)
      await gm.send('character.damage', { character: 'corwin', formula: '1d4' });
    const all = await gm.all('/entries');
    expect(all.at(-1).events).toHaveLength(2);
    for (let after = 0; after < all.at(-1).seq; after++)
      expect(await gm.streamed(`/stream?after=${after}`, all.at(-1).seq)).toEqual(
        all.filter(({ seq }) => seq > after),
      );
  });

  it('loses nothing between the past and the present while play goes on', async () => {
    const { gm, ana, eye } = await held.server.table();
    await rolls(gm, 300);
    const readers = [];
    for (let round = 0; round < 4; round++) {
      readers.push(listen(eye, '/stream?after=0', { inUrl: true }));
      await rolls(ana, 25);
    }
    const all = await eye.all('/entries');
    for (const heard of readers) {
      await heard.reached(all.at(-1).seq);
      expect(heard.entries).toEqual(all);
    }
  });

  it('shows each viewer what /entries shows them', async () => {
    const { gm, ana, ben, eye } = await held.server.table();
    const after = await gm.head();
    const readers = [gm, ana, ben, eye].map((caller) => ({
      caller,
      heard: listen(caller, `/stream?after=${after}`),
    }));
    await ana.send('note.add', { text: 'I pocket the Jewel', visibility: 'private' });
    const { seq } = await ben.send('dice.roll', { formula: 'd20', visibility: 'blind' });
    for (const { caller, heard } of readers) {
      await heard.reached(seq);
      expect(heard.entries).toEqual(await caller.all(`/entries?after=${after}`));
    }
    expect(readers.map(({ heard }) => heard.entries.map(({ events }) => events[0].type ?? 'sealed'))).toEqual(
      [
        ['note.added', 'dice.rolled'],
        ['note.added', 'sealed'],
        ['sealed', 'sealed'],
        ['sealed', 'sealed'],
      ],
    );
  });

  it('resumes after Last-Event-ID rather than `after` when its connection is cut', async () => {
    const { gm, eye } = await held.server.table();
    const relay = await startRelay(Number(new URL(held.server.url).port));
    const heard = listen(eye, '/stream?after=0', { inUrl: true, reroute: relay.reroute });
    await heard.reached(await gm.head());
    relay.cutAll();
    await rolls(gm, 5);
    await heard.reached(await gm.head());
    await relay.stop();
    expect(heard.opened).toBe(2);
    expect(heard.entries).toEqual(await eye.all('/entries'));
  });

  sweep('carries what another server on the same store appends', async () => {
    const { gm, eye } = await held.server.table();
    const other = await Server.start({ store: held.server.store });
    try {
      const heard = listen(eye, '/stream');
      await until(() => heard.opened);
      const entry = await other.caller(gm.key).send('dice.roll', { formula: 'd6' });
      await heard.reached(entry.seq);
      expect(heard.entries).toEqual([expect.objectContaining({ padding: true }), entry]);
    } finally {
      await other.stop();
    }
  });

  it('refuses with real statuses, which stop an EventSource', async () => {
    const { gm, eye } = await held.server.table();
    const refused = [
      listen(held.server.caller(`${eye.campaign}.00`), '/stream'),
      listen(gm, '/stream', { inUrl: true }),
      listen(eye.in('elsewhere'), '/stream'),
      listen(eye, '/stream?after=9999'),
      listen(eye, '/sessions/1/replay'),
    ];
    await until(() => refused.every(({ source }) => source.readyState === EventSource.CLOSED));
    expect(refused.map(({ refusal }) => refusal)).toEqual([401, 401, 404, 400, 404]);
    const { body } = await eye.request('GET', '/stream', undefined, { 'last-event-id': 'soon' });
    expect(body.errors).toEqual([{ field: 'Last-Event-ID', message: 'must be the seq of an entry' }]);
  });

  it.each([
    ['revoked', 'DELETE', '/members/eye'],
    ['replaced', 'POST', '/members/eye/key'],
  ])('ends when the key is %s, and sends nothing more', async (_, method, path) => {
    const { gm, eye } = await held.server.table();
    const heard = listen(eye, '/stream', { inUrl: true });
    await until(() => heard.opened);
    await gm.ok(method, path);
    await gm.send('note.add', { text: 'Now that they have gone' });
    await until(() => heard.source.readyState === EventSource.CLOSED);
    expect(heard).toMatchObject({ refusal: 401, entries: [] });
  });

  it('gives Firefox its opening id with data, without which it would forget the id', async () => {
    const { eye } = await held.server.table();
    const firefox = 'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0';
    const response = await unread(eye, '/stream', { 'user-agent': firefox });
    const [opening] = await once(response, 'data');
    response.destroy();
    expect(opening).toBe(`retry: 1000\nid: ${await eye.head()}\nevent: ready\ndata: {}\n\n`);
  });

  it('answers HEAD at once', async () => {
    const { status, headers } = await (await held.server.table()).eye.request('HEAD', '/stream');
    expect([status, headers.get('content-type')]).toEqual([200, 'text/event-stream; charset=utf-8']);
  });

  sweep('lets the server stop, stalled reader and all, and resumes when it is back', async () => {
    const server = await Server.start();
    try {
      const { gm, eye } = await server.table();
      await writeLongNotes(gm);
      const stuck = await unread(eye, '/stream?after=0');
      const heard = listen(eye, `/stream?after=${await gm.head()}`);
      await heard.reached((await gm.send('note.add', { text: 'Before' })).seq);
      expect(await server.halt()).toBe(0);
      stuck.destroy();
      await server.run();
      await heard.reached((await gm.send('note.add', { text: 'After' })).seq);
      expect(heard.entries.map(({ events }) => events[0].data.text)).toEqual(['Before', 'After']);
    } finally {
      await server.stop();
    }
  });
});

describe('a replay', () => {
  it("plays a session's live entries, says that it is over, and stops an EventSource", async () => {
    const { gm, eye } = await held.server.table();
    await gm.send('session.start');
    await gm.send('note.add', { text: 'A slip' });
    await gm.send('ledger.undo');
    await gm.send('dice.roll', { formula: 'd6' });
    await gm.send('session.end');
    await gm.send('note.add', { text: 'Later' });
    const heard = listen(eye, '/sessions/1/replay?speed=10x', { inUrl: true });
    await once(heard.source, 'end');
    await until(() => heard.source.readyState === EventSource.CLOSED);
    expect(heard.entries.map(({ command }) => command.name)).toEqual([
      'session.start',
      'ledger.undo',
      'dice.roll',
      'session.end',
    ]);
    expect(heard.refusal).toBe(204);
  });

  it('ends when the key is revoked in a pause', async () => {
    const { gm, eye } = await held.server.table();
    await gm.send('session.start');
    await sleep(300);
    await gm.send('note.add', { text: 'Too late' });
    const heard = listen(eye, '/sessions/1/replay?speed=0.1');
    await until(() => heard.entries.length);
    await gm.ok('DELETE', '/members/eye');
    await until(() => heard.source.readyState === EventSource.CLOSED);
    expect([heard.refusal, heard.entries.length]).toEqual([401, 1]);
  });
});

describeSweep('with a heartbeat and a client time-out of a second', () => {
  const quick = withServer({ args: ['--heartbeat', '1', '--client-timeout', '1'] });
  const openStreams = async () =>
    /^ledger_open_streams (\d+)$/m.exec(await quick.server.admin.get('/metrics'))[1];

  it('a reader that takes nothing is dropped, and resumes with no gap', async () => {
    const { gm, eye } = await quick.server.table();
    await writeLongNotes(gm);
    const stalled = await unread(eye, '/stream?after=0');
    await until(async () => (await openStreams()) === '0');
    let text = '';
    stalled.on('data', (more) => (text += more));
    await until(() => stalled.destroyed);
    const [got, head] = [idsIn(text), await eye.head()];
    expect(got.at(-1)).toBeLessThan(head);
    const rest = await eye.streamed(`/stream?after=${got.at(-1)}`, head);
    expect([...got, ...rest.map(({ seq }) => seq)]).toEqual(
      (await eye.all('/entries')).map(({ seq }) => seq),
    );
  });

  it('an idle stream gets a heartbeat', async () => {
    let text = '';
    const idle = await unread((await quick.server.table()).eye, '/stream');
    idle.on('data', (more) => (text += more));
    await until(() => text.includes('heartbeat'));
    idle.destroy();
    expect(text).toMatch(/^retry: 1000\nid: \d+\n\n(: heartbeat\n\n)+$/);
  });
});

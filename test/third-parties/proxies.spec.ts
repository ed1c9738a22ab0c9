import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { promisify } from 'node:util';
import { LedgerClient, LedgerProblem, LedgerUnreachable } from '@ledger/client';
import { CannotCheck, Witness } from '@ledger/witness';
import { ADMIN_KEY, withServer } from '@test/server';
import { sweep } from '@test/sweeps';
import { HOLDS, PROXY_ANSWERS, Tunnel } from '@test/tunnel';
import { until } from './until.js';

const held = withServer();
let table, tunnel: Tunnel, stopper: AbortController;

beforeEach(async () => {
  table = await held.server.table({ rulesets: [] });
  tunnel = await new Tunnel(() => held.server.url).start();
  stopper = new AbortController();
});
afterEach(() => {
  stopper.abort();
  return tunnel.stop();
});

const clientOf = (key: string, options = {}) => new LedgerClient({ url: tunnel.url, key, ...options });
const as = (member: string, options = {}) => clientOf(table[member].key, options).campaign();
const note = (text: string) => table.gm.send('note.add', { text });
const seqsOf = (entries) => entries.map(({ seq }) => seq);
const POLL = /streamed=true/;

/** Reads in the background. */
function reading(open: (options: object) => AsyncIterable<unknown>) {
  const read = { got: [], states: [], ended: undefined };
  const onState = (state) => read.states.push(state);
  read.ended = (async () => {
    for await (const one of open({ signal: stopper.signal, onState, silenceMs: 3000 })) read.got.push(one);
  })().catch((error) => error);
  return read;
}

describe('behind a stand-in tunnel that holds streams', () => {
  it.each(HOLDS)('a stream gives each entry once and in order: %s', async (holds) => {
    tunnel.holds = holds;
    const after = await table.gm.head();
    // More than a chunk, so that one which is passed on ends in the middle of an entry.
    const sent = [await note('a'), await note('b'.repeat(1900)), await note('c')];
    const read = reading((options) => as('eye').stream({ ...options, after }));
    await until(() => read.got.length > 0);
    sent.push(await note('d'), await table.gm.send('ledger.undo'));
    await until(() => read.got.at(-1).seq === sent.at(-1).seq);
    expect(seqsOf(read.got)).toEqual(seqsOf(sent));
    expect(read.got.map(({ resync }) => resync === true)).toEqual([false, false, false, false, true]);
    expect(read.states.at(-1)).toBe('open');
  });

  it('loses nothing from the time in which it finds that out, and goes back to the stream when it can', async () => {
    tunnel.holds = 'headers';
    const read = reading((options) => as('eye').stream(options));
    await until(() => tunnel.streams.size > 0);
    const sent = [await note('While it is held')];
    await until(() => read.got.length === 1);
    tunnel.holds = undefined;
    await until(() => tunnel.count(/stream\?after/) === 2);
    const polls = tunnel.count(POLL);
    sent.push(await note('By the stream'));
    await until(() => read.got.length === 2);
    expect([read.got, read.states, tunnel.count(POLL)]).toEqual([sent, ['connecting', 'open'], polls]);
  });

  it('polls for what the stream would send, secrets and all', async () => {
    await table.gm.send('character.create', { name: 'Wolf', kind: 'npc', hitPoints: 9 });
    await table.gm.send('dice.roll', { formula: 'd6', visibility: 'private' });
    await table.gm.send('character.assign', { character: 'wolf', player: 'ana' });
    const { seq } = await table.gm.send('ledger.undo');
    for (const caller of [table.gm, table.ana, table.eye])
      expect(await caller.all('/entries?streamed=true&limit=2')).toEqual(
        await caller.streamed('/stream?after=0', seq),
      );
    expect((await table.ana.request('GET', `/entries?streamed=true&after=${seq + 1}`)).body).toMatchObject({
      status: 400,
      errors: [{ field: 'after', message: `is past the head, which is ${seq}` }],
    });
  });

  it('a live view follows, and ends when its key is revoked', async () => {
    tunnel.holds = 'body';
    await table.gm.send('character.create', { name: 'Corwin', hitPoints: 30 });
    const read = reading((options) => as('ana').live('/characters/corwin', {}, options));
    await until(() => read.states.includes('open'));
    await table.gm.send('character.damage', { character: 'corwin', amount: 7 });
    await until(() => read.got.length === 2);
    await table.gm.ok('DELETE', '/members/ana');
    expect(await read.ended).toMatchObject({ name: 'LedgerProblem', code: 'unknown-key' });
    expect(read.got.map(({ hitPoints }) => hitPoints.current)).toEqual([30, 23]);
  });

  it('a replay gives what its stream would, and ends', async () => {
    tunnel.holds = 'refused';
    await table.gm.send('session.start');
    await table.gm.send('ledger.star', { entry: (await note('Starred')).seq });
    await note('Undone');
    for (const command of ['ledger.undo', 'session.end']) await table.gm.send(command);
    await note('Afterwards');
    for (const only of [undefined, 'starred']) {
      const streamed = await table.ana.streamed(`/sessions/1/replay?speed=100${only ? '&only=starred' : ''}`);
      const read = reading((options) => as('ana').replay(1, { ...options, speed: 100, only }));
      expect([await read.ended, read.got]).toEqual([undefined, streamed]);
      expect(streamed).toHaveLength(only ? 1 : 5);
    }
  });

  sweep('a stream that gets through is never polled, however quiet the table is', async () => {
    const read = reading((options) => as('eye').stream(options));
    await until(() => tunnel.streams.size > 0);
    const { socket } = [...tunnel.streams][0];
    const opened = socket.bytesWritten;
    // Five heartbeats outlast the silence that is allowed.
    await until(() => socket.bytesWritten > opened + 5 * 18 || tunnel.count(POLL));
    expect([read.states, tunnel.count(POLL)]).toEqual([['connecting', 'open'], 0]);
  });
});

describe.each(Object.entries(PROXY_ANSWERS))('when a proxy answers %s', (_, answer) => {
  it('a roll that had landed is not made twice', async () => {
    tunnel.loseAnswerTo('dice.roll', answer);
    const entry = await as('ana').send('dice.roll', { formula: 'd20' });
    expect([tunnel.count(/dice.roll/), await table.ana.all('/entries?command=dice.roll')]).toEqual([
      2,
      [entry],
    ]);
  });

  it('no call takes it for the ledger’s word', async () => {
    tunnel.goDown(answer);
    const gm = as('gm', { retries: 0 });
    const calls = [
      gm.get('/'),
      gm.all('/members'),
      gm.send('dice.roll', { formula: '1d6' }),
      gm.addMember({ name: 'Dee', role: 'player' }),
      gm.recap(1),
      gm.export(),
      gm.revokeMember('ana'),
      gm.forks.close('other'),
      clientOf(ADMIN_KEY).deleteCampaign(table.id, { confirm: table.id }),
    ];
    for (const error of await Promise.all(calls.map((call) => call.catch((thrown) => thrown)))) {
      expect(error).toBeInstanceOf(LedgerUnreachable);
      expect([error.code, error.proxyStatus, error.status]).toEqual([
        'not-a-ledger',
        answer.status,
        undefined,
      ]);
    }
  });

  it('a live view and a witness wait for the ledger', async () => {
    const read = reading((options) => as('ana').live('/events', { type: ['note.added'] }, options));
    const witness = new Witness({ url: tunnel.url, key: table.ana.key });
    await Promise.all([witness.catchUp(), until(() => read.states.includes('open'))]);
    tunnel.goDown(answer);
    const { seq } = await note('Meanwhile');
    await until(() => read.states.filter((state) => state === 'reconnecting').length > 2);
    const failure = await witness.catchUp().catch((error) => error);
    expect([failure instanceof CannotCheck, failure.status]).toEqual([true, undefined]);
    tunnel.comeBack();
    await until(() => read.got.at(-1).items.length === 1);
    await witness.catchUp();
    expect(witness.memory.progress.position.seq).toBe(seq);
  });
});

it('does not take a key that a redirect dropped for one that was revoked', async () => {
  const redirecting = createServer(({ url }, response) =>
    response.writeHead(307, { location: held.server.url + url, connection: 'close' }).end(),
  ).listen(0, '127.0.0.1');
  await once(redirecting, 'listening');
  const url = `http://127.0.0.1:${redirecting.address().port}`;
  const error = await as('ana', { url, retries: 0 })
    .get('/')
    .catch((thrown) => thrown);
  redirecting.close();
  expect([error instanceof LedgerProblem, error.code]).toEqual([false, 'not-a-ledger']);
});

it('the dice bot rolls once when the tunnel loses its answer', async () => {
  tunnel.loseAnswerTo('dice.roll');
  const env = { LEDGER: tunnel.url, KEY: table.ana.key };
  const bot = promisify(execFile)(process.execPath, ['examples/dice-bot.js'], { env });
  bot.child.stdin.end('!roll 2d6\n');
  const { stdout } = await bot;
  const rolls = await table.ana.all('/entries?command=dice.roll');
  expect(rolls.map(({ events, seq }) => `${events[0].text} (entry ${seq})\n`)).toEqual([stdout]);
});

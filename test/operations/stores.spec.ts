import { BACK_UP } from '@test/backups';
import { runProgram, withServer, withSharedServer } from '@test/server';
import { describeEachStore } from '@test/stores';
import { sweep } from '@test/sweeps';
import { expectIntact, trollTable, Writers } from '../faults/writers.js';

const entriesIn = (file: string) => file.trimEnd().split('\n').slice(1);

const elsewhere = withSharedServer();

describeEachStore('the server', (kind) => {
  const held = withServer({ inProcess: false, kind });

  it("keeps a custom event's data as it was sent, through a restart, a fork and an import", async () => {
    const { server } = held;
    const { gm, admin } = await server.table();
    const kept = String.raw`"z":[0.1,1e-7,9007199254740991,{}],"a\u0000":" é\u0000\r\\u0000 🂡","toJSON":null,"":[]`;
    const sent = `{"type":"clock.ticked","text":"Tick","data":{${kept},"zero":-0}}`;
    const { hash } = await gm.ok('POST', '/commands/custom.record', sent);
    await server.restart({ keepCaches: false });

    const stdin = await admin.get('/export');
    expect((await runProgram(['verify', '-', '--head', hash], { stdin })).code).toBe(0);
    const fork = server.caller((await gm.ok('POST', '/forks', {})).key);
    const copy = elsewhere.server.caller((await elsewhere.server.admin.ok('POST', '/v1/imports', stdin)).key);
    for (const caller of [gm, fork, copy])
      expect((await caller.request('GET', '/events?type=custom:clock.ticked')).text).toContain(
        `"data":{${kept},"zero":0}`,
      );
  });

  it('plays an evening, and remembers it from the events alone', async () => {
    const { server } = held;
    const { gm, ana, ben, admin } = await server.table();
    const hitPoints = async (caller, at = '') =>
      (await caller.get(`/characters/corwin${at}`)).hitPoints.current;
    const start = await gm.head();
    await gm.send('session.start');
    await gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 30 });
    const blow = await gm.send('character.damage', { character: 'corwin', amount: 12 });
    const fall = await gm.send('character.damage', { character: 'corwin', amount: 5 });
    const secret = await ana.send('note.add', { text: 'Ébène 黒 🂡', visibility: 'private' });
    await ana.send('dice.roll', { formula: '4d6dl1', character: 'corwin' });
    await gm.send('ledger.undo', { entry: fall.seq });
    const last = await gm.send('session.end');
    await server.restart({ signal: 'SIGKILL', keepCaches: false });

    expect([await hitPoints(ana), await hitPoints(ana, `?at=${fall.seq}`)]).toEqual([18, 13]);
    expect((await gm.get(`/entries/${secret.seq}`)).events[0].data.text).toBe('Ébène 黒 🂡');
    expect((await ben.get(`/entries/${secret.seq}`)).events[0].sealed).toBe(true);
    const streamed = await ben.streamed(`/stream?after=${start}`, last.seq);
    expect(streamed.map(({ resync, ...entry }) => entry)).toEqual(await ben.all(`/entries?after=${start}`));
    expect(await gm.get('/sessions/1/recap')).toContain('Corwin');
    const fork = await gm.ok('POST', '/forks', { at: blow.seq - 1 });
    expect(await hitPoints(server.caller(fork.key))).toBe(30);
    const stdin = await admin.get('/export');
    expect((await runProgram(['verify', '-', '--head', last.hash], { stdin })).code).toBe(0);
  });

  sweep(
    'takes a campaign of over 3 MiB from SQLite, forks it, and gives it back with its hashes',
    async () => {
      const { server } = held;
      const { gm, ana, admin } = await trollTable(elsewhere.server);
      const writers = new Writers([gm]);
      const note = { text: '語'.repeat(20_000) };
      await Promise.all(Array.from({ length: 60 }, () => ana.send('note.add', note)));
      await writers.stop();
      const original = await admin.get('/export');
      expect(Buffer.byteLength(original)).toBeGreaterThan(3 * 1024 * 1024);

      const moved = server.caller((await server.admin.ok('POST', '/v1/imports', original)).key);
      const fork = await moved.ok('POST', '/forks');
      const file = await server.admin.in(fork.id).get('/export');
      expect(entriesIn(file).slice(0, -2)).toEqual(entriesIn(original));

      const back = elsewhere.server.caller((await admin.ok('POST', '/v1/imports', file)).key);
      for (const caller of [moved, back]) await expectIntact(caller, writers.acknowledged);
    },
  );

  if (BACK_UP.has(kind)) {
    sweep('is backed up while it runs, and restored under a cache that knows another future', async () => {
      const { server, store } = held;
      const { gm } = await trollTable(server);
      const play = async (count) => {
        const writers = new Writers([gm]);
        await writers.progress(count);
        await writers.stop();
        return [...writers.acknowledged];
      };
      const before = await play(80);
      const { head } = await gm.get('');
      const restore = await BACK_UP.get(kind)(store);
      await play(150);
      const lost = await server.table({ id: 'lost' });
      await gm.get('/characters/troll/statement?of=hit-points');
      await server.halt();
      await restore();
      await server.run();
      expect((await gm.get('')).head).toEqual(head);
      expect((await lost.admin.request('GET', '')).status).toBe(404);

      // The new history grows past the old one, and the kill leaves the old one's snapshot in the cache.
      const after = await play(220);
      await server.restart({ signal: 'SIGKILL' });
      await expectIntact(gm, new Map([...before, ...after]));
      const past = () => Promise.all([200, 300, 400, 500].map((at) => gm.get(`/characters/troll?at=${at}`)));
      const withCache = await past();
      await server.restart({ keepCaches: false });
      expect(await past()).toEqual(withCache);
    });
  }
});

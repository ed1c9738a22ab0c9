import { type EventStore, openStore } from '@ledger/store';
import { runProgram, withServer } from '@test/server';
import { describeEachStore, eventStoreDbDouble, postgres, sqlite } from '@test/stores';
import { HARMS, overwrite } from './tampering.js';
import { trollTable } from './writers.js';

describeEachStore(
  'a store that was tampered with',
  (kind) => {
    const held = withServer({ kind });
    let reader: EventStore;
    let bystander;
    const victims = new Map();

    const listings = async () =>
      (await reader.read('catalogue', 0, { count: 1000 })).records.map(({ data }) => JSON.parse(data));
    const streamOf = async (id) => (await listings()).find((listing) => listing?.id === id).stream;

    async function played() {
      const { server } = held;
      const table = await trollTable(server);
      const { seq } = await table.gm.send('character.damage', { character: 'troll', amount: 7 });
      const last = await table.gm.send('dice.roll', { formula: '1d20' });
      return { table, seq, last, stream: await streamOf(table.id) };
    }

    beforeAll(async () => {
      const { server, store } = held;
      reader = await openStore(store.url);
      for (const [name, harm] of Object.entries(HARMS)) {
        const { table, seq, stream } = await played();
        const [record] = (await reader.read(stream, seq - 1, { count: 1 })).records;
        await overwrite(store, stream, seq - 1, harm(record));
        victims.set(name, { table, seq });
      }
      bystander = await trollTable(server);
    });
    afterAll(() => reader?.close());

    async function expectOthersUnharmed() {
      const { server } = held;
      await bystander.ana.send('dice.roll', { formula: '1d6' });
      expect((await bystander.gm.get('/verification')).sound).toBe(true);
      expect(await server.admin.all('/v1/campaigns')).toContainEqual(
        expect.objectContaining({ id: bystander.id, name: 'Test' }),
      );
      expect(await server.admin.get('/health')).toEqual({ status: 'ok' });
    }

    describe.each([
      ['while the server runs', () => undefined],
      ['after a restart', () => held.server.restart()],
      ['after a restart without caches', () => held.server.restart({ keepCaches: false })],
    ])('%s', (_, prepare) => {
      beforeAll(async () => prepare());

      it.each(Object.keys(HARMS))('reports %s, and still exports what came before it', async (name) => {
        const { server } = held;
        const { table, seq } = victims.get(name);
        for (const caller of [table.admin, table.gm, table.eye]) {
          const report = await caller.get('/verification');
          expect(report).toMatchObject({ sound: false, head: { seq: seq - 1 }, fault: { entry: seq } });
        }
        const rescued = await server.admin.ok(
          'POST',
          '/v1/imports',
          await table.admin.get(`/export?at=${seq - 1}`),
        );
        expect((await server.caller(rescued.key).get('/characters/troll')).hitPoints.current).toBe(1_000_000);
      });

      it('takes no other campaign down', expectOthersUnharmed);
    });

    it('refuses to play on from an event that cannot be read, until it is put back', async () => {
      const { server, store } = held;
      const { table, seq, stream } = await played();
      const [record] = (await reader.read(stream, seq - 1, { count: 1 })).records;
      await overwrite(store, stream, seq - 1, { ...record, data: '{' });
      await server.restart({ keepCaches: false });
      const problem = { status: 503, code: 'campaign-damaged', entry: seq };
      expect(await table.gm.refused('dice.roll', { formula: '1d6' })).toMatchObject(problem);
      expect((await table.gm.request('GET', '/characters')).body).toMatchObject(problem);
      expect(await server.admin.get('/metrics')).toContain('ledger_damaged_campaigns 1\n');

      await overwrite(store, stream, seq - 1, record);
      await table.gm.send('dice.roll', { formula: '1d6' });
      expect((await table.gm.get('/verification')).sound).toBe(true);
    });

    it('reports a lost last entry while it remembers it, and after that a noted hash does', async () => {
      const { server, store } = held;
      const { table, last, stream } = await played();
      await overwrite(store, stream, last.seq - 1);
      expect(await table.gm.get('/verification')).toMatchObject({ sound: false, fault: { entry: last.seq } });
      expect((await table.gm.refused('note.add', { text: 'Hello?' })).code).toBe('campaign-damaged');

      await server.restart();
      const stdin = await table.admin.get('/export');
      expect((await runProgram(['verify', '-', '--head', last.hash], { stdin })).code).toBe(1);
    });

    it('reports a campaign with no events left, and outlives damaged listings', async () => {
      const { server, store } = held;
      const { table, last, stream } = await played();
      for (let revision = 0; revision < last.seq; revision++) await overwrite(store, stream, revision);
      for (const [revision, data] of [
        '{',
        'null',
        '{}',
        '{"id":"odd","stream":7}',
        '{"id":"odd","stream":"\\n"}',
      ].entries()) {
        await overwrite(store, 'catalogue', revision, { type: 'campaign.listed', data, metadata: '{}' });
      }
      await server.restart();
      expect(await table.admin.get('/verification')).toMatchObject({ sound: false, fault: { entry: 1 } });
      await expectOthersUnharmed();
      await server.table();
    });
  },
  [sqlite, postgres, eventStoreDbDouble],
);

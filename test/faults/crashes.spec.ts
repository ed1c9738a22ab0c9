import { request } from 'node:http';
import { ADMIN_KEY, Server, withServer } from '@test/server';
import { describeEachStore, eventStoreDbDouble, postgres, sqlite } from '@test/stores';
import { Caller } from '@test/table';
import { Database } from '@test/sqlite';
import { sweep } from '@test/sweeps';
import { started } from '../store/cleanup.js';
import { startRelay } from '../store/relay.js';
import { watch } from './watch.js';
import { expectIntact, trollTable, until, wound, Writers } from './writers.js';

const KILLS = 4;

const portOf = (url: string) => Number(new URL(url).port);

async function recordsWritten(server: Server) {
  return Number(/^ledger_store_records_written_total (\d+)/m.exec(await server.admin.get('/metrics'))[1]);
}

describeEachStore(
  'faults',
  (kind) => {
    const held = withServer({ inProcess: false, kind });

    it('loses and doubles nothing when the server is killed under load, again and again', async () => {
      const { server } = held;
      const { gm } = await trollTable(server);
      const writers = new Writers([gm]);
      for (let kill = 0; kill < KILLS; kill++) {
        await writers.progress(20 + 7 * kill);
        await server.restart({ signal: 'SIGKILL', keepCaches: kill !== 2 });
      }
      await writers.progress();
      await writers.stop();
      expect(writers.setbacks).toContain('cut');
      await expectIntact(gm, writers.acknowledged);
    });

    sweep("lets two servers write one campaign, and read and stream each other's writes", async () => {
      const { server, store } = held;
      const other = await started(Server.start({ store: store.url }));
      const { gm } = await trollTable(server);
      const both = [gm, other.caller(gm.key)];
      const start = await gm.head();
      const streams = await Promise.all(both.map((caller) => watch(caller, start)));
      const writers = new Writers(both);
      await writers.progress(150);
      await writers.stop();
      for (const [writer, reader] of [both, both.toReversed()]) {
        const { seq, hash } = await writer.send('note.add', { text: 'Over to you.' });
        expect((await reader.get('')).head).toEqual({ seq, hash });
      }

      const label = 'sent to both at once';
      const twins = await Promise.all(both.map((caller) => wound(caller, label)));
      expect(twins[0].body).toEqual(twins[1].body);
      writers.acknowledged.set(label, { seq: twins[0].body.seq, hash: twins[0].body.hash });
      for (const caller of both) await expectIntact(caller, writers.acknowledged);
      for (const stream of streams) await stream.expectEveryEntry();
    });

    sweep('carries on through one server when the other is killed', async () => {
      const { server, store } = held;
      const other = await started(Server.start({ store: store.url }));
      const { gm } = await trollTable(server);
      const writers = new Writers([other.caller(gm.key), gm]);
      await writers.progress(40);
      await other.halt('SIGKILL');
      await writers.progress(40);
      await writers.stop();
      await expectIntact(gm, writers.acknowledged);
    });

    /** SQLite has no server to stop, so another program keeps its write lock. */
    async function takeStoreAway(crash: boolean) {
      const { store } = held;
      if (kind !== sqlite) return store.shutDown({ crash }).then(() => store.startAgain);
      const rival = new Database(store.url, { lockWaitMs: 30_000 }).exec('BEGIN IMMEDIATE');
      return () => rival.close();
    }

    sweep.each(kind === postgres ? ['stopped', 'crashed'] : [kind === sqlite ? 'locked' : 'stopped'])(
      'answers 503 while the database is %s, and recovers without a restart',
      async (how) => {
        const { server } = held;
        const { gm, eye } = await trollTable(server);
        const start = await gm.head();
        const stream = await watch(eye, start);
        const writers = new Writers([gm]);
        await writers.progress();
        const bringBack = await takeStoreAway(how === 'crashed');
        try {
          await until(() => writers.setbacks.includes('store-unavailable'), 'a command is refused');
          for (const path of kind === sqlite ? [] : ['/health', '/characters']) {
            const { status, headers } = await gm.request('GET', path);
            expect([status, headers.get('retry-after')]).toEqual([503, '1']);
          }
        } finally {
          await bringBack();
        }
        await writers.progress();
        await writers.stop();
        expect(writers.setbacks).not.toContain('cut');
        expect(await gm.get('/health')).toEqual({ status: 'ok' });
        await expectIntact(gm, writers.acknowledged);

        await stream.expectEveryEntry();
      },
    );

    it('gives the same entry again when the reply to the client is cut', async () => {
      const { server } = held;
      const { gm } = await trollTable(server);
      const relay = await started(startRelay(portOf(server.url)));
      const relayed = new Caller({ url: relay.reroute(server.url) }, gm.key);
      relay.cutAtReplyTo('unanswered');
      await expect(wound(relayed, 'unanswered')).rejects.toThrow();
      const { head } = await gm.get('');
      const again = await wound(relayed, 'unanswered');
      expect(again.headers.get('idempotent-replayed')).toBe('true');
      await expectIntact(gm, new Map([['unanswered', head]]));
    });

    if (kind !== sqlite) {
      sweep('settles a commit whose reply is cut, without troubling the client', async () => {
        const { store } = held;
        const relay = await started(startRelay(portOf(store.url)));
        const behind = await started(Server.start({ store: relay.reroute(store.url) }));
        const { gm } = await trollTable(behind);
        const faults = store.double ? ['lost-reply', 'late-commit', 'time-out'] : ['first cut', 'second cut'];
        const acknowledged = new Map();
        for (const fault of faults) {
          if (store.double) store.double.inject('append', fault);
          else relay.cutAtReplyTo(fault);
          const { status, body } = await wound(gm, fault);
          expect(status).toBe(201);
          acknowledged.set(fault, { seq: body.seq, hash: body.hash });
        }
        expect(await behind.admin.get('/metrics')).toContain(`_count{outcome="unknown"} ${faults.length}\n`);
        await expectIntact(gm, acknowledged);
      });
    }

    if (kind === eventStoreDbDouble) {
      sweep(
        'says that the outcome is unknown when no reply ever comes, and a resend settles it',
        async () => {
          const { server, store } = held;
          const { gm } = await trollTable(server);
          store.double.inject('append', 'lost-reply', 4);
          expect((await wound(gm, 'in doubt')).body).toMatchObject({ status: 503, code: 'outcome-unknown' });
          const { body, headers } = await wound(gm, 'in doubt');
          expect(headers.get('idempotent-replayed')).toBe('true');
          await expectIntact(gm, new Map([['in doubt', { seq: body.seq, hash: body.hash }]]));
        },
      );
    }

    sweep('leaves no campaign, and its id free, when killed in the middle of an import', async () => {
      const { server } = held;
      const { gm, admin } = await trollTable(server);
      const writers = new Writers([gm]);
      await Promise.all(Array.from({ length: 100 }, () => gm.send('note.add', { text: 'x'.repeat(20_000) })));
      await writers.stop();
      const file = await admin.get('/export');
      const exists = async (id) => (await admin.in(id).request('GET', '')).status !== 404;

      const headers = { authorization: `Bearer ${ADMIN_KEY}` };
      const upload = request(admin.urlOf('/v1/imports?id=copy'), { method: 'POST', headers });
      await new Promise((sent) => upload.on('error', sent).write(file.slice(0, file.length / 2), sent));
      await server.restart({ signal: 'SIGKILL' });
      expect(await exists('copy')).toBe(false);

      // This kill comes once part of the copy is in the store. If the import outruns it, it must be whole.
      let id;
      for (let attempt = 1; !id; attempt++) {
        expect(attempt).toBeLessThan(10);
        const before = await recordsWritten(server);
        const importing = admin
          .request('POST', `/v1/imports?id=copy-${attempt}`, file)
          .catch(() => undefined);
        await until(async () => (await recordsWritten(server)) > before, 'the copy has begun');
        await server.restart({ signal: 'SIGKILL' });
        await importing;
        if (!(await exists(`copy-${attempt}`))) id = `copy-${attempt}`;
        else
          expect(await admin.in(`copy-${attempt}`).get('/export')).toContain(file.slice(file.indexOf('\n')));
      }
      const { key } = await admin.ok('POST', `/v1/imports?id=${id}`, file);
      await expectIntact(server.caller(key), writers.acknowledged);
      await expectIntact(gm, writers.acknowledged);
    });
  },
  [sqlite, postgres, eventStoreDbDouble],
);

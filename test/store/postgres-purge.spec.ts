import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { NO_STREAM } from '@ledger/store';
import { query, startPostgres } from '@test/postgres';
import { pooledPostgres, startPgBouncer } from '@test/postgres-pooler';
import { describeEachStore, postgres } from '@test/stores';
import { filesHolding } from '@test/traces';
import pg from 'pg';
import { afterTest, open, started } from './cleanup.js';
import { dataOf, outcome, records } from './records.js';

describeEachStore('a purge', suite, [postgres, pooledPostgres]);

const many = (count: number, text: (n: number) => string) =>
  records(...Array.from({ length: count }, (_, n) => JSON.stringify(text(n))));

/** Too long for its row, and too random to be compressed, so it goes to the TOAST table as it is. */
const long = (word: string) => randomBytes(6000).toString('base64') + word.repeat(2);

const blank = (revision: number) => ({ revision, type: 'note.erased', data: '"gone"', metadata: '{}' });

function suite(kind) {
  let cluster, direct;
  beforeAll(async () => {
    cluster = await startPostgres();
  });
  afterAll(() => cluster?.stop());
  beforeEach(async () => {
    direct = await cluster.newDatabase();
  });

  const reach = async (url = direct) => (kind === postgres ? url : (await started(startPgBouncer(url))).url);

  /** The database's own files. The write-ahead log is elsewhere. */
  async function holding(word: string) {
    await query(direct, 'CHECKPOINT');
    const [{ oid }] = await query(direct, 'SELECT oid FROM pg_database WHERE datname = current_database()');
    return filesHolding(word, join(cluster.data, 'base', `${oid}`));
  }

  async function inOpenTransaction(sql: string) {
    const client = new pg.Client(direct);
    await client.connect();
    afterTest(() => client.end());
    await client.query(`BEGIN ISOLATION LEVEL REPEATABLE READ; ${sql}`);
    return client;
  }

  it('clears the table and its TOAST, though an old transaction is open, and leaves no samples', async () => {
    const store = await open(await reach());
    await store.append('deleted', NO_STREAM, [
      ...many(400, (n) => `Quince ${n}`),
      ...many(2, () => long('Medlar')),
    ]);
    await store.append(
      'kept',
      NO_STREAM,
      many(3, (n) => ['Sloe', 'Damson', 'Rowan'][n]),
    );
    await query(direct, 'ANALYZE');
    await inOpenTransaction('SELECT 1');
    await store.delete('deleted');
    await store.truncate('kept', 1);
    await store.redact('kept', [blank(1)]);
    const found = async () => {
      const counts = [];
      for (const word of ['Quince', 'Medlar', 'Sloe', 'Damson', 'Rowan'])
        counts.push((await holding(word)).length);
      return counts;
    };
    expect(await found()).toEqual([1, 1, 1, 1, 1]);

    const epoch = await store.epoch();
    await store.purge();
    expect(await found()).toEqual([0, 0, 0, 0, 1]);
    expect(await dataOf(store, 'kept')).toEqual(['"gone"', '"Rowan"']);
    expect(await outcome(store.append('deleted', NO_STREAM, records('0')))).toBe('WrongRevision');
    await store.purge();
    expect(await store.epoch()).toBe(epoch);
    await expect(query(direct, 'DELETE FROM campaign_ledger.events')).rejects.toThrow('append-only');
  });

  it('clears the samples that were taken before the upgrade', async () => {
    await query(direct, readFileSync(join(import.meta.dirname, 'releases/postgres-format-1.sql'), 'utf8'));
    await query(
      direct,
      `INSERT INTO campaign_ledger.events
       SELECT n, gen_random_uuid(), 'deleted', 'note.written', '"Quince"', '{}' FROM generate_series(0, 99) AS n;
       ANALYZE campaign_ledger.events`,
    );
    const store = await open(await reach());
    await store.delete('deleted');
    expect(await holding('Quince')).toHaveLength(2);
    await store.purge();
    expect(await holding('Quince')).toEqual([]);
  });

  it('fails and loses nothing that other servers do meanwhile, their purges included', async () => {
    const url = await reach();
    const [store, other] = [await open(url), await open(url)];
    await query(
      direct,
      `INSERT INTO campaign_ledger.events
       SELECT n, gen_random_uuid(), 'm', 'note.written', n, '{}' FROM generate_series(0, 19999) AS n`,
    );
    for (const stream of ['a', 'b', 'z']) await store.append(stream, NO_STREAM, records('"Quince"'));
    let isPurging = true;
    const purging = Promise.all([
      store.purge(),
      other.redact('a', [blank(0)]).then(() => other.purge()),
    ]).finally(() => (isPurging = false));
    // One stream is behind the copy, and one ahead of it.
    const counts = await Promise.all(
      ['b', 'z'].map(async (stream) => {
        let count = 1;
        for (; isPurging || count < 5; count++) {
          await other.append(stream, count - 1, records(`${count}`));
          expect((await store.readLast(stream)).data).toBe(`${count}`);
          if (count === 3) await store.truncate(stream, 1);
        }
        return count;
      }),
    );
    await purging;
    for (const [index, stream] of ['b', 'z'].entries())
      expect(await dataOf(store, stream)).toEqual(
        Array.from({ length: counts[index] - 1 }, (_, n) => `${n + 1}`),
      );
    expect([await dataOf(store, 'a'), (await dataOf(store, 'm')).length]).toEqual([['"gone"'], 20_000]);
  });

  it('gives up while the table is in use, and then takes in all that has changed since', async () => {
    const store = await open(await reach());
    await store.append('a', NO_STREAM, records('"Sloe"', '"Quince"'));
    const reader = await inOpenTransaction('SELECT FROM campaign_ledger.events');
    await expect(store.purge()).rejects.toThrow('lock timeout');
    await store.append('a', 1, records('"Damson"', '"Rowan"'));
    await store.redact('a', [blank(2)]);
    await reader.query('COMMIT');
    await store.purge();
    expect(await dataOf(store, 'a')).toEqual(['"Sloe"', '"Quince"', '"gone"', '"Rowan"']);
    expect(await holding('Damson')).toEqual([]);
  });

  it('gives the room back when the disk is full, for which a trigger stands in', async () => {
    const store = await open(await reach());
    await store.append('a', NO_STREAM, records('0'));
    await query(
      direct,
      `SELECT campaign_ledger.purge(1);
       CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
       CREATE TRIGGER fault BEFORE INSERT ON campaign_ledger.copy FOR EACH ROW EXECUTE FUNCTION fault()`,
    );
    await expect(store.purge()).rejects.toThrow('no room');
    await store.append('a', 0, records('1'));
    await store.purge();
    expect(await dataOf(store, 'a')).toEqual(['0', '1']);
  });

  it('names a view that is in its way, and leaves it and the table as they are', async () => {
    const store = await open(await reach());
    await query(direct, 'CREATE VIEW sizes AS SELECT count(*) FROM campaign_ledger.events');
    await expect(store.purge()).rejects.toThrow(/view public\.sizes depends on it/);
    expect(await query(direct, 'TABLE sizes')).toEqual([{ count: '0' }]);
  });

  // The tests' pooler knows only one role.
  if (kind === postgres)
    it("works for a role that does not own the table, and changes nobody's rights", async () => {
      await open(direct);
      await query(
        direct,
        `CREATE ROLE clerk LOGIN PASSWORD 'clerk'; CREATE ROLE guest LOGIN PASSWORD 'guest';
         GRANT USAGE ON SCHEMA campaign_ledger TO clerk, guest;
         GRANT SELECT, INSERT, DELETE ON campaign_ledger.events, campaign_ledger.migrations TO clerk;
         GRANT SELECT (stream) ON campaign_ledger.events TO guest;
         ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO guest`,
      );
      const as = (role) => direct.replace(/\/\/.*@/, `//${role}:${role}@`);
      const store = await open(as('clerk'));
      await store.append('a', NO_STREAM, records('"Quince"'));
      await store.delete('a');
      await store.purge();
      expect(await holding('Quince')).toEqual([]);
      await store.append('b', NO_STREAM, records('0'));
      expect(await query(as('guest'), 'SELECT stream FROM campaign_ledger.events')).toHaveLength(2);
      for (const sql of ['SELECT data FROM campaign_ledger.events', 'SELECT campaign_ledger.purge(9)'])
        await expect(query(as('guest'), sql)).rejects.toMatchObject({ code: '42501' });
    });
}

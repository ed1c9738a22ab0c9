import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CannotOpenStore, NO_STREAM, openStore, OutcomeUnknown, StoreUnavailable } from '@ledger/store';
import { query, startPostgres } from '@test/postgres';
import { describeEachStore, postgres } from '@test/stores';
import { sweep } from '@test/sweeps';
import pg from 'pg';
import { selfSigned } from './certificate.js';
import { afterTest, open, started } from './cleanup.js';
import { dataOf, eventually, outcome, record, records, settle, watch } from './records.js';
import { startRelay } from './relay.js';

describeEachStore('the adapter', suite, [postgres]);

function suite(kind) {
  let cluster, url;
  beforeAll(async () => {
    cluster = await kind.start();
  });
  afterAll(() => cluster?.stop());
  beforeEach(async () => {
    await cluster.startAgain();
    url = await cluster.newDatabase();
  });

  const beforeInsert = (body) =>
    query(
      url,
      `CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN ${body}; RETURN NEW; END $$;
       CREATE TRIGGER fault BEFORE INSERT ON campaign_ledger.events FOR EACH ROW EXECUTE FUNCTION fault()`,
    );
  const waitingFor = (event, count) =>
    eventually(async () => {
      const waiting = await query(url, 'SELECT 1 FROM pg_stat_activity WHERE wait_event = $1', [event]);
      expect(waiting).toHaveLength(count);
    });
  const alterDatabase = (change) => query(url, `ALTER DATABASE ${new URL(url).pathname.slice(1)} ${change}`);
  const formats = async () =>
    (await query(url, 'SELECT format FROM campaign_ledger.migrations ORDER BY 1')).map(
      ({ format }) => format,
    );

  describe('opening', () => {
    it('migrates once when six start together', async () => {
      await Promise.all(Array.from({ length: 6 }, () => open(url)));
      expect(await formats()).toEqual([1, 2, 3]);
    });

    it('works for a role that owns only an empty schema', async () => {
      await query(
        url,
        `CREATE ROLE keeper LOGIN PASSWORD 'p@ss/word'; CREATE SCHEMA campaign_ledger AUTHORIZATION keeper`,
      );
      const store = await open(url.replace(/\/\/.*@/, '//keeper:p%40ss%2Fword@'));
      await store.append('a', NO_STREAM, records('0'));
      expect(await dataOf(store, 'a')).toEqual(['0']);
    });

    sweep.each([
      ['a wrong password', () => url.replace('secret', 'secret-typo'), 'password authentication failed'],
      ['a missing database', () => `${url}_missing`, 'does not exist'],
      ['a stopped server', () => cluster.shutDown().then(() => url), 'ECONNREFUSED'],
      ['another encoding', () => cluster.newDatabase(`ENCODING 'LATIN1' TEMPLATE template0`), 'needs UTF8'],
      [
        "someone else's schema",
        () => query(url, 'CREATE SCHEMA campaign_ledger CREATE TABLE recipes (name text)').then(() => url),
        'not a campaign ledger',
      ],
      [
        'a newer format',
        async () => {
          await open(url);
          await query(url, 'INSERT INTO campaign_ledger.migrations VALUES (4)');
          return url;
        },
        'its format (4) is newer than this version reads (3)',
      ],
    ])('refuses %s in one line', async (_, make, reason) => {
      const error = await openStore(await make()).catch((error) => error);
      expect(error).toBeInstanceOf(CannotOpenStore);
      expect(error.message).toMatch(/^Cannot open PostgreSQL at postgres:\/\/127\.0\.0\.1:\d+\/\w+: .*\.$/);
      expect(error.message).toContain(reason);
      expect(error.message).not.toContain('secret');
    });
  });

  describe("a released version's database", () => {
    const released = (name) =>
      readFileSync(join(import.meta.dirname, `releases/postgres-${name}.sql`), 'utf8');
    const [FORMAT_1, DELETION] = [released('format-1'), released('format-1-deletion')];
    const insert = (stream, revision, { id, type, data, metadata }) =>
      query(
        url,
        'INSERT INTO campaign_ledger.events (stream, revision, id, type, data, metadata) VALUES ($1, $2, $3, $4, $5, $6)',
        [stream, revision, id, type, data, metadata],
      );
    const schemaAt = (database) =>
      execFileSync(join(cluster.binaries, 'pg_dump'), ['--schema-only', '--no-owner', database], {
        encoding: 'utf8',
      })
        // Comments and psql's commands differ from dump to dump, and the indentation of functions from release to release.
        .replace(/^(--|\\).*$/gm, '')
        .replace(/\s+/g, ' ');

    it.each([
      ['1.0.0, or 1.1.0 before it deleted anything', FORMAT_1],
      ['1.1.0 after a deletion', FORMAT_1 + DELETION],
    ])('of %s gets the schema of a new one, and keeps its records', async (_, schema) => {
      await query(url, schema);
      const sent = records('0', '1');
      for (const [revision, one] of sent.entries()) await insert('a', revision, one);

      const [store] = await Promise.all([open(url), open(url)]);
      const fresh = await cluster.newDatabase();
      await open(fresh);
      expect(await formats()).toEqual([1, 2, 3]);
      expect(schemaAt(url)).toBe(schemaAt(fresh));

      await store.append('a', NO_STREAM, sent);
      await store.append('a', 1, records('2'));
      expect(await dataOf(store, 'a')).toEqual(['0', '1', '2']);
      await store.truncate('a', 2);
      expect(await dataOf(store, 'a')).toEqual(['2']);
    });

    it('still refuses appends to what 1.1.0 deleted or truncated', async () => {
      await query(url, FORMAT_1 + DELETION);
      await insert('deleted', Number.MAX_SAFE_INTEGER, record('{}', { type: '$streamDeleted' }));
      await insert('truncated', 5, record('5'));
      const store = await open(url);
      for (const stream of ['deleted', 'truncated'])
        expect(await outcome(store.append(stream, NO_STREAM, records('0')))).toBe('WrongRevision');
      await store.append('truncated', 5, records('6'));
      expect(await dataOf(store, 'truncated')).toEqual(['5', '6']);
    });

    it('is migrated only by its owner, after which a lesser role can append and delete', async () => {
      await query(
        url,
        `${FORMAT_1}
         CREATE ROLE clerk LOGIN PASSWORD 'clerk';
         GRANT USAGE ON SCHEMA campaign_ledger TO clerk;
         GRANT SELECT, INSERT, DELETE ON ALL TABLES IN SCHEMA campaign_ledger TO clerk`,
      );
      const asClerk = url.replace(/\/\/.*@/, '//clerk:clerk@');
      await expect(openStore(asClerk)).rejects.toThrow(
        /permission denied.*needs migrating to format 3.*owns the schema/,
      );
      expect(await formats()).toEqual([1]);

      await open(url);
      const store = await open(asClerk);
      await store.append('a', NO_STREAM, records('0'));
      await store.delete('a');
      expect(await outcome(store.readLast('a'))).toBe('StreamDeleted');
    });
  });

  sweep('says what sslmode=require needs for a private certificate, and each remedy works', async () => {
    const certificate = selfSigned('127.0.0.1');
    const secured = `${(await started(startPostgres(certificate))).url}?sslmode=require`;
    await expect(openStore(secured)).rejects.toThrow(
      /self.signed certificate.*sslrootcert=FILE.*uselibpqcompat=true/,
    );
    for (const remedy of [`sslrootcert=${certificate.file}`, 'uselibpqcompat=true']) {
      expect(await outcome((await open(`${secured}&${remedy}`)).ping())).toBe('done');
    }
  });

  it.each([
    `UPDATE campaign_ledger.events SET data = '1'`,
    'DELETE FROM campaign_ledger.events',
    'TRUNCATE campaign_ledger.events',
    'SET session_replication_role = replica; DELETE FROM campaign_ledger.events',
  ])('refuses %s, even from a superuser', async (sql) => {
    const store = await open(url);
    await store.append('a', NO_STREAM, records('0'));
    await expect(query(url, sql)).rejects.toThrow('the ledger is append-only');
    expect(await dataOf(store, 'a')).toEqual(['0']);
  });

  it('commits the appends of one turn together', async () => {
    const store = await open(url);
    await Promise.all(Array.from({ length: 100 }, (_, n) => store.append(`s${n}`, NO_STREAM, records('0'))));
    expect(await query(url, 'SELECT DISTINCT xmin::text FROM campaign_ledger.events')).toHaveLength(1);
  });

  it('keeps what it acknowledged through a crash, though the database is set not to, and recovers', async () => {
    await alterDatabase('SET synchronous_commit = off');
    const store = await open(url);
    const seen = watch(store, 'a');
    for (let n = 0; n < 20; n++) await store.append('a', n - 1, records(`${n}`));
    await cluster.shutDown({ crash: true });
    await settle();

    const calls = [store.append('a', 19, records('lost')), store.read('a', 0, { count: 1 }), store.ping()];
    expect(await Promise.all(calls.map(outcome))).toEqual(Array(3).fill('StoreUnavailable'));

    await cluster.startAgain();
    expect(await dataOf(store, 'a')).toHaveLength(20);
    await store.append('a', 19, records('20'));
    await (await open(url)).append('a', 20, records('21'));
    await eventually(() => expect(seen.slice(19)).toEqual(['19', '20', '21']));
  });

  it('refuses an append for lack of space, and recovers', async () => {
    const store = await open(url);
    await beforeInsert(`IF NEW.revision = 1 THEN RAISE disk_full; END IF`);
    await expect(store.append('a', NO_STREAM, records('0', '1'))).rejects.toThrow(StoreUnavailable);
    expect(await dataOf(store, 'a')).toEqual([]);
    await query(url, 'DROP FUNCTION fault CASCADE');
    await store.append('a', NO_STREAM, records('0', '1'));
    expect(await dataOf(store, 'a')).toEqual(['0', '1']);
  });

  sweep('gives a definite refusal when the server is too slow', async () => {
    const store = await open(url);
    await beforeInsert('PERFORM pg_sleep(60)');
    await expect(store.append('a', NO_STREAM, records('0'))).rejects.toThrow(StoreUnavailable);
    await waitingFor('PgSleep', 0);
    expect(await dataOf(store, 'a')).toEqual([]);
  });

  sweep('is backed up by pg_dump while it is open, and restored by another role', async () => {
    await (await open(url)).append('a', NO_STREAM, records('0', '1'));
    await query(url, `CREATE ROLE heir LOGIN PASSWORD 'heir'`);
    const copy = (await cluster.newDatabase('OWNER heir')).replace(/\/\/.*@/, '//heir:heir@');
    const run = (program, flags, input?) => execFileSync(join(cluster.binaries, program), flags, { input });
    run(
      'pg_restore',
      ['--no-owner', '--no-privileges', '--single-transaction', '--dbname', copy],
      run('pg_dump', ['--format=custom', '--schema=campaign_ledger', url]),
    );
    const restored = await open(copy);
    await restored.append('a', 1, records('2'));
    expect(await dataOf(restored, 'a')).toEqual(['0', '1', '2']);
  });

  describe('across a bad network', () => {
    let relay, store;
    beforeEach(async () => {
      await alterDatabase(`SET default_transaction_isolation = 'serializable'`);
      relay = await started(startRelay(cluster.port));
      store = await open(relay.reroute(url));
    });

    it('does not know the outcome when cut off between commit and reply, and a resend settles it', async () => {
      await store.append('a', NO_STREAM, records('0'));
      const sent = records('1', '2');
      relay.cutAtReplyTo(sent[0].id);
      await expect(store.append('a', 0, sent)).rejects.toThrow(OutcomeUnknown);
      expect(await dataOf(store, 'a')).toEqual(['0', '1', '2']);
      await store.append('a', 0, sent);
      expect(await dataOf(store, 'a')).toEqual(['0', '1', '2']);
    });

    sweep('makes a resend and a rival wait for an original that is still in the server', async () => {
      const rival = await open(url);
      const gate = new pg.Client(url);
      await gate.connect();
      afterTest(() => gate.end());
      await gate.query('SELECT pg_advisory_lock(1)');
      await beforeInsert('IF NEW.revision = 1 THEN PERFORM pg_advisory_xact_lock(1); END IF');

      const sent = records('0', '1');
      const original = outcome(store.append('a', NO_STREAM, sent));
      await waitingFor('advisory', 1);
      relay.cutAll();
      expect(await original).toBe('OutcomeUnknown');
      const later = [store.append('a', NO_STREAM, sent), rival.append('a', NO_STREAM, records('rival'))].map(
        outcome,
      );
      await waitingFor('transactionid', 2);
      await gate.query('SELECT pg_advisory_unlock(1)');

      expect(await Promise.all(later)).toEqual(['done', 'WrongRevision']);
      expect(await dataOf(store, 'a')).toEqual(['0', '1']);
    });

    sweep('answers everything while the server is silent, then recovers and catches up', async () => {
      const seen = watch(store, 'followed');
      await store.ping();
      await settle();
      relay.fallSilent();
      await (await open(url)).append('followed', NO_STREAM, records('missed'));

      const sent = records('0');
      const calls = [
        store.append('a', NO_STREAM, sent),
        store.read('a', 0, { count: 1 }),
        store.ping(),
        openStore(relay.reroute(url)),
      ];
      expect(await Promise.all(calls.map(outcome))).toEqual([
        'OutcomeUnknown',
        'StoreUnavailable',
        'StoreUnavailable',
        'CannotOpenStore',
      ]);

      relay.recover();
      await store.append('a', NO_STREAM, sent);
      await eventually(() => expect(seen).toEqual(['missed']));
      expect(await dataOf(store, 'a')).toEqual(['0']);
    });

    sweep('closes while the server is silent', async () => {
      watch(store, 'a');
      await store.ping();
      await settle();
      relay.fallSilent();
      expect(await outcome(store.close())).toBe('done');
    });
  });
}

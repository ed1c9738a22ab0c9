import { copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CannotOpenStore, NO_STREAM, openStore, StoreUnavailable } from '@ledger/store';
import { sqlite } from '@test/stores';
import { Database } from '@test/sqlite';
import { sweep } from '@test/sweeps';
import { afterTest, open, started } from './cleanup.js';
import { dataOf, outcome, records } from './records.js';

let path;
beforeEach(async () => {
  path = (await started(sqlite.start())).url;
});

function outsider(file = path) {
  const db = new Database(file);
  afterTest(() => db.close());
  return db;
}

/** Some settings belong to a connection, so these tests borrow the store's own. */
async function openWithConnection() {
  const exec = jest.spyOn(Database.prototype, 'exec');
  const store = await open(path);
  const [db] = exec.mock.contexts;
  exec.mockRestore();
  return { store, db };
}

it('makes missing folders, and files that only their owner can read', async () => {
  const file = join(dirname(path), 'my games', 'dés', 'ledger.db');
  await (await open(file)).append('a', NO_STREAM, records('0'));
  const modes = [dirname(file), file, `${file}-wal`, `${file}-shm`].map((one) => statSync(one).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600, 0o600, 0o600]);
});

it('leaves one file that holds everything when it is closed', async () => {
  const store = await openStore(path);
  await store.append('a', NO_STREAM, records('0', '1'));
  await store.read('a', 0, { count: 1 });
  await store.close();
  // SQLite removes the -wal and -shm files as the last connection lets go of them.
  expect(readdirSync(dirname(path))).toEqual(['ledger.db']);
  copyFileSync(path, `${path}.copy`);
  expect(await dataOf(await open(`${path}.copy`), 'a')).toEqual(['0', '1']);
});

it('keeps each :memory: store to itself', async () => {
  const [one, another] = [await open(':memory:'), await open(':memory:')];
  await one.append('a', NO_STREAM, records('0'));
  expect([await dataOf(one, 'a'), await dataOf(another, 'a')]).toEqual([['0'], []]);
});

it('syncs its log at every commit, also when opened again', async () => {
  await (await openStore(path)).close();
  const { db } = await openWithConnection();
  expect(db.value('PRAGMA journal_mode')).toBe('wal');
  expect(db.value('PRAGMA synchronous')).toBe(2);
});

it('commits the appends of one turn together', async () => {
  const { store, db } = await openWithConnection();
  db.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  await Promise.all(Array.from({ length: 100 }, (_, n) => store.append(`s${n}`, NO_STREAM, records('0'))));
  // Each commit adds a page or more to the log.
  expect(db.prepare('PRAGMA wal_checkpoint').get().log).toBeLessThan(20);
});

it.each([
  `UPDATE events SET data = '1'`,
  'DELETE FROM events',
  `REPLACE INTO events (stream, revision, id, type, data, metadata) VALUES (1, 0, '', '', '1', '')`,
  `REPLACE INTO events VALUES (1, 1, 7, '', '', '1', '')`,
  `UPDATE streams SET name = 'b'`,
  'DELETE FROM streams',
  `REPLACE INTO streams (name) VALUES ('a')`,
])('refuses %s', async (sql) => {
  const store = await open(path);
  await store.append('a', NO_STREAM, records('0'));
  expect(() => outsider().exec(sql)).toThrow('the ledger is append-only');
  expect(await dataOf(store, 'a')).toEqual(['0']);
});

it('writes nothing of a group that finds the disk full, and recovers', async () => {
  const { store, db } = await openWithConnection();
  const big = records('1', `"${'x'.repeat(100_000)}"`);
  await store.append('a', NO_STREAM, records('0'));
  db.exec('PRAGMA max_page_count = 10');
  const group = [store.append('b', NO_STREAM, records('0')), store.append('a', 0, big)];
  expect(await Promise.all(group.map(outcome))).toEqual(['StoreUnavailable', 'StoreUnavailable']);
  await expect(store.append('a', 0, big)).rejects.toThrow('database or disk is full');
  expect([await dataOf(store, 'a'), await dataOf(store, 'b')]).toEqual([['0'], []]);

  db.exec('PRAGMA max_page_count = 1000');
  await store.append('a', 0, big);
  expect(await dataOf(store, 'a')).toHaveLength(3);
});

sweep('serves reads while an append waits for a lock, and gives up on a lock that is kept', async () => {
  const store = await open(path);
  const db = outsider().exec('BEGIN IMMEDIATE');
  const waiting = store.append('a', NO_STREAM, records('0'));
  await sleep(50);
  expect(await dataOf(store, 'a')).toEqual([]);
  db.exec('COMMIT');
  await waiting;

  db.exec('BEGIN IMMEDIATE');
  await expect(store.append('a', 0, records('1'))).rejects.toThrow(StoreUnavailable);
  db.exec('COMMIT');
  expect(await dataOf(store, 'a')).toEqual(['0']);
});

describe('leaves untouched, and will not open,', () => {
  it.each([
    ['a text file', () => writeFileSync(path, 'Session notes\n'), 'file is not a database'],
    ['a file of one byte', () => writeFileSync(path, '\n'), 'file is not a database'],
    [
      "another program's database",
      () => outsider().exec('CREATE TABLE recipes (name)').close(),
      'it holds data that is not a campaign ledger',
    ],
    [
      'a newer format',
      async () => {
        await (await openStore(path)).close();
        outsider().exec('PRAGMA user_version = 2').close();
      },
      'its format (2) is newer than this version reads (1), so upgrade campaign-ledger',
    ],
  ])('%s', async (_, make, reason) => {
    await make();
    const before = readFileSync(path);
    await expect(openStore(path)).rejects.toEqual(
      new CannotOpenStore(`Cannot open SQLite at ${path}: ${reason}.`),
    );
    expect(readFileSync(path).equals(before)).toBe(true);
  });

  it('a folder', async () => {
    await expect(openStore(dirname(path))).rejects.toThrow('it is a folder');
    await expect(openStore(`${path}/`)).rejects.toThrow('it is a folder');
  });
});

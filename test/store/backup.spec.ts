import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { backUpStore, NO_STREAM, openStore } from '@ledger/store';
import { PROGRAM, runProgram } from '@test/server';
import { Database } from '@test/sqlite';
import { sqlite } from '@test/stores';
import { sweep } from '@test/sweeps';
import { until } from '../third-parties/until.js';
import { open, started } from './cleanup.js';
import { dataOf, records } from './records.js';

// test/operations/stores.spec.ts restores a backup under a running server's cache.

let path, store;
const beside = (name) => join(dirname(path), name);
beforeEach(async () => {
  path = (await started(sqlite.start())).url;
  store = await open(path);
  await store.append('a', NO_STREAM, records('0', '1'));
});

it('copies an open store to one file that only its owner can read, and again to the same name', async () => {
  const file = beside('my backups/dés.db');
  const backup = () => runProgram(['backup', file], { env: { LEDGER_STORE: path } });
  expect(await backup()).toEqual({ code: 0, stdout: `Backed up SQLite at ${path} to ${file}\n`, stderr: '' });
  await store.append('a', 1, records('2'));
  expect((await backup()).code).toBe(0);

  expect(readdirSync(dirname(file))).toEqual(['dés.db']);
  expect([dirname(file), file].map((one) => statSync(one).mode & 0o777)).toEqual([0o700, 0o600]);
  const restored = await open(file);
  await restored.append('a', 2, records('3'));
  expect(await dataOf(restored, 'a')).toEqual(['0', '1', '2', '3']);
});

sweep('leaves no file behind when it is killed', async () => {
  const folder = beside('backups');
  // The copy waits for this lock, so the kill comes while its file is there.
  const locked = beside('locked.db');
  await backUpStore(path, locked);
  const holder = new Database(locked).exec('BEGIN EXCLUSIVE');
  const child = spawn(process.execPath, [PROGRAM, 'backup', join(folder, 'backup.db'), '--store', locked]);
  await until(() => existsSync(folder) && readdirSync(folder).length > 0);
  child.kill('SIGKILL');
  expect(await once(child, 'exit')).toEqual([null, 'SIGKILL']);
  holder.close();
  await until(() => readdirSync(folder).length === 0);
});

sweep("removes the unfinished copies that a power cut left, and nobody else's files", async () => {
  const folder = beside('backups');
  await backUpStore(path, join(folder, 'monday.db'));
  const { pid: ended } = spawnSync(process.execPath, ['--version']);
  renameSync(join(folder, 'monday.db'), join(folder, `monday.${ended}.partial`));
  writeFileSync(join(folder, `tuesday.db.${ended}.partial`), Buffer.alloc(8192));
  const kept = [`film.mkv.${ended}.partial`, `under-way.db.${process.ppid}.partial`];
  for (const name of kept) writeFileSync(join(folder, name), '');
  await backUpStore(path, join(folder, 'wednesday.db'));
  expect(readdirSync(folder).sort()).toEqual([...kept, 'wednesday.db']);
});

sweep('neither waits for a write under way nor copies it', async () => {
  const writer = new Database(path).exec(
    `BEGIN IMMEDIATE; INSERT INTO events VALUES (3, 1, 2, '', 'x', '2', '')`,
  );
  await backUpStore(path, beside('backup.db')).finally(() => writer.close());
  expect(await dataOf(await open(beside('backup.db')), 'a')).toEqual(['0', '1']);
});

sweep('says in one line that there is no store, and makes none', async () => {
  expect(await runProgram(['backup', 'backup.db'], { cwd: dirname(path) })).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(
      /^Cannot back up SQLite at .*data\/ledger.db to .*: the store does not exist\.\n$/,
    ),
  });
  expect(existsSync(beside('data'))).toBe(false);
});

sweep.each([
  ['the store', 'ledger.db', () => undefined, "the store's own files"],
  ["the store's log", 'ledger.db-wal', () => undefined, "the store's own files"],
  ['a link to the store', 'link', (file) => symlinkSync(path, file), "the store's own files"],
  ['another store', 'other.db', async (file) => (await openStore(file)).close(), 'not an earlier backup'],
  ['any other file', 'admin.key', (file) => writeFileSync(file, 'key'), 'not an earlier backup'],
])('will not write over %s', async (_, name, make, reason) => {
  await make(beside(name));
  const before = readFileSync(beside(name));
  await expect(backUpStore(path, beside(name))).rejects.toThrow(reason);
  expect(readFileSync(beside(name)).equals(before)).toBe(true);
});

sweep.each([
  ['a folder', () => dirname(path), 'that is a folder'],
  ['a new folder', () => beside('backups/'), 'give the name of a file'],
  ['standard output', () => '-', 'give the name of a file'],
])('will not write to %s', async (_, file, reason) => {
  await expect(backUpStore(path, file())).rejects.toThrow(reason);
});

sweep('keeps the earlier backup, and leaves nothing else, when it fails', async () => {
  const file = await backUpStore(path, beside('backups/backup.db'));
  writeFileSync(beside('notes.txt'), 'Session notes\n');
  await expect(backUpStore(beside('notes.txt'), file)).rejects.toThrow('file is not a database');
  expect(readdirSync(dirname(file))).toEqual(['backup.db']);
  expect(await dataOf(await open(file), 'a')).toEqual(['0', '1']);
});

sweep('points to pg_dump for PostgreSQL, without the password', async () => {
  await expect(backUpStore('postgres://gm:hunter2@127.0.0.1/ledger', beside('backup.db'))).rejects.toThrow(
    'Cannot back up PostgreSQL at postgres://127.0.0.1/ledger: this command copies SQLite files only, so use pg_dump.',
  );
});

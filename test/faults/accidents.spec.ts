// What hosts really do to a server's files, with the default store and no flag.
import { execFileSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { Checkout, notesOf, statusOf } from '@test/checkout';
import { Database } from '@test/sqlite';
import { sweep } from '@test/sweeps';
import { until } from '../third-parties/until.js';

const NOTES = ['one', 'two', 'three'];

async function afterAnEvening() {
  const host = await new Checkout().start();
  const table = await host.table();
  for (const text of NOTES) await table.ana.send('note.add', { text });
  return { host, ...table };
}

const removeData = (host: Checkout) => rmSync(dirname(host.store), { recursive: true });
const logIsEmpty = (host: Checkout) => until(() => statSync(`${host.store}-wal`).size === 0);

/** A backup's process outlives a killed server. It only reads, so if it closed the store last, the -wal file would stay. */
async function killWithItsJobs(host: Checkout) {
  await host.halt('SIGKILL');
  await until(() => !execFileSync('ps', ['-Aww', '-o', 'args']).includes(host.store));
}

async function notesInCopyOf(host: Checkout, key: string) {
  const elsewhere = new Checkout();
  mkdirSync(dirname(elsewhere.store));
  copyFileSync(host.store, elsewhere.store);
  return notesOf((await elsewhere.start()).caller(key));
}

it('has everything in ledger.db once its terminal is closed', async () => {
  const { host, ana } = await afterAnEvening();
  expect(await host.halt('SIGHUP')).toBe(0);
  expect(readdirSync(dirname(host.store)).filter((name) => name.startsWith('ledger.db-'))).toEqual([]);
  expect(await notesInCopyOf(host, ana.key)).toEqual(NOTES);
});

it('has everything in ledger.db while it runs, once the writing pauses', async () => {
  const { host, ana } = await afterAnEvening();
  await logIsEmpty(host);
  expect(await notesInCopyOf(host, ana.key)).toEqual(NOTES);
});

it('gets the campaign back with one command after the checkout is cleaned', async () => {
  const { host, ana, gm, admin } = await afterAnEvening();
  const identity = await ana.get('/v1/identity');
  await host.halt();
  removeData(host);

  for (const command of ['serve', 'demo']) {
    const { code, stderr } = await host.run(command, '--port', '0');
    expect(code).toBe(1);
    expect(stderr).toMatch(
      /^There is no store at .*\nThe one that was there was backed up .*\n {2}node \S+ restore \S+\.db\n.*--new\.\n$/,
    );
  }
  expect(existsSync(dirname(host.store))).toBe(false);

  expect(await host.run('restore')).toMatchObject({ code: 0, stderr: '' });
  await host.start();
  expect(await notesOf(ana)).toEqual(NOTES);
  expect(await ana.get('/v1/identity')).toEqual(identity);
  await gm.send('dice.roll', { formula: '1d20' });
  expect(await admin.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
});

describe.each([
  ['its data folder is removed', removeData, []],
  ['that happens with backups off', removeData, ['--backups', 'off']],
  ['its folder is renamed', (host) => renameSync(dirname(host.store), join(host.folder, 'old')), []],
  ['its -wal file is removed', (host) => rmSync(`${host.store}-wal`), []],
])('when, under a running server, %s', (what, accident, flags) => {
  (what.includes('data folder') ? it : sweep)(
    'refuses commands, and saves all that it had acknowledged',
    async () => {
      const host = await new Checkout().start('serve', ...flags);
      const { ana } = await host.table();
      for (const text of NOTES) await ana.send('note.add', { text });
      accident(host);
      expect(await ana.refused('note.add', { text: 'four' })).toMatchObject({
        status: 503,
        code: 'store-unavailable',
        detail: expect.stringMatching(/removed, moved or replaced.* Tell the host/),
      });
      expect((await ana.request('GET', '/health')).status).toBe(503);
      const { file } = await host.backedUp('rescued');
      await until(() => host.output.stderr.includes(`restore ${file}`));
      expect((await host.admin.get('/v1/backups')).failure.detail).toContain('has been removed or replaced');
      await host.halt('SIGKILL');

      if (!existsSync(host.store))
        expect((await host.run('serve', '--port', '0', ...flags)).stderr).toContain(file);
      expect((await host.run('restore')).code).toBe(0);
      await host.start();
      expect(await notesOf(ana)).toEqual(NOTES);
    },
  );
});

it('plays on when its folder is moved back, and saves the store again at the next removal', async () => {
  const { host, ana } = await afterAnEvening();
  const [data, away] = [dirname(host.store), join(host.folder, 'away')];
  renameSync(data, away);
  const first = await host.backedUp('rescued');
  renameSync(away, data);
  await until(() => host.output.stderr.includes('is back in its place'));
  expect((await host.admin.get('/v1/backups')).failure).toBeNull();
  await ana.send('note.add', { text: 'four' });
  removeData(host);
  await host.backedUp('rescued', first);
  await host.halt();
  await host.run('restore');
  await host.start();
  expect(await notesOf(ana)).toEqual([...NOTES, 'four']);
});

sweep('saves a removed store even if it is stopped in the same moment', async () => {
  const { host, ana } = await afterAnEvening();
  removeData(host);
  await host.halt('SIGINT');
  await host.run('restore');
  await host.start();
  expect(await notesOf(ana)).toEqual(NOTES);
});

it('makes no empty store when it is started in another folder, unless it is told to', async () => {
  const { host } = await afterAnEvening();
  await host.halt();
  const other = host.beside('elsewhere');
  const { code, stderr } = await other.run('serve', '--port', '0');
  expect([code, readdirSync(other.folder)]).toEqual([1, []]);
  expect(stderr).toContain(`There is one at ${host.store}`);
  await other.start('serve', '--new');
  expect(await other.admin.all('/v1/campaigns')).toEqual([]);
});

sweep('does the same for a store that is named by a relative path, and for no other name', async () => {
  const host = await new Checkout().start('serve', '--store', 'game.db');
  await host.table();
  await host.halt();
  const other = host.beside('elsewhere');
  expect(await other.run('serve', '--port', '0', '--store', 'game.db')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`There is one at ${join(host.folder, 'game.db')}`),
  });
  await other.start('serve', '--store', 'another.db');
  expect(other.output.stderr).not.toContain('game.db');
});

sweep('points to the backup when the store is spoilt', async () => {
  const { host, ana } = await afterAnEvening();
  await host.halt();
  writeFileSync(host.store, 'These bytes are no database.');
  expect(await host.run('serve', '--port', '0')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/ restore\nCannot open SQLite .*not a database/),
  });
  await host.run('restore');
  await host.start();
  expect(await notesOf(ana)).toEqual(NOTES);
});

sweep('plays the examples in a second clone, once it has said where the first store is', async () => {
  const { host } = await afterAnEvening();
  await host.halt();
  const other = await host.beside('clone').start('demo');
  expect(other.output.stderr).toMatch(
    new RegExp(`There is one at ${host.store}.*\nMaking an empty store here`),
  );
});

sweep('tells the restored examples from the fresh ones that it prints links to', async () => {
  const host = new Checkout();
  async function printedLinks() {
    await host.start('demo');
    await until(() => host.output.stdout.includes('#key='));
    return host.output.stdout;
  }
  const first = await printedLinks();
  expect(first).not.toContain('fresh copy');
  const gm = host.caller(/Shadows of Amber\n.*#key=(\S+)/.exec(first)[1]);
  await gm.send('note.add', { text: 'our own' });
  await host.halt();
  removeData(host);
  await host.run('restore');

  expect(await printedLinks()).toContain(
    'Shadows of Amber\n  This is a fresh copy. The campaign amber is still',
  );
  expect((await notesOf(gm)).at(-1)).toBe('our own');
});

describe('a backup that is copied over the store by hand', () => {
  async function withABackup() {
    const evening = await afterAnEvening();
    const { host, gm } = evening;
    const file = join(host.machine, 'friday.db');
    await host.run('backup', file);
    await gm.ok('DELETE', '/members/ben');
    await gm.send('note.add', { text: 'four' });
    return { ...evening, file };
  }

  it('is restored although the old -wal is in place, and brings back no revoked key', async () => {
    const { host, gm, ana, ben, admin, file } = await withABackup();
    await host.backUp();
    // A reader keeps these commits in the -wal file.
    const reader = new Database(host.store).exec('BEGIN; SELECT count(*) FROM events');
    await gm.send('note.add', { text: 'five' });
    await killWithItsJobs(host);
    copyFileSync(`${host.store}-wal`, join(host.machine, 'wal'));
    reader.close();
    await until(() => !existsSync(`${host.store}-wal`));
    copyFileSync(join(host.machine, 'wal'), `${host.store}-wal`);
    copyFileSync(file, host.store);

    await host.start();
    expect(await notesOf(ana)).toEqual(NOTES);
    expect(await statusOf(ben)).toBe(401);
    expect((await admin.get('/verification')).sound).toBe(true);
    const [, way] =
      /is older than its newest backup[^]*If you did not mean to go back.* restore (\S+)\n/.exec(
        host.output.stderr,
      );

    await host.halt();
    expect((await host.run('restore', way)).code).toBe(0);
    await host.start();
    expect((await notesOf(ana)).slice(0, 4)).toEqual([...NOTES, 'four']);
    expect(host.output.stderr).not.toContain('older');
  });

  it('stops a running server from writing, so that the two are not mixed', async () => {
    const { host, ana, ben, admin, file } = await withABackup();
    await host.backUp();
    await logIsEmpty(host);
    copyFileSync(file, host.store);
    expect(await ana.refused('note.add', { text: 'five' })).toMatchObject({
      status: 503,
      detail: expect.stringMatching(/copied over.* must restart the server/),
    });
    expect((await ana.request('GET', '/health')).status).toBe(503);
    await host.halt();
    await host.start();
    expect(await notesOf(ana)).toEqual(NOTES);
    expect(await statusOf(ben)).toBe(401);
    expect((await admin.get('/verification')).sound).toBe(true);
  });
});

sweep('takes a store of no bytes for a missing one', async () => {
  const { host } = await afterAnEvening();
  await host.halt();
  writeFileSync(host.store, '');
  expect((await host.run('serve', '--port', '0')).stderr).toContain('To get it back');
});

sweep('keeps the backups of another store in data outside the checkout too', async () => {
  const host = await new Checkout().start('serve', '--store', 'data/game.db');
  await host.table();
  await host.halt();
  removeData(host);
  const { stderr } = await host.run('serve', '--port', '0', '--store', 'data/game.db');
  expect(stderr).toMatch(/To get it back, run:\n.* --store \S+game\.db\n/);
});

sweep('refuses a plain copy that is put back beside a later -wal, and leaves the copy as it is', async () => {
  const { host, ana } = await afterAnEvening();
  await host.halt();
  const copy = readFileSync(host.store);
  await host.start();
  for (let count = 0; count < 60; count++) await ana.send('note.add', { text: 'later '.repeat(200) });
  await logIsEmpty(host);
  // A reader keeps this commit in the -wal file.
  const reader = new Database(host.store).exec('BEGIN; SELECT count(*) FROM events');
  await ana.send('note.add', { text: 'last' });
  await killWithItsJobs(host);
  const log = readFileSync(`${host.store}-wal`);
  reader.close();
  await until(() => !existsSync(`${host.store}-wal`));
  writeFileSync(`${host.store}-wal`, log);
  utimesSync(`${host.store}-wal`, 0, 0);
  writeFileSync(host.store, copy);

  expect(await host.run('serve', '--port', '0')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('remove the -wal'),
  });
  expect(readFileSync(host.store).equals(copy)).toBe(true);
  for (const suffix of ['-wal', '-shm']) rmSync(host.store + suffix, { force: true });
  await host.start();
  expect(await notesOf(ana)).toEqual(NOTES);
});

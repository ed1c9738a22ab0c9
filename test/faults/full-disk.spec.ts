import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import {
  chownSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  rmSync,
  statSync,
  watch,
  writeFileSync,
} from 'node:fs';
import { extname, join } from 'node:path';
import { query } from '@test/postgres';
import { PROGRAM, scratchFolder, Server } from '@test/server';
import { describeEachStore, postgres } from '@test/stores';
import { sweep } from '@test/sweeps';
import { afterTest, started } from '../store/cleanup.js';
import { expectIntact, trollTable, until, Writers } from './writers.js';

const MEGABYTE = 1024 * 1024;

function mount(folder: string, megabytes: number) {
  return spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${megabytes}m`, 'tmpfs', folder]).status === 0;
}

function release(folder: string) {
  spawnSync('umount', ['--lazy', folder]);
  rmSync(folder, { recursive: true, force: true });
}

const trial = scratchFolder();
const canMount = process.platform === 'linux' && mount(trial, 1);
release(trial);

const canLimitFiles = spawnSync('prlimit', ['--version']).status === 0;

/** A real file system of its own, which can be filled to the last byte. */
function smallDisk(megabytes: number) {
  const folder = scratchFolder();
  afterTest(() => release(folder));
  expect(mount(folder, megabytes)).toBe(true);
  const ballast = join(folder, 'ballast');
  return {
    folder,
    fill: () =>
      expect(() => writeFileSync(ballast, Buffer.alloc(megabytes * MEGABYTE + 1))).toThrow('ENOSPC'),
    free: () => rmSync(ballast),
  };
}

async function expectToWeather(server: Server, disk: { fill(): unknown; free(): unknown }) {
  const { gm } = await trollTable(server);
  const writers = new Writers([gm]);
  await writers.progress();
  await disk.fill();
  await until(() => writers.setbacks.length >= 16, 'commands are refused');
  expect((await gm.get('/verification')).sound).toBe(true);
  await disk.free();
  await writers.progress();
  await writers.stop();
  expect(new Set(writers.setbacks)).toEqual(new Set(['store-unavailable']));
  await expectIntact(gm, writers.acknowledged);
  await server.restart({ signal: 'SIGKILL' });
  await expectIntact(gm, writers.acknowledged);
}

/** With no command sent meanwhile, as when a load balancer has taken the server out. */
async function expectHealthToFollow(server: Server, disk: { fill(): unknown; free(): unknown }) {
  const { gm } = await server.table();
  const health = async () => (await gm.request('GET', '/health')).status;
  await disk.fill();
  const note = { text: randomBytes(4000).toString('hex') };
  await until(async () => (await gm.request('POST', '/commands/note.add', note)).status === 503, 'a refusal');
  expect([await health(), await health()]).toEqual([503, 503]);
  await disk.free();
  expect(await health()).toBe(200);
}

const where = (possible: boolean) => (possible ? it : it.skip);

describe('lack of space on SQLite', () => {
  where(canMount)('refuses commands while a tmpfs under the store and the cache is full', async () => {
    const disk = smallDisk(16);
    const store = join(disk.folder, 'ledger.db');
    const server = await started(Server.start({ store, args: ['--cache', `${store}.cache`] }));
    await expectToWeather(server, disk);
    await expectHealthToFollow(server, disk);
    await until(async () => (await server.admin.get('/v1/backups')).failure, 'a backup is given up');
    expect(await server.admin.get('/v1/backups')).toMatchObject({
      items: [],
      failure: { detail: expect.any(String) },
    });
  });

  where(canLimitFiles)('refuses commands while no file may grow', async () => {
    const server = await started(Server.start());
    const limit = (bytes) => execFileSync('prlimit', [`--pid=${server.pid}`, `--fsize=${bytes}:`]);
    await expectToWeather(server, {
      fill: () => limit(statSync(`${server.store}-wal`).size),
      free: () => limit('unlimited'),
    });
  });
});

describeEachStore(
  'lack of space',
  (kind) => {
    where(canMount)('refuses commands while a tmpfs under its tables is full', async () => {
      const disk = smallDisk(24);
      const cluster = await started(kind.start());
      const [{ data_directory: data }] = await query(cluster.url, 'SHOW data_directory');
      const tables = join(disk.folder, 'tables');
      mkdirSync(tables);
      chownSync(tables, statSync(data).uid, statSync(data).gid);
      await query(cluster.url, `CREATE TABLESPACE small LOCATION '${tables}'`);
      const store = await cluster.newDatabase('TABLESPACE small');
      const server = await started(Server.start({ store }));
      await expectToWeather(server, disk);
      await expectHealthToFollow(server, disk);
    });

    // For machines that cannot mount, a trigger stands in for the disk.
    where(!canMount)('refuses commands while it raises disk_full', async () => {
      const { url } = await started(kind.start());
      await expectToWeather(await started(Server.start({ store: url })), {
        fill: () =>
          query(
            url,
            `CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
             CREATE TRIGGER no_room BEFORE INSERT ON campaign_ledger.events EXECUTE FUNCTION no_room()`,
          ),
        free: () => query(url, 'DROP FUNCTION no_room CASCADE'),
      });
    });
  },
  [postgres],
);

sweep('refuses an import that has no temporary folder to wait in', async () => {
  const server = await started(Server.start({ env: { TMPDIR: join(scratch(), 'missing') } }));
  const { admin, gm } = await server.table();
  const { body } = await admin.request('POST', '/v1/imports', await admin.get('/export'));
  expect(body).toMatchObject({ status: 503, code: 'no-room-for-import' });
  expect((await gm.request('GET', '/tables.sqlite')).body).toMatchObject({
    status: 503,
    code: 'no-room-for-tables',
  });
});

where(canMount)(
  'refuses the tables while the temporary folder is full, and leaves nothing in it',
  async () => {
    const disk = smallDisk(1);
    const server = await started(Server.start({ env: { TMPDIR: disk.folder } }));
    const { gm } = await server.table();
    disk.fill();
    expect((await gm.request('GET', '/tables.sqlite')).body).toMatchObject({
      status: 503,
      code: 'no-room-for-tables',
    });
    disk.free();
    expect((await gm.request('GET', '/tables.sqlite')).status).toBe(200);
    expect(readdirSync(disk.folder)).toEqual([]);
  },
);

where(canMount)('refuses an import while the temporary folder is full, and takes it afterwards', async () => {
  const disk = smallDisk(1);
  const server = await started(Server.start({ env: { TMPDIR: disk.folder } }));
  const { admin } = await server.table();
  const file = await admin.get('/export');
  disk.fill();
  const { body } = await admin.request('POST', '/v1/imports?id=copy', file);
  expect(body).toMatchObject({ status: 503, code: 'no-room-for-import' });
  disk.free();
  expect((await admin.ok('POST', '/v1/imports?id=copy', file)).id).toBe('copy');
});

it('makes no file for the tables but one that it has removed by the time that they are sent', async () => {
  const folder = scratch();
  const server = await started(Server.start({ env: { TMPDIR: folder } }));
  const { gm } = await server.table();
  const made = new Set();
  const watcher = watch(folder, (_, name) => made.add(extname(name)));
  afterTest(() => watcher.close());
  await gm.get('/tables.sqlite');
  expect([[...made], readdirSync(folder)]).toEqual([['.sqlite'], []]);
});

where(existsSync('/dev/full'))('serves, and stops, when its log cannot be written', async () => {
  const child = spawn(process.execPath, [PROGRAM, 'serve', '--port', '0', '--backups', 'off'], {
    cwd: scratch(),
    env: {},
    stdio: ['ignore', 'pipe', openSync('/dev/full', 'w')],
  });
  afterTest(() => child.kill('SIGKILL'));
  const [url] = /http:\S+/.exec(String(await once(child.stdout, 'data')));
  for (let count = 0; count < 5; count++) expect((await fetch(`${url}/health`)).status).toBe(200);
  child.kill();
  expect(await once(child, 'exit')).toEqual([0, null]);
});

function scratch() {
  const folder = scratchFolder();
  afterTest(() => rmSync(folder, { recursive: true }));
  return folder;
}

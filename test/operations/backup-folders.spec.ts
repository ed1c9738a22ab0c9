// A host may change --backups, and its folder may be on a disk that is away.
import { existsSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Checkout, notesOf, statusOf } from '@test/checkout';
import { sweep } from '@test/sweeps';
import { filesHolding } from '@test/traces';
import { until } from '../third-parties/until.js';

const NAMED = ['--backups', '../disk'];

sweep.each([
  ['the usual folder to a named one', [], NAMED],
  ['a named folder to the usual one', NAMED, []],
  ['one named folder to another', NAMED, ['--backups', '../stick']],
  ['a named folder to none', NAMED, ['--backups', 'off']],
])('still erases from earlier backups after a change from %s', async (_, before, after) => {
  const host = await new Checkout().start('serve', ...before);
  const { id } = await host.table({ name: 'Zanzibar' });
  await host.halt();
  expect(filesHolding('Zanzibar', host.machine).length).toBeGreaterThan(1);
  await host.start('serve', ...after);
  await host.admin.ok('DELETE', `/v1/campaigns/${id}?confirm=${id}`);
  await host.halt();
  expect(filesHolding('Zanzibar', host.machine)).toEqual([]);
});

sweep('finds the later backups and their revocations, though --backups is then left out', async () => {
  const host = await new Checkout().start();
  const { gm, ana, ben } = await host.table();
  await host.halt();
  const early = await host.backUp();
  await host.start('serve', ...NAMED);
  await gm.ok('DELETE', '/members/ben');
  await ana.send('note.add', { text: 'later' });
  for (const [file, notes] of [
    [[], ['later']],
    [[early], []],
  ]) {
    await host.halt();
    rmSync(dirname(host.store), { recursive: true });
    expect((await host.run('restore', ...file)).code).toBe(0);
    await host.start();
    expect([await notesOf(ana), await statusOf(ben)]).toEqual([notes, 401]);
  }
});

sweep('does not call a deletion done while the disk with the backups is unplugged', async () => {
  const host = await new Checkout().start('serve', '--backups', 'usb/backups');
  const { id } = await host.table({ name: 'Zanzibar' });
  await host.backedUp('access');
  const remove = () => host.admin.request('DELETE', `/v1/campaigns/${id}?confirm=${id}`);
  const [plugged, away] = ['usb', 'away'].map((name) => join(host.folder, name));
  renameSync(plugged, away);
  expect((await remove()).body.code).toBe('erasure-unfinished');
  renameSync(away, plugged);
  expect((await remove()).status).toBe(204);
  expect(filesHolding('Zanzibar', plugged)).toEqual([]);
});

/** The last backups, which alone know that Ben has been revoked, are on a disk that is unplugged. */
async function withDiskAway() {
  const host = await new Checkout().start();
  const table = await host.table();
  await host.halt();
  const early = await host.backUp();
  await host.start('serve', ...NAMED);
  await table.gm.ok('DELETE', '/members/ben');
  await host.halt();
  const [disk, away] = ['disk', 'away'].map((name) => join(host.machine, name));
  renameSync(disk, away);
  return { host, early, disk, plugIn: () => renameSync(away, disk), ...table };
}

it('neither starts empty nor restores an earlier backup by itself while the last ones are away', async () => {
  const { host, disk, plugIn, ana, ben } = await withDiskAway();
  rmSync(dirname(host.store), { recursive: true });
  for (const command of [['serve', '--port', '0', ...NAMED], ['restore']])
    expect(await host.run(...command)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(`went to ${disk}/.* Put it back`),
    });
  expect([existsSync(host.store), existsSync(disk)]).toEqual([false, false]);
  plugIn();
  expect((await host.run('restore')).code).toBe(0);
  await host.start();
  expect([await statusOf(ana), await statusOf(ben)]).toEqual([200, 401]);
});

sweep('restores a named backup meanwhile, but does not call that complete', async () => {
  const { host, early } = await withDiskAway();
  rmSync(dirname(host.store), { recursive: true });
  expect(await host.run('restore', early)).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^Restored [^]*NOT carried over/),
  });
});

sweep('plays on meanwhile, tells the admin, and makes no folder in the place of the disk', async () => {
  const { host, disk, ana } = await withDiskAway();
  await host.start('serve', ...NAMED);
  await ana.send('note.add', { text: 'one' });
  await until(async () => (await host.admin.get('/v1/backups')).failure?.detail.includes(`${disk} is gone`));
  await host.halt();
  expect(existsSync(disk)).toBe(false);
});

sweep('goes on backing up when an earlier folder cannot be read, and names that folder', async () => {
  const { host, disk } = await withDiskAway();
  // Permissions would not stop root, who may be running this.
  symlinkSync(disk, disk);
  await host.start();
  await host.backedUp('start');
  expect(await host.admin.get('/v1/backups')).toMatchObject({
    failure: null,
    outOfReach: [
      { folder: expect.stringContaining(disk), detail: expect.stringContaining('cannot be read') },
    ],
  });
});

sweep('makes an empty store where the last was thrown away with its backups', async () => {
  const host = new Checkout();
  const scratch = join(host.machine, 'scratch');
  const store = ['--store', join(scratch, 'ledger.db')];
  for (const flags of [[], [], ['--new', '--backups', scratch], ['--new', '--backups', scratch]]) {
    await host.start('serve', ...store, ...flags);
    await host.table();
    await host.backedUp('access');
    await host.halt();
    rmSync(scratch, { recursive: true });
  }
});

sweep('says what is lost if it is stopped with a removed store that it cannot save anywhere', async () => {
  const host = new Checkout();
  writeFileSync(join(host.machine, 'home'), '');
  await (await host.start()).table();
  rmSync(dirname(host.store), { recursive: true });
  writeFileSync(dirname(host.store), '');
  await until(() => host.output.stderr.includes('before you stop the server, which has the only copy'));
  await host.halt();
  expect(host.output.stderr).toContain('since the last backup is lost');
});

sweep('reads the list of folders as an editor may have saved it', async () => {
  const { host, plugIn, ana, ben } = await withDiskAway();
  plugIn();
  const list = join(host.machine, 'home/campaign-ledger/backups/folders.jsonl');
  const lines = readFileSync(list, 'utf8').trim().split('\n');
  writeFileSync(list, `\uFEFF${lines.join(' \r\n\r\n')}\r\nnot JSON`);
  rmSync(dirname(host.store), { recursive: true });
  expect((await host.run('restore')).code).toBe(0);
  await host.start();
  expect([await statusOf(ana), await statusOf(ben)]).toEqual([200, 401]);
});

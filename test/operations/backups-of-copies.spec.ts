// A store may be moved or copied, and each copy has backups of its own.
import { copyFileSync, cpSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Checkout, notesOf, statusOf } from '@test/checkout';
import { sweep } from '@test/sweeps';
import { filesHolding } from '@test/traces';

function copyOf(host: Checkout, name: string) {
  const copy = host.beside(name);
  cpSync(host.folder, copy.folder, { recursive: true });
  return copy;
}

const outOfReach = async (host: Checkout) => (await host.admin.get('/v1/backups')).outOfReach;

sweep("keeps its backups when the checkout moves, and leaves another's alone when it is copied", async () => {
  const first = await new Checkout().start();
  const { id } = await first.table({ name: 'Zanzibar' });
  const file = await first.backUp();
  await first.halt();
  const remove = (host: Checkout) => host.admin.ok('DELETE', `/v1/campaigns/${id}?confirm=${id}`);

  const copy = copyOf(first, 'copy');
  await remove(await copy.start());
  expect(readFileSync(file, 'latin1')).toContain('Zanzibar');

  const moved = first.beside('moved');
  renameSync(dirname(first.store), dirname(moved.store));
  await remove(await moved.start());
  await Promise.all([copy.halt(), moved.halt()]);
  expect(filesHolding('Zanzibar', join(first.machine, 'home'))).toEqual([]);
});

sweep('erases from the backups of the store that it was copied from, once that is gone', async () => {
  const first = await new Checkout().start();
  const { id } = await first.table({ name: 'Zanzibar' });
  await first.halt();
  const second = copyOf(first, 'second');
  await second.start();
  rmSync(first.folder, { recursive: true });
  await second.admin.ok('DELETE', `/v1/campaigns/${id}?confirm=${id}`);
  await second.halt();
  expect(filesHolding('Zanzibar', first.machine)).toEqual([]);
});

sweep.each([
  ['kept what the copy deleted', { deletesFirst: true, playsOn: false }],
  ['played on, and kept what the copy deleted', { deletesFirst: true, playsOn: true }],
  ['played on without the copy', { deletesFirst: false, playsOn: true }],
])('leaves a lost store its backups, if it %s', async (_, { deletesFirst, playsOn }) => {
  const host = await new Checkout().start();
  const { id, ana } = await host.table();
  await ana.send('note.add', { text: 'one' });
  await host.halt();
  const sandbox = copyOf(host, 'sandbox');
  const remove = () => sandbox.admin.ok('DELETE', `/v1/campaigns/${id}?confirm=${id}`);
  await sandbox.start();
  if (deletesFirst) await remove();
  await sandbox.halt();
  if (playsOn) {
    await host.start();
    await ana.send('note.add', { text: 'two' });
    await host.halt();
  }
  rmSync(dirname(host.store), { recursive: true });
  await sandbox.start();
  if (!deletesFirst) await remove();
  await sandbox.backUp();

  expect((await host.run('restore')).code).toBe(0);
  await host.start();
  expect(await notesOf(ana)).toEqual(playsOn ? ['one', 'two'] : ['one']);
});

it("names a copy's backups while the copy is there, and erases from them once it is thrown away", async () => {
  const host = await new Checkout().start();
  const [{ id }, kept] = [await host.table({ name: 'Zanzibar' }), await host.table()];
  await host.halt();
  const trial = await copyOf(host, 'trial').start();
  await trial.caller(kept.ana.key).send('note.add', { text: 'only tried' });
  const folder = dirname(await trial.backUp());
  await trial.halt();
  await host.start();
  expect(await outOfReach(host)).toEqual([{ folder, detail: expect.stringContaining(trial.store) }]);

  rmSync(trial.folder, { recursive: true });
  expect(await outOfReach(host)).toEqual([]);
  await host.admin.ok('DELETE', `/v1/campaigns/${id}?confirm=${id}`);
  expect(await notesOf(kept.ana)).toEqual([]);
  await host.halt();
  expect(filesHolding('Zanzibar', host.machine)).toEqual([]);
});

sweep('takes its backups along when it moves, although it then backs up to another disk', async () => {
  const host = await new Checkout().start();
  const { id } = await host.table({ name: 'Zanzibar' });
  await host.halt();
  const moved = host.beside('moved');
  renameSync(dirname(host.store), dirname(moved.store));
  await moved.start('serve', '--backups', '../usb');
  const { ana } = await moved.table();
  await moved.halt();
  rmSync(dirname(moved.store), { recursive: true });
  expect((await moved.run('restore')).code).toBe(0);
  await moved.start('serve', '--backups', '../usb');
  expect(await statusOf(ana)).toBe(200);
  await moved.admin.ok('DELETE', `/v1/campaigns/${id}?confirm=${id}`);
  await moved.halt();
  expect(filesHolding('Zanzibar', host.machine)).toEqual([]);
});

describe('an old backup that is copied by hand into a new clone, with the old checkout gone', () => {
  async function inNewClone(playOn: (table) => Promise<unknown>) {
    const host = await new Checkout().start();
    const table = await host.table();
    const clone = host.beside('clone');
    mkdirSync(dirname(clone.store));
    await host.run('backup', clone.store);
    await table.ana.send('note.add', { text: 'later' });
    await playOn(table);
    await host.halt();
    rmSync(host.folder, { recursive: true });
    return { clone, ana: clone.caller(table.ana.key), ben: clone.caller(table.ben.key) };
  }

  const commandsIn = (text: string) =>
    Object.fromEntries(
      [...text.matchAll(/^ {2}node \S+ (.*)/gm)].map(([, typed]) => [typed.split(' ')[0], typed.split(' ')]),
    );

  describe.each([
    [['restore'], ['later'], 401],
    [['carry-over', 'backup'], [], 401],
    [['backup'], [], 200],
  ])('is not served with a revoked key until the host has chosen %j', (chosen, notes, status) => {
    (chosen.length > 1 ? it : sweep)('and then as they chose', async () => {
      const { clone, ana, ben } = await inNewClone(({ gm }) => gm.ok('DELETE', '/members/ben'));
      const { code, stderr } = await clone.run('serve', '--port', '0');
      expect(code).toBe(1);
      for (const name of chosen) expect((await clone.run(...commandsIn(stderr)[name])).code).toBe(0);
      await clone.start();
      expect([await notesOf(ana), await statusOf(ben)]).toEqual([notes, status]);
    });
  });

  sweep('is served if it lacks only play, which the command that it prints gets back', async () => {
    const { clone, ana } = await inNewClone(({ gm }) => gm.send('dice.roll', { formula: '1d20' }));
    await clone.start();
    expect(await notesOf(ana)).toEqual([]);
    await clone.halt();
    expect((await clone.run(...commandsIn(clone.output.stderr).restore)).code).toBe(0);
    await clone.start();
    expect(await notesOf(ana)).toEqual(['later']);
  });
});

sweep("keeps in an earlier release's store what was deleted in a trial on a copy of it", async () => {
  const host = new Checkout();
  mkdirSync(dirname(host.store));
  copyFileSync('test/golden/rules-2/ledger.db', host.store);
  const trial = await copyOf(host, 'trial').start();
  const idsOf = async ({ admin }: Checkout) => (await admin.all('/v1/campaigns')).map(({ id }) => id);
  const ids = await idsOf(trial);
  await trial.admin.ok('DELETE', `/v1/campaigns/${ids[0]}?confirm=${ids[0]}&forks=keep`);
  await trial.halt();
  rmSync(trial.folder, { recursive: true });

  expect((await host.run('serve', '--port', '0')).stderr).toContain(`a copy of it at ${trial.store}`);
  await host.backUp();
  expect(await idsOf(await host.start())).toEqual(ids);
});

sweep('asks before it restores beside a relative store that is still in another folder', async () => {
  const flags = ['--store', 'game.db'];
  const host = await new Checkout().start('serve', ...flags);
  await host.table();
  await host.halt();
  expect(await host.beside('elsewhere').run('restore', ...flags)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`of ${join(host.folder, 'game.db')}, which is still there`),
  });
});

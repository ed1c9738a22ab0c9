import { copyFileSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { LedgerClient } from '@ledger/client';
import { Checkout, notesOf } from '@test/checkout';
import { ALLOW_RECEIVER, withReceiver } from '@test/receiver';
import { ADMIN_KEY } from '@test/server';
import { Database } from '@test/sqlite';
import { sweep } from '@test/sweeps';
import { filesHolding } from '@test/traces';
import { until } from '../third-parties/until.js';

const listening = withReceiver();

/** Serves a backup on another machine. */
async function serveCopyOf(file: string) {
  const other = new Checkout();
  mkdirSync(dirname(other.store));
  copyFileSync(file, other.store);
  return other.start('serve', '--backups', 'off');
}

it("backs up a new campaign, a session's end and a stop, outside the checkout and for its owner alone", async () => {
  const host = await new Checkout().start();
  const client = new LedgerClient({ url: host.url, key: ADMIN_KEY });
  expect(await client.backups()).toMatchObject({ automatic: 'on', items: [], failure: null });
  const { gm, ana } = await host.table();
  await host.backedUp('access');
  await gm.send('session.start');
  await ana.send('note.add', { text: 'one' });
  await gm.send('session.end');
  const { file, sound, bytes } = await host.backedUp('session');

  expect(file.startsWith(join(host.machine, 'home'))).toBe(true);
  expect(host.output.stdout).toContain(`Backups go to ${dirname(dirname(file))}`);
  expect([sound, bytes]).toEqual([true, statSync(file).size]);
  expect([dirname(file), file].map((one) => statSync(one).mode & 0o777)).toEqual([0o700, 0o600]);
  expect(await notesOf((await serveCopyOf(file)).caller(ana.key))).toEqual(['one']);
  expect((await gm.request('GET', '/v1/backups')).body.code).toBe('admin-only');

  await ana.send('note.add', { text: 'two' });
  await host.halt();
  const before = await (await host.start()).backups();
  expect(before[0].reason).toBe('stop');
  await host.halt();
  expect(await (await host.start()).backups()).toEqual(before);
});

it.each([
  ['a day after the last', '2020-01-01'],
  ['after one that is dated 2099', '2099-01-01'],
])('backs up %s, once something has changed', async (_, day) => {
  const host = await new Checkout().start();
  const { ana } = await host.table();
  await host.halt();
  const [{ file }] = await (await host.start()).backups();
  await host.halt();
  const dated = join(dirname(file), basename(file).replace(/\d{4}-\d\d-\d\d/, day));
  renameSync(file, dated);
  await host.start();
  await ana.send('note.add', { text: 'one' });
  expect((await host.backedUp('daily')).file).not.toBe(dated);
});

it("backs up an earlier release's store before it writes to it", async () => {
  const host = new Checkout();
  mkdirSync(dirname(host.store));
  copyFileSync('test/golden/rules-1/ledger.db', host.store);
  const count = (file) => {
    const db = new Database(file, { readOnly: true });
    const rows = db.prepare('SELECT count(*) AS rows FROM events').get().rows;
    db.close();
    return rows;
  };
  const rows = count(host.store);
  await host.start();
  const upgrade = (await host.backups()).at(-1);
  expect(upgrade).toMatchObject({ reason: 'upgrade', sound: true });
  expect(count(upgrade.file)).toBe(rows);
  await host.halt();
  // This release has given the store a signing key.
  expect(count(host.store)).toBeGreaterThan(rows);

  const manifest = join(dirname(upgrade.file), 'newest.json');
  const upgrades = async () =>
    (await (await host.start()).backups()).filter(({ reason }) => reason === 'upgrade');
  expect(await upgrades()).toHaveLength(1);
  await host.halt();
  writeFileSync(manifest, readFileSync(manifest, 'utf8').replace(/"release": ".*"/, '"release": "0.9.0"'));
  expect(await upgrades()).toHaveLength(2);
});

it('erases a deleted campaign, redacted words and an ended webhook from every backup, which stays sound', async () => {
  const host = await new Checkout().start('serve', ...ALLOW_RECEIVER);
  const [doomed, { id, gm, ana }] = [await host.table({ name: 'Zanzibar' }), await host.table()];
  await doomed.gm.send('note.add', { text: 'Quetzal' });
  const { seq } = await ana.send('note.add', { text: 'Marmalade' });
  await ana.send('note.add', { text: 'kept' });
  const fork = await gm.ok('POST', '/forks', { name: 'What if' });
  const webhook = await gm.ok('POST', '/webhooks', { url: `${listening.receiver.inbox().url}?Xylophone` });
  const file = await host.backUp();
  // A store that has been replaced is not thinned out.
  const kept = file.replace('manual', 'replaced');
  renameSync(file, kept);
  await host.backUp();
  const holding = (word: string) => filesHolding(word, join(host.machine, 'home')).length;
  for (const word of ['Zanzibar', 'Quetzal', 'Marmalade', 'Xylophone'])
    expect(holding(word)).toBeGreaterThan(1);

  const inKept = (word: string) => readFileSync(kept, 'latin1').includes(word);
  await host.admin.ok('DELETE', `/v1/campaigns/${doomed.id}?confirm=${doomed.id}`);
  expect(['Zanzibar', 'Quetzal', 'Marmalade'].map(inKept)).toEqual([false, false, true]);
  await ana.send('ledger.redact', { entry: seq });
  expect(inKept('Marmalade')).toBe(false);
  await gm.ok('DELETE', `/webhooks/${webhook.id}`);
  await until(() => holding('Xylophone') === 0);
  await host.halt();
  for (const word of ['Zanzibar', 'Quetzal', 'Marmalade', 'Xylophone', webhook.secret])
    expect(holding(word)).toBe(0);

  const copy = await serveCopyOf(kept);
  expect((await copy.admin.all('/v1/campaigns')).map((one) => one.id)).toEqual([id, fork.id]);
  expect(await notesOf(copy.caller(ana.key))).toEqual(['kept']);
  for (const one of [id, fork.id]) expect((await copy.admin.in(one).get('/verification')).sound).toBe(true);
});

sweep(
  'does not call a deletion done while a backup cannot be erased from, and erases the others',
  async () => {
    const host = await new Checkout().start();
    const { id } = await host.table({ name: 'Zanzibar' });
    const [spoilt, other] = [await host.backUp(), await host.backUp()];
    writeFileSync(spoilt, readFileSync(spoilt).fill(0, 0, 100));
    const remove = () => host.admin.request('DELETE', `/v1/campaigns/${id}?confirm=${id}`);
    expect((await remove()).body.code).toBe('erasure-unfinished');
    expect((await host.admin.get('/v1/backups')).failure.detail).toContain(`Cannot erase from ${spoilt}`);
    expect(readFileSync(other, 'latin1')).not.toContain('Zanzibar');
    rmSync(spoilt);
    expect((await remove()).status).toBe(204);
  },
);

sweep('marks the backup of a damaged campaign, and says which it is', async () => {
  const host = await new Checkout().start();
  const { id, ana } = await host.table();
  const { seq } = await ana.send('note.add', { text: 'Marmalade' });
  await host.halt();
  new Database(host.store)
    .exec(`DROP TRIGGER events_refuse_update; UPDATE events SET data = replace(data, 'Marmalade', 'Jam')`)
    .close();
  const { code, stdout, stderr } = await host.run('backup');
  expect([code, stderr]).toEqual([1, `The campaign ${id} is damaged at event ${seq}.\n`]);
  expect(stdout).toMatch(/-manual-damaged\.db\n$/);
});

sweep('goes by --backups: a folder, or off, and refuses one that it cannot use', async () => {
  const host = await new Checkout().start('serve', '--backups', 'my backups');
  await host.table();
  expect((await host.backedUp('access')).file.startsWith(join(host.folder, 'my backups'))).toBe(true);
  await host.halt();

  await host.start('serve', '--backups', 'OFF');
  await host.table();
  expect(await host.admin.get('/v1/backups')).toMatchObject({ automatic: 'off', items: [] });
  await host.halt();
  expect(filesHolding('SQLite format', join(host.machine, 'home'))).toEqual([]);

  expect(await host.run('serve', '--backups', 'data/ledger.db/backups')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^Cannot use the backups folder .*Choose another with --backups\.\n$/),
  });
});

sweep("plays on, and tells the admin, when the user's data folder cannot be written", async () => {
  const host = new Checkout();
  writeFileSync(join(host.machine, 'home'), '');
  await host.start();
  const { ana } = await host.table();
  await until(() => host.output.stderr.includes('"level":50'));
  expect((await host.admin.get('/v1/backups')).failure.detail).toMatch(/^Cannot back up .*not a directory/);
  const { seq } = await ana.send('note.add', { text: 'Marmalade' });
  await ana.send('ledger.redact', { entry: seq });
  await host.halt();
  await (await host.start()).halt();

  // But it does not write to an earlier release's store that it cannot back up.
  copyFileSync('test/golden/rules-2/ledger.db', host.store);
  expect(await host.run('serve', '--port', '0')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('only once it has a backup'),
  });
});

import { existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { BACK_UP } from '@test/backups';
import { Checkout, notesOf, statusOf } from '@test/checkout';
import { ALLOW_RECEIVER, withReceiver } from '@test/receiver';
import { runProgram, Server } from '@test/server';
import { Database } from '@test/sqlite';
import { describeEachStore, postgres } from '@test/stores';
import { sweep } from '@test/sweeps';
import { filesHolding } from '@test/traces';
import { started } from '../store/cleanup.js';
import { until } from '../third-parties/until.js';

const listening = withReceiver();

/** Plays before a backup and after it, and gives the checks on what must hold once it is restored. */
async function playAround(host: Checkout | Server, backUp: () => Promise<unknown>) {
  const withKey = async (answer) => {
    const made = await answer;
    return Object.assign(host.caller(made.key), { id: made.id });
  };
  const hook = async (caller) => {
    const inbox = listening.receiver.inbox();
    return Object.assign(inbox, await caller.ok('POST', '/webhooks', { url: inbox.url }));
  };
  const doomed = await host.table({ name: 'Zanzibar' });
  const { id, gm, ana, ben, cy, eye, admin } = await host.table();
  const regretted = await ana.send('note.add', { text: 'Marmalade' });
  await ana.send('note.add', { text: 'before' });
  const leaked = await withKey(gm.ok('POST', '/members/gm/keys', { name: 'Leaked' }));
  const oldHook = await hook(gm);
  const fork = await gm.ok('POST', '/forks', { name: 'What if' });
  await gm.ok('POST', `/forks/${fork.id}/opening`);
  const code = await withKey(ana.ok('POST', '/members/ana/keys', { name: 'Chat', commands: [], code: true }));
  await backUp();

  await ana.send('note.add', { text: 'after' });
  const thief = await withKey(leaked.ok('POST', '/members', { name: 'Thief', role: 'gm' }));
  const thiefsHook = await hook(thief);
  await gm.ok('DELETE', `/members/gm/keys/${leaked.id}`);
  await gm.ok('DELETE', '/members/ben');
  const newCy = await withKey(gm.ok('POST', '/members/cy/key'));
  const dee = await withKey(gm.ok('POST', '/members', { name: 'Dee', role: 'player' }));
  const [phone, lost] = [
    await withKey(dee.ok('POST', '/members/dee/keys', { name: 'Phone' })),
    await withKey(dee.ok('POST', '/members/dee/keys', { name: 'Lost phone' })),
  ];
  await dee.ok('DELETE', `/members/dee/keys/${lost.id}`);
  const chat = await withKey(code.ok('POST', '/key'));
  await gm.ok('DELETE', `/webhooks/${oldHook.id}`);
  const newHook = await hook(gm);
  await gm.ok('DELETE', `/forks/${fork.id}/opening`);
  await ana.send('ledger.redact', { entry: regretted.seq });
  const later = await host.table({ name: 'Later' });
  await later.ana.send('note.add', { text: 'all of it' });
  const brief = await host.table({ name: 'Brief' });
  for (const one of [doomed, brief])
    await host.admin.ok('DELETE', `/v1/campaigns/${one.id}?confirm=${one.id}`);

  async function expectCarriedOver(notes = ['before']) {
    expect(await notesOf(ana)).toEqual(notes);
    for (const caller of [gm, eye, newCy, dee, phone, chat, later.gm])
      expect(await statusOf(caller)).toBe(200);
    for (const caller of [leaked, thief, ben, cy, lost, doomed.gm]) expect(await statusOf(caller)).toBe(401);
    expect((await code.request('POST', '/key')).body.code).toBe('code-spent');
    expect(await statusOf(ana.in(fork.id))).toBeGreaterThanOrEqual(400);
    expect(await notesOf(later.ana)).toEqual(['all of it']);
    expect(await notesOf(host.caller(fork.key))).toEqual(['before']);
    expect((await gm.all('/members')).map((member) => member.id)).toEqual([
      'gm',
      'ana',
      'ben',
      'cy',
      'eye',
      'thief',
      'dee',
    ]);
    expect((await host.admin.request('POST', '/v1/campaigns', { id: brief.id, name: 'x' })).body.code).toBe(
      'id-taken',
    );
    for (const one of [id, fork.id, later.id])
      expect(await admin.in(one).get('/verification')).toMatchObject({ sound: true, unchecked: 0 });

    const sent = [oldHook, thiefsHook].map(({ requests }) => requests.length);
    const { hash } = await gm.send('dice.roll', { formula: '1d20' });
    await until(() => newHook.entries.at(-1)?.hash === hash);
    expect(await gm.all('/webhooks')).toHaveLength(1);
    expect([oldHook, thiefsHook].map(({ requests }) => requests.length)).toEqual(sent);
  }
  return { expectCarriedOver };
}

async function withPlayAroundABackup() {
  const host = await new Checkout().start('serve', ...ALLOW_RECEIVER);
  const file = join(host.folder, 'friday night.db');
  const played = await playAround(host, () => host.run('backup', file));
  async function restore(from: string) {
    await host.halt();
    const { code, stdout, stderr } = await host.run('restore', from);
    expect([code, stderr]).toEqual([0, '']);
    expect(stdout).not.toContain('NOT');
    await host.start('serve', ...ALLOW_RECEIVER);
    return stdout;
  }
  return { host, file, restore, ...played };
}

it('goes back in play, and not in keys, webhooks, deletions or redactions; and can itself be taken back', async () => {
  const { host, file, restore, expectCarriedOver } = await withPlayAroundABackup();
  const bytes = readFileSync(file);
  expect((await host.run('restore', file)).stderr).toContain('has the store open, so stop it first');

  const said = await restore('friday night.db');
  expect(said).toContain(
    '13 changes to members, keys and webhooks, 1 deletion, 1 redaction and the whole of the later campaign later.',
  );
  await expectCarriedOver();
  expect(readFileSync(file).equals(bytes)).toBe(true);

  await restore(/is kept as (.*)/.exec(said)[1]);
  await expectCarriedOver(['before', 'after']);
  await restore(file);
  await expectCarriedOver();
  await host.halt();
  for (const word of ['Zanzibar', 'Marmalade'])
    expect(filesHolding(word, host.machine)).toEqual(['checkout/friday night.db']);
});

it('carries over from the newest automatic backup when the store is gone', async () => {
  const { host, file, restore, expectCarriedOver } = await withPlayAroundABackup();
  await host.halt();
  rmSync(dirname(host.store), { recursive: true });
  await restore(file);
  await expectCarriedOver();
});

sweep.each([
  ['is still in its own', () => undefined],
  ['is gone', (host) => rmSync(host.folder, { recursive: true })],
])('carries over in another folder, when the store %s', async (_, accident) => {
  const host = await new Checkout().start();
  const { gm, ana, ben } = await host.table();
  const file = join(host.machine, 'friday.db');
  await host.run('backup', file);
  await gm.ok('DELETE', '/members/ben');
  await host.halt();
  accident(host);
  const clone = host.beside('clone');
  expect((await clone.run('restore', file)).code).toBe(0);
  await clone.start();
  expect([await statusOf(clone.caller(ana.key)), await statusOf(clone.caller(ben.key))]).toEqual([200, 401]);
});

sweep('passes over a newest backup that has been cut short, and says so', async () => {
  const host = await new Checkout().start();
  const { gm, ben } = await host.table();
  await host.run('backup', 'friday.db');
  await gm.ok('DELETE', '/members/ben');
  await host.halt();
  await host.backUp();
  for (const file of [['friday.db'], []]) {
    const newest = await host.backUp();
    truncateSync(newest, 5000);
    rmSync(dirname(host.store), { recursive: true });
    expect(await host.run('restore', ...file)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`Passing over ${newest}`),
    });
    await host.start();
    expect([await statusOf(gm), await statusOf(ben)]).toEqual([200, 401]);
    await host.halt();
  }
});

it('keeps for good the backup that stands for a store which is gone', async () => {
  const host = await new Checkout().start();
  const { ana } = await host.table();
  const early = await host.backUp();
  await ana.send('note.add', { text: 'later' });
  await host.halt();
  rmSync(dirname(host.store), { recursive: true });
  const [, kept] = /only in (.*): 1 event/.exec((await host.run('restore', early)).stdout);
  for (let count = 0; count < 3; count++) await host.backUp();
  expect((await host.run('restore', kept)).code).toBe(0);
  await host.start();
  expect(await notesOf(ana)).toEqual(['later']);
});

sweep('offers the store of a checkout that is gone, although a new clone has one of its own', async () => {
  const host = await new Checkout().start();
  const { ana } = await host.table();
  await host.halt();
  rmSync(host.folder, { recursive: true });
  const clone = await host.beside('clone').start('serve', '--new');
  await clone.table();
  await clone.halt();
  const { code, stderr } = await clone.run('restore');
  const [, file] = new RegExp(`The one at ${host.store}, .*\n.* restore (.*)`).exec(stderr);
  expect([code, (await clone.run('restore', file)).code]).toEqual([1, 0]);
  await clone.start();
  expect(await statusOf(clone.caller(ana.key))).toBe(200);
});

sweep("gives the server's own flags, and restores nowhere else if they are left out", async () => {
  const flags = ['--store', 'var/ledger.db', '--backups', 'disk'];
  const host = await new Checkout().start('serve', ...flags);
  const { ana } = await host.table();
  await host.run('backup', ...flags);
  const { file, restoreCommand } = (await host.backups()).find(({ reason }) => reason === 'manual');
  await ana.send('note.add', { text: 'regretted' });
  await host.halt();
  expect(await host.run('restore', file)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(restoreCommand),
  });
  expect((await host.run('restore', dirname(file), ...flags)).stderr).toContain(restoreCommand);
  expect(existsSync(host.store)).toBe(false);
  expect((await host.run(...restoreCommand.split(' ').slice(2))).code).toBe(0);
  await host.start('serve', ...flags);
  expect(await notesOf(ana)).toEqual([]);
});

sweep('asks which backup is meant if the newest is damaged', async () => {
  const host = await new Checkout().start();
  await (await host.table()).ana.send('note.add', { text: 'Marmalade' });
  await host.halt();
  const sound = await host.backUp();
  new Database(host.store)
    .exec(`DROP TRIGGER events_refuse_update; UPDATE events SET data = replace(data, 'Marmalade', 'Jam')`)
    .close();
  await host.run('backup');
  const { code, stderr } = await host.run('restore');
  expect([code, stderr]).toEqual([1, expect.stringMatching(`-damaged.db\n.* restore ${sound}\n$`)]);
});

sweep('carries over from the newest backup when the store is corrupt, and keeps its file', async () => {
  const { host, file, restore, expectCarriedOver } = await withPlayAroundABackup();
  await host.halt();
  const spoilt = readFileSync(host.store).fill(0xff, 8192, 16_384);
  writeFileSync(host.store, spoilt);
  const [, aside] = /cannot be read: .* It is kept as (\S+),/.exec(await restore(file));
  expect(readFileSync(aside).equals(spoilt)).toBe(true);
  await expectCarriedOver();
});

sweep('carries over the revocations that come after a damaged event, and can still redact', async () => {
  const { host, file, restore, expectCarriedOver } = await withPlayAroundABackup();
  await host.halt();
  new Database(host.store)
    .exec(`DROP TRIGGER events_refuse_update; UPDATE events SET metadata = '{' WHERE data LIKE '%"after"%'`)
    .close();
  expect(await restore(file)).toMatch(/is kept as .*-replaced-damaged\.db/);
  await expectCarriedOver();

  const { key } = await host.admin.ok('POST', '/v1/campaigns/test/members/gm/key');
  const [{ seq }] = await host.caller(key).all('/events?type=note.added');
  await host.caller(key).send('ledger.redact', { entry: seq });
  await host.halt();
  expect(filesHolding('"before"', join(host.machine, 'home'))).toEqual([]);
});

sweep(
  'keeps the campaigns of a store that was made by mistake, apart from those that it restores',
  async () => {
    const host = await new Checkout().start();
    const real = await host.table();
    const file = await host.backUp();
    await host.halt();
    rmSync(dirname(host.store), { recursive: true });
    const mistaken = await (await host.start('serve', '--new')).table();
    await host.halt();
    expect((await host.run('restore')).stderr).toMatch(
      /several stores.*(\nThe one at .*\n.* restore .*){2}\n$/,
    );
    const [, kept] = /is kept as (.*)/.exec((await host.run('restore', file)).stdout);
    expect(dirname(kept)).not.toBe(dirname(file));
    await host.start();
    expect([await statusOf(real.ana), await statusOf(mistaken.ana)]).toEqual([200, 401]);
  },
);

sweep('leaves the store as it is when the file is no whole backup', async () => {
  const host = await new Checkout().start();
  const { admin } = await host.table();
  const backup = readFileSync(await host.backUp());
  const files = {
    'cut.db': [backup.subarray(0, backup.length - 5000), /malformed|corrupt/],
    'empty.db': ['', /an empty file/],
    'amber.jsonl': [await admin.get('/export'), /not a database\. An export of one campaign/],
  };
  await host.halt();
  const [before, names] = [readFileSync(host.store), readdirSync(dirname(host.store))];
  for (const [name, [content, reason]] of Object.entries(files)) {
    writeFileSync(join(host.folder, name), content);
    expect(await host.run('restore', name)).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(reason),
    });
  }
  expect((await host.run('restore', 'nowhere.db')).stderr).toContain('does not exist');
  expect((await host.run('restore', 'data/ledger.db')).stderr).toContain('the store itself');
  expect([readFileSync(host.store).equals(before), readdirSync(dirname(host.store))]).toEqual([true, names]);
});

describeEachStore(
  'carry-over',
  (kind) => {
    it('does the same for a database that is restored with its own tools', async () => {
      const cluster = await started(kind.start());
      const options = { store: cluster.url, args: ALLOW_RECEIVER };
      const server = await started(Server.start(options));
      let restoreInto;
      const { expectCarriedOver } = await playAround(
        server,
        async () => (restoreInto = await BACK_UP.get(kind)(cluster)),
      );
      await server.halt();
      options.store = await cluster.newDatabase();
      await restoreInto(options.store);
      const unrelated = await runProgram([
        'carry-over',
        await cluster.newDatabase(),
        '--store',
        options.store,
      ]);
      expect(unrelated).toMatchObject({ code: 1, stderr: expect.stringContaining('no campaign in common') });
      const carryOver = () => runProgram(['carry-over', cluster.url, '--store', options.store]);
      expect(await carryOver()).toMatchObject({ code: 0, stdout: expect.stringContaining('13 changes') });
      expect(await carryOver()).toMatchObject({ code: 0, stdout: expect.not.stringContaining('deletion') });
      await server.run();
      await expectCarriedOver();
    });
  },
  [postgres],
);

import { copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { memoryIn, Witness } from '@ledger/witness';
import { runProgram, scratchFolder, Server, withServer } from '@test/server';
import { until } from '../third-parties/until.js';
import { changeStore, cheat, CHEATS, playedTable, playHonestly } from './dishonest-host.js';

jest.setTimeout(300_000);
const held = withServer({ inProcess: false });
const folder = scratchFolder();
afterAll(() => rmSync(folder, { recursive: true }));

const stateOf = (key: string) => join(folder, `${key.split('.')[0]}.witness.json`);
const watchOnce = (key: string, flags: string[] = [], { url } = held.server) =>
  runProgram(['watch', url, '--key', key, '--once', ...flags], { cwd: folder });

describe('watch, when the host cheats', () => {
  const tables = {};
  beforeAll(async () => {
    for (const name of Object.keys(CHEATS)) {
      tables[name] = await playedTable(held.server);
      expect(await watchOnce(tables[name].ana.key)).toMatchObject({
        code: 0,
        stdout: expect.stringContaining(
          'up to entry 9: 8 entries, 1 sealed, 1 draw made again. Watched since entry 9',
        ),
      });
    }
    await cheat(held.server, tables);
  });

  it.each(Object.entries(CHEATS))(
    'catches %s, and its evidence convinces verify',
    async (name, { kind, words, proof }) => {
      const { key } = tables[name].ana;
      const before = readFileSync(stateOf(key), 'utf8');
      const { code, stdout, stderr } = await watchOnce(key);
      expect([code, stderr]).toEqual([1, expect.stringContaining(`The history has changed. ${words}`)]);
      expect(JSON.parse(stdout).finding.kind).toBe(kind);
      expect(stdout).not.toContain('The door');
      expect(readFileSync(stateOf(key), 'utf8')).toBe(before);

      writeFileSync(join(folder, 'evidence.json'), stdout);
      const verdict = await runProgram(['verify', 'evidence.json', '--key', JSON.parse(before).verifierKey], {
        cwd: folder,
      });
      expect(verdict).toMatchObject({ code: 1, stdout: expect.stringContaining(proof) });
    },
  );

  it('goes on from a history that was accepted, and allows no further edit of its faulty entry', async () => {
    const table = tables['an edited event'];
    const { key } = table.ana;
    expect((await watchOnce(key, ['--accept'])).code).toBe(0);
    expect(await watchOnce(key)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('1 faulty and accepted'),
    });
    await changeStore(held.server, [[table, (stored) => stored.edit(7, (note) => (note.text = 'No door'))]]);
    expect(await watchOnce(key)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Entry 7 has been edited.'),
    });
  });

  it('catches a rollback while it is following, from a link alone', async () => {
    const table = await playedTable(held.server);
    const following = runProgram(['watch', `${held.server.url}/#key=${table.ana.key}`], { cwd: folder });
    await until(() => existsSync(stateOf(table.ana.key)));
    await cheat(held.server, { 'a rollback': table });
    expect(await following).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('now it ends at entry 7'),
    });
  });
});

it('finds an edit far back when it shows that entry or reads it again, and not from the head alone', async () => {
  const table = await playedTable(held.server);
  for (let notes = 0; notes < 600; notes++) await table.gm.send('note.add', { text: 'Time passes' });
  const options = { url: held.server.url, key: table.ana.key };
  const first = new Witness(options);
  await first.catchUp();
  await cheat(held.server, { 'an edited event': table });

  const returning = () =>
    new Witness({ ...options, memory: memoryIn(JSON.parse(JSON.stringify(first.memory))) });
  const witness = returning();
  await witness.catchUp();
  await witness.see([await table.ana.get('/entries/600')]);
  await expect(witness.recheck()).rejects.toThrow('Entry 7 has been edited.');
  await expect(returning().see([await table.ana.get('/entries/7')])).rejects.toThrow(
    'Entry 7 has been edited.',
  );
});

it('finds a rollback by whichever question first meets it', async () => {
  const table = await playedTable(held.server);
  const options = { url: held.server.url, key: table.ana.key };
  const first = new Witness(options);
  await first.catchUp();
  const [entry, { text: receipt }] = [
    await table.ana.get('/entries/8'),
    await table.ana.request('GET', '/receipt?at=8'),
  ];
  await cheat(held.server, { 'a rollback': table });

  for (const ask of [
    (witness) => witness.recheck(),
    (witness) => witness.recheckAll(),
    (witness) => witness.see([entry]),
    (witness) => witness.hashOf(8),
    (witness) => witness.compare(receipt),
  ])
    await expect(ask(new Witness({ ...options, memory: first.memory }))).rejects.toThrow(
      CHEATS['a rollback'].words,
    );
});

describe('watch, when the host is honest', () => {
  it('raises nothing for undo, disclosure, a fork, a restart and a second server', async () => {
    const table = await playedTable(held.server);
    expect((await watchOnce(table.ana.key)).code).toBe(0);
    const forksKey = await playHonestly(table);
    await held.server.restart({ signal: 'SIGKILL' });
    const second = await Server.start({ store: held.server.store });
    try {
      await second.caller(table.ben.key).send('dice.roll', { formula: '1d6' });
      for (const server of [held.server, second])
        expect(await watchOnce(table.ana.key, [], server)).toMatchObject({ code: 0, stderr: '' });
      expect((await watchOnce(forksKey)).code).toBe(0);
    } finally {
      await second.stop();
    }
  });

  it("goes by a link's own key, whatever key the environment has", async () => {
    const { ana } = await playedTable(held.server);
    const link = `${held.server.url}/#key=${ana.key}`;
    const env = { LEDGER_MEMBER_KEY: 'elsewhere.00' };
    expect(await runProgram(['watch', link, '--once'], { cwd: folder, env })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`Checked ${ana.campaign} up to entry 9`),
    });
  });

  it('raises nothing for any member of what the first release stored', async () => {
    copyFileSync('test/golden/rules-1/ledger.db', join(folder, 'first.db'));
    const upgraded = await Server.start({ store: join(folder, 'first.db') });
    try {
      for (const keys of Object.values(JSON.parse(readFileSync('test/golden/rules-1/keys.json', 'utf8')))) {
        const [gm, player] = Object.values<string>(keys);
        const witnesses = [gm, player].map((key) => new Witness({ url: upgraded.url, key }));
        for (const witness of witnesses) await witness.catchUp();
        const { seq } = await upgraded.caller(gm).send('dice.roll', { formula: '1d20' });
        for (const witness of witnesses) await witness.catchUp();
        expect(witnesses.map(({ memory }) => memory.progress.position.seq)).toEqual([seq, seq]);
      }
    } finally {
      await upgraded.stop();
    }
  });

  it('gives no verdict on a wrong key, a damaged state or a server that is away, and notices another signing key', async () => {
    const { ana, ben } = await playedTable(held.server);
    const noVerdict = (cause) => ({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
    expect(await watchOnce(`${ana.campaign}.00`)).toEqual(noVerdict('status 401'));
    writeFileSync(join(folder, 'cut.json'), '{"format":1,');
    expect(await watchOnce(ben.key, ['--state', 'cut.json'])).toEqual(noVerdict('damaged'));
    expect((await watchOnce(ana.key)).code).toBe(0);

    await held.server.halt();
    expect(await watchOnce(ana.key)).toEqual(noVerdict('did not answer'));
    const { stdout: signingKey } = await runProgram(['keygen', 'table.example']);
    const rekeyed = await Server.start({ store: held.server.store, env: { LEDGER_SIGNING_KEY: signingKey } });
    try {
      expect((await rekeyed.caller().get('/v1/identity')).name).toBe('table.example');
      expect(await watchOnce(ana.key, [], rekeyed)).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(/another key than before, table\.example.* still has the history/),
      });
    } finally {
      await rekeyed.stop();
    }
  });
});

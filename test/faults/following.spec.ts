// The real LevelDB library stands in for Foundry: it holds the store open, and writes and compacts it.
import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  linkSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterTest } from '@test/after-test';
import { foundryMessage, jsonLines, manyRolls } from '@test/chat-logs';
import { launch, runProgram, scratchFolder, withServer } from '@test/server';
import { ClassicLevel } from 'classic-level';
import { until } from '../third-parties/until.js';

const held = withServer({ inProcess: false, backups: false });

let world: string, temporary: string, gm, ana;
beforeEach(async () => {
  const folder = scratchFolder();
  afterTest(() => rmSync(folder, { recursive: true, force: true }));
  [world, temporary] = [join(folder, 'world'), join(folder, 'tmp')];
  for (const path of [join(world, 'data'), temporary]) mkdirSync(path, { recursive: true });
  ({ gm, ana } = await held.server.table({ rulesets: [] }));
});

/** A message whose one d1000 shows its number. */
const roll = (number: number, said = {}) =>
  foundryMessage({ number, who: 'Mirela', time: Date.now(), faces: [number], sides: 1000, ...said });

async function openFoundry(options = {}) {
  const store = new ClassicLevel(join(world, 'data/messages'), { valueEncoding: 'json', ...options });
  await store.open();
  afterTest(() => store.close());
  const post = (...messages) =>
    store.batch(messages.map((value) => ({ type: 'put', key: `!messages!${value._id}`, value })));
  return { store, post, compact: () => store.compactRange('!', '~') };
}

const argsFor = (key, path = world) => ['import-log', path, '--url', held.server.url, '--key', key];

async function follow(key = gm.key, ...more) {
  const { child, output, closed } = launch([...argsFor(key), '--follow', ...more], { TMPDIR: temporary });
  afterTest(() => (child.kill('SIGKILL'), closed));
  const says = (words) => until(() => output.stderr.includes(words));
  await says('Following');
  return { output, closed, says, stop: async (signal) => (child.kill(signal), (await closed)[0]) };
}

const rolls = async (caller = gm, type = 'roll.*') =>
  (await caller.all(`/events?type=${type}&limit=1000`)).map(({ data }) => data.total);
const arrives = (number) => until(async () => (await rolls()).includes(number));

it('brings in the past and then each new roll, leaves the folder as it is, and stops at Ctrl-C', async () => {
  const { post, store } = await openFoundry();
  await post(roll(1, { time: Date.UTC(2020, 0) }));
  const follower = await follow(gm.key, '--speaker', 'Ana R.=member:ana');
  await gm.send('character.create', { name: 'Newcomer' });
  await post(roll(2, { who: 'Newcomer' }), roll(3, { who: 'Ana R.' }), roll(4, { secret: true }), {
    ...roll(5),
    blind: true,
  });
  const files = () =>
    readdirSync(store.location).map((name) => [name, statSync(join(store.location, name)).mtimeMs]);
  const before = files();
  await arrives(5);
  expect([await rolls(gm, 'roll.imported'), await rolls(ana)]).toEqual([[1], [1, 2, 3]]);
  expect(await ana.all('/events?type=roll.followed')).toMatchObject([
    { data: { character: 'newcomer' } },
    { data: { member: 'ana' } },
  ]);
  expect(await follower.stop('SIGINT')).toBe(0);
  expect(follower.output.stdout).toMatch(/^Imported 1 roll from 1 message\n.*\n(\S.*: \d rolls?, as .*\n)+$/);
  expect(follower.output.stdout).toContain('Newcomer: 1 roll, as newcomer');
  expect([files(), readdirSync(temporary)]).toEqual([before, []]);
});

it('brings each roll once across restarts of all three, a flush and an undo', async () => {
  const foundry = await openFoundry();
  const first = await follow();
  await foundry.post(roll(1), roll(2));
  await arrives(2);
  await gm.send('ledger.undo');
  await first.stop('SIGKILL');
  await foundry.post(roll(3));
  const follower = await follow();

  await foundry.post(roll(4));
  await foundry.compact();
  await foundry.store.close();
  await foundry.store.open();
  await foundry.post(roll(5));
  await arrives(5);

  await held.server.halt('SIGKILL');
  await foundry.post(roll(6));
  await follower.says('Waiting for the ledger');
  await sleep(2500);
  await foundry.store.clear();
  await foundry.compact();
  await foundry.post(roll(7));
  await held.server.run();
  await arrives(7);
  expect(await rolls(gm, 'roll.followed')).toEqual([1, 3, 4, 5, 6, 7]);
  expect(follower.output.stderr.match(/Waiting/g)).toHaveLength(1);
});

it('loses and repeats nothing while the store is compacted as fast as it can be, nor does a one-off import', async () => {
  const { post, compact } = await openFoundry({ writeBufferSize: 65_536, compression: false });
  const chatter = (number) => ({ _id: `Chat${number}`, whisper: [], content: 'blah '.repeat(4000) });
  await post(...manyRolls(2000).map((said) => foundryMessage({ ...said, number: said.number + 1000 })));
  const follower = await follow();
  const other = await held.server.table({ rulesets: [] });
  const oneOff = runProgram([...argsFor(other.gm.key), '--dry-run', '--json']);
  const numbers = Array.from({ length: 150 }, (_, index) => 101 + index);
  for (const number of numbers) {
    await post(roll(number), chatter(number));
    await (number % 3 === 0 ? compact() : sleep(25));
  }
  await arrives(250);
  expect(await rolls(gm, 'roll.followed')).toEqual(numbers);
  expect(follower.output.stderr).not.toContain('Waiting');
  expect(JSON.parse((await oneOff).stdout).rolls).toBeGreaterThanOrEqual(2000);
});

it('copies the store again if it is compacted in the middle of a copy', async () => {
  const { post, compact, store } = await openFoundry();
  await post(roll(1));
  await compact();
  await post(roll(2));
  // Opening a named pipe waits for its other end. The first shows that the copying has begun, and the second holds it up.
  const [first, second] = ['000000.ldb', '000001.ldb'].map((name) => join(store.location, name));
  const sameAsSecond = join(world, 'pipe');
  execFileSync('mkfifo', [first, second]);
  linkSync(second, sameAsSecond);
  const started = follow();
  await (await open(first, 'w')).close();
  await compact();
  await (await open(sameAsSecond, 'r+')).close();
  expect([(await started).output.stderr, await rolls()]).toEqual([
    expect.not.stringContaining('Cannot'),
    [1, 2],
  ]);
});

it('reads no table for a new roll, and sends only that roll', async () => {
  const { post, compact, store } = await openFoundry();
  await post(...manyRolls(50).map(foundryMessage));
  await compact();
  const follower = await follow(gm.key, '--json');
  // Whoever read the whole store again would now find it damaged.
  for (const name of readdirSync(store.location))
    if (name.endsWith('.ldb')) rmSync(join(store.location, name));
  await post(roll(100));
  await until(() => follower.output.stdout.includes('"followed":1'));
  expect(JSON.parse(follower.output.stdout.trim().split('\n').at(-1))).toMatchObject({
    messages: 1,
    rolls: 1,
  });
});

it('follows a messages.db through half a line, a compaction and an upgrade to LevelDB', async () => {
  const file = join(world, 'data/messages.db');
  writeFileSync(file, jsonLines([roll(1), roll(9), { $$deleted: true, _id: roll(9)._id }]));
  const follower = await follow();
  const line = jsonLines([roll(3, { who: 'Zoë' })]);
  appendFileSync(file, jsonLines([roll(2)]) + line.slice(0, 90));
  await arrives(2);
  appendFileSync(file, line.slice(90));
  await arrives(3);
  writeFileSync(`${file}~`, jsonLines([4, 1, 2, 3].map((number) => roll(number))));
  renameSync(`${file}~`, file);
  await arrives(4);
  await (await openFoundry()).post(roll(4), roll(5));
  await arrives(5);
  expect([await rolls(), follower.output.stderr]).toEqual([
    [1, 2, 3, 4, 5],
    expect.not.stringContaining('Waiting'),
  ]);
});

it.each(['/v1', '/v1/campaigns/amber/', '/docs#tag'])('takes an address that ends in %s', async (rest) => {
  await (await openFoundry()).post(roll(1));
  const url = ['--url', ` "${held.server.url}${rest}" `];
  const { stdout } = await runProgram([...argsFor(gm.key), ...url, '--dry-run']);
  await follow(gm.key, ...url);
  expect([stdout, await rolls()]).toEqual([expect.stringContaining('Would import 1 roll'), [1]]);
});

it('passes over a message that the ledger cannot read', async () => {
  const { post } = await openFoundry();
  const follower = await follow();
  await post(roll(1), { ...roll(2), flags: JSON.parse('['.repeat(200) + ']'.repeat(200)) }, roll(3));
  await arrives(3);
  expect([await rolls(), follower.output.stderr]).toEqual([
    [1, 3],
    expect.stringContaining(`Skipped message "${roll(2)._id}"`),
  ]);
});

it('sends again what the ledger has lost to an older copy of its store', async () => {
  const { post } = await openFoundry();
  const [copy, { folder }] = [join(temporary, 'ledger'), held.server];
  await held.server.halt();
  cpSync(folder, copy, { recursive: true });
  await held.server.run();
  const follower = await follow();
  for (const number of [1, 2]) {
    await post(roll(number));
    await arrives(number);
  }
  await held.server.halt();
  rmSync(folder, { recursive: true });
  cpSync(copy, folder, { recursive: true });
  await held.server.run();
  await follower.says('history has changed');
  await arrives(2);
  expect(await rolls()).toEqual([1, 2]);
});

it('stops and says why when its key is revoked, even in a quiet game', async () => {
  await openFoundry();
  const { id, key } = await gm.ok('POST', '/members/gm/keys', { name: 'Foundry' });
  const follower = await follow(key);
  await gm.ok('DELETE', `/members/gm/keys/${id}`);
  expect([(await follower.closed)[0], follower.output.stderr]).toEqual([
    1,
    expect.stringContaining('replaced or revoked'),
  ]);
});

it("does not start with a player's key, a folder that is no world, or a Roll20 archive", async () => {
  const failure = async (...args) => {
    const { code, stderr } = await runProgram([...argsFor(...args), '--follow']);
    return `${code} ${stderr}`;
  };
  expect(await failure(gm.key)).toMatch(/^1 .*holds no Foundry messages/);
  writeFileSync(join(world, 'chat.html'), '<html></html>\n');
  expect(await failure(gm.key, join(world, 'chat.html'))).toMatch(/^1 .*only a world can be followed/);
  await openFoundry();
  expect(await failure(ana.key)).toMatch(/^1 .*gm-only/);
});

it("refuses to follow a world's actors, in either kind of store", async () => {
  const [folder, file] = [join(world, 'data/actors'), join(world, 'data/actors.db')];
  const actor = { _id: 'a1', name: 'Mirela', type: 'character' };
  const store = new ClassicLevel(folder, { valueEncoding: 'json' });
  await store.put('!actors!a1', actor);
  await store.close();
  writeFileSync(file, `${JSON.stringify(actor)}\n`);
  for (const path of [folder, file])
    expect(await runProgram([...argsFor(gm.key, path), '--follow'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('holds no chat messages'),
    });
});

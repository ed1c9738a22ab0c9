import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { describeEachStore, sqlite } from '@test/stores';
import { afterTest, open, started } from './cleanup.js';
import { dataOf, eventually, newStream, watch } from './records.js';

function startWriter(url, stream, count) {
  const child = spawn(process.execPath, ['test/store/writer.js', url, stream, `${count}`], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const writer = { child, acknowledged: [], errors: [], ended: once(child, 'close') };
  createInterface(child.stdout).on('line', (line) => {
    const [word, revision, name] = line.split(' ');
    if (word === 'acknowledged') writer.acknowledged.push([Number(revision), name]);
    else writer.errors.push(word);
  });
  afterTest(() => child.kill('SIGKILL') && writer.ended);
  return writer;
}

/** Every append is whole and stands once, and each acknowledged one is where it was said to be. */
function expectNothingLost(data, writers) {
  expect([...new Set(data)].flatMap((name) => [name, name])).toEqual(data);
  const acknowledged = writers.flatMap((writer) => writer.acknowledged);
  expect(acknowledged.map(([revision]) => [revision, data[revision]])).toEqual(acknowledged);
}

describeEachStore('several processes', (kind) => {
  it('start at once on an empty store, share a stream, and exit when they close it', async () => {
    const { url } = await started(kind.start());
    const stream = newStream();
    const writers = Array.from({ length: 4 }, () => startWriter(url, stream, 25));
    expect(await Promise.all(writers.map(({ ended }) => ended))).toEqual(Array(4).fill([0, null]));

    const data = await dataOf(await open(url), stream);
    expect(data).toHaveLength(200);
    expectNothingLost(data, writers);
    expect(writers.flatMap(({ errors }) => errors)).toEqual([]);
  });

  it('are followed, and lose nothing acknowledged when killed', async () => {
    const { url } = await started(kind.start());
    const stream = newStream();
    const store = await open(url);
    const seen = watch(store, stream);
    const writers = [];
    for (let kills = 0; kills < 3; kills++) {
      const writer = startWriter(url, stream, 10_000);
      writers.push(writer);
      await eventually(() => expect(writer.acknowledged.length).toBeGreaterThan(10));
      writer.child.kill('SIGKILL');
      await writer.ended;
    }
    await eventually(async () => expect(seen).toEqual(await dataOf(store, stream)));
    expectNothingLost(seen, writers);
  });
});

const canLimitFiles =
  !spawnSync('prlimit', ['--version']).error || process.env.LEDGER_TEST_REQUIRE_ALL === '1';

(canLimitFiles ? it : it.skip)(
  'SQLite refuses appends while its files cannot grow, then goes on',
  async () => {
    const { url } = await started(sqlite.start());
    const stream = newStream();
    const writer = startWriter(url, stream, 10_000);
    const limitFiles = (bytes) => execFileSync('prlimit', [`--pid=${writer.child.pid}`, `--fsize=${bytes}:`]);

    await eventually(() => expect(writer.acknowledged.length).toBeGreaterThan(0));
    limitFiles(100_000);
    await eventually(() => expect(writer.errors.length).toBeGreaterThan(5));
    const before = writer.acknowledged.length;
    limitFiles('unlimited');
    await eventually(() => expect(writer.acknowledged.length).toBeGreaterThan(before + 10));
    writer.child.kill('SIGKILL');
    await writer.ended;

    expect(new Set(writer.errors)).toEqual(new Set(['StoreUnavailable']));
    const data = await dataOf(await open(url), stream);
    expectNothingLost(data, [writer]);
    // Only the append under way at the kill may be stored without having been acknowledged.
    expect(data.length / 2 - writer.acknowledged.length).toBeLessThanOrEqual(1);
  },
);

import { openStore } from '@ledger/store';
import { Connection, median, peakMemoryOf, sheet } from './driver.js';
import { events, progress, row } from './report.js';

const RESTARTS = 5;

async function firstRead(server, key, options) {
  await server.restart(options);
  const connection = new Connection(server.url);
  const time = await connection.time(sheet(key));
  await connection.close();
  return time;
}

async function warmRead(server, key) {
  const connection = new Connection(server.url);
  const times = [];
  while (times.length < 5000) times.push(await connection.time(sheet(key)));
  await connection.close();
  return median(times.slice(-1000));
}

export async function restarts({ server, campaigns }) {
  const [middle, largest] = campaigns.slice(-2);
  const times = [[], []];
  for (let round = 1; round <= RESTARTS; round++) {
    progress(`restart ${round} of ${RESTARTS}`);
    for (const [index, { key }] of [middle, largest].entries())
      times[index].push(await firstRead(server, key, {}));
  }
  const [baseline, first] = times.map(median);
  const measure = `First read after a restart at ${events(largest.size)}`;
  row(`${measure}, against ${middle.size.toLocaleString('en')}`, first, { unit: 'ms', baseline, atMost: 2 });
  row(`${measure}, against a warm read`, first, {
    unit: 'ms',
    baseline: await warmRead(server, largest.key),
    atMost: 100,
  });
}

/** Reads a campaign's rows as the server does, and parses their JSON. */
async function readAndParse(url: string, id: string) {
  const store = await openStore(url);
  const listings = (await store.read('catalogue', 0, { count: 1000 })).records.map(({ data }) =>
    JSON.parse(data),
  );
  const { stream } = listings.find((listing) => listing.id === id);
  const start = performance.now();
  let count = 0;
  for (
    let records;
    ({ records } = await store.read(stream, count, { count: 1000 })).records.length > 0;
    count += records.length
  ) {
    for (const { data, metadata } of records) void [JSON.parse(data), JSON.parse(metadata)];
  }
  const seconds = (performance.now() - start) / 1000;
  await store.close();
  return { count, seconds };
}

export async function rebuild({ server, campaigns }) {
  const { id, key, size } = campaigns.at(-1);
  progress('reading rows');
  const { count, seconds } = await readAndParse(server.store, id);
  progress('rebuilding');
  const rebuilt = (await firstRead(server, key, { keepCaches: false })) / 1000;
  const measure = `The first sheet of ${events(size)}, against reading and parsing their rows`;
  row(measure, count / rebuilt, { unit: '/s', baseline: count / seconds, atLeast: 0.5 });
  row('Peak memory until then', peakMemoryOf(server.pid), { unit: 'MB', atMost: 512 });
}

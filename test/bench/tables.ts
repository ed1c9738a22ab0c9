import { devNull } from 'node:os';
import { Bystander } from './bystander.js';
import { caughtUp, curl, peakMemoryOf } from './driver.js';
import { events, progress, row } from './report.js';

const FILES = { 'SQLite tables': '/tables.sqlite', 'Events as CSV': '/events?format=csv' };

/** Each file is made for the GM, who sees most, on a fresh process, so that the peak memory is its own. */
export async function tables({ server, campaigns }) {
  const largest = campaigns.at(-1);
  const gm = server.caller(largest.key);
  await gm.get('/sessions?limit=1');
  await caughtUp(server);
  const bystander = await Bystander.on(server);
  const idle = await bystander.idleP99();
  for (const [name, path] of Object.entries(FILES)) {
    progress(`${name} of ${events(largest.size)}`);
    await server.restart();
    await bystander.warmUp();
    const start = performance.now();
    const download = curl(gm, path, '--output', devNull, '--write-out', '%{size_download}');
    const { p99 } = await bystander.waitsDuring(download);
    const aside = `${Math.round(Number(await download) / 1024 ** 2)} MB`;
    row(`${name}: time for ${events(largest.size)}`, (performance.now() - start) / 1000, {
      unit: 's',
      aside,
    });
    row(`${name}: peak memory`, peakMemoryOf(server.pid), { unit: 'MB', atMost: 512 });
    row(`${name}: another campaign's p99 meanwhile, against idle`, p99, {
      unit: 'ms',
      baseline: idle,
      atMost: 5,
    });
  }
  bystander.leave();
}

import { Connection, peakMemoryOf, roll, sheet } from './driver.js';
import { progress, row } from './report.js';
import { smallCampaign } from './throughput.js';

const CAMPAIGNS = 10_000;
const AT_ONCE = 20;

export async function manyCampaigns({ server }) {
  const keys = [];
  while (keys.length < CAMPAIGNS) {
    keys.push(...(await Promise.all(Array.from({ length: AT_ONCE }, () => smallCampaign(server)))));
    progress(`creating campaign ${keys.length}`);
  }
  await server.restart();
  const connection = new Connection(server.url);
  for (const [index, key] of keys.entries()) {
    for (const request of [sheet(key), roll(key)]) await connection.time(request);
    if (index % 100 === 0) progress(`touching campaign ${index}`);
  }
  await connection.close();
  row('Peak memory, with 10,000 small campaigns read and written in turn', peakMemoryOf(server.pid), {
    unit: 'MB',
    atMost: 512,
  });
}

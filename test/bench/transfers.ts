import { execFile } from 'node:child_process';
import { devNull } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { ADMIN_KEY } from '@test/server';
import { Connection, peakMemoryOf, percentile, roll, sheet } from './driver.js';
import { events, progress, row } from './report.js';
import { smallCampaign } from './throughput.js';

const PROBE_EVERY_MS = 5;
const IDLE_MS = 8000;

/** curl moves the bytes, which keeps that work out of the process that times the probes. */
async function curl(url: string, ...args: string[]) {
  const flags = [
    '--silent',
    '--show-error',
    '--fail-with-body',
    '--header',
    `Authorization: Bearer ${ADMIN_KEY}`,
  ];
  return (await promisify(execFile)('curl', [...flags, ...args, url])).stdout;
}

/** The p99 of another campaign's sheet reads and rolls, in turn, while some work runs. */
async function p99During(server, key: string, work: Promise<unknown>) {
  const connection = new Connection(server.url);
  const times = [];
  let working = true;
  const done = work.finally(() => (working = false));
  while (working) {
    times.push(await connection.time(times.length % 2 ? roll(key) : sheet(key)));
    await sleep(PROBE_EVERY_MS);
  }
  await Promise.all([done, connection.close()]);
  return percentile(times, 0.99);
}

async function warmUp(server, key: string) {
  const connection = new Connection(server.url);
  for (let turn = 0; turn < 1000; turn++) await connection.time(turn % 2 ? roll(key) : sheet(key));
  await connection.close();
}

export async function importHistory(server, campaign) {
  const answer = await curl(
    `${server.url}/v1/imports?id=${campaign.id}`,
    '--request',
    'POST',
    '--upload-file',
    campaign.file,
  );
  campaign.key = JSON.parse(answer).key;
}

const JOBS = {
  Import: importHistory,
  Export: (server, { id }) => curl(`${server.url}/v1/campaigns/${id}/export`, '--output', devNull),
  async Verification(server, { id }) {
    const report = JSON.parse(await curl(`${server.url}/v1/campaigns/${id}/verification`));
    if (!report.sound || report.unchecked > 0) throw new Error(JSON.stringify(report));
  },
};

/** Each job runs on a fresh process, so that the peak memory is its own. This is also how the histories get in. */
export async function transfers({ server, campaigns }) {
  const bystander = await smallCampaign(server);
  const [small, middle, largest] = campaigns;
  await importHistory(server, small);
  await warmUp(server, bystander);
  const idle = await p99During(server, bystander, sleep(IDLE_MS));
  for (const [job, run] of Object.entries(JOBS)) {
    const results = [];
    for (const campaign of [middle, largest]) {
      progress(`${job.toLowerCase()} of ${events(campaign.size)}`);
      await server.restart();
      await warmUp(server, bystander);
      const start = performance.now();
      const p99 = await p99During(server, bystander, run(server, campaign));
      results.push({
        p99,
        each: ((performance.now() - start) * 1000) / campaign.size,
        memory: peakMemoryOf(server.pid),
      });
    }
    const [before, after] = results;
    const growth = `at ${events(largest.size)}, against ${middle.size.toLocaleString('en')}`;
    row(`${job}: time for each event ${growth}`, after.each, {
      unit: 'µs',
      baseline: before.each,
      atMost: 1.2,
    });
    row(`${job}: peak memory ${growth}`, after.memory, { unit: 'MB', baseline: before.memory, atMost: 1.5 });
    row(`${job}: another campaign's p99 meanwhile, against idle`, after.p99, {
      unit: 'ms',
      baseline: idle,
      atMost: 5,
    });
  }
}

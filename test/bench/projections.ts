import { Bystander } from './bystander.js';
import { caughtUp, get, median, peakMemoryOf, sheet } from './driver.js';
import { medians } from './latency.js';
import { events, progress, row } from './report.js';
import { importHistory } from './transfers.js';

/** Random play uses no such word. The first entry of every history has it, so a search must go all the way back. */
const RARE_WORD = 'test';

const RESTARTS = 3;

/** Each read, with the most sheet reads that it may take the first time and later. */
const READS = [
  ['A search for a rare word', `/entries?q=${RARE_WORD}&order=desc`, 100, 100],
  ['A search for a common word, newest 20', '/entries?q=rolls&order=desc&limit=20', 100, 100],
  ['Dice statistics', '/stats/dice', 100, 100],
  ['Luck', '/stats/luck', 100, 100],
  ['A page of the audit', '/audit?order=desc', 100, 100],
  ["A character's series by session", '/series?per=session&character=fighter&limit=1000', undefined, 100],
  ["A statement's newest 20 lines", '/characters/fighter/statement?order=desc&limit=20', undefined, 10],
] as const;

async function secondsToCatchUp(server, { key }) {
  const start = performance.now();
  await server.caller(key).get('');
  await caughtUp(server);
  return (performance.now() - start) / 1000;
}

/** An import is the sharpest burst: all its events arrive before any projection has seen one. */
export async function burst({ server, campaigns }) {
  await server.restart();
  const campaign = { ...campaigns.at(-2), id: 'burst' };
  progress(`importing ${events(campaign.size)}`);
  await importHistory(server, campaign);
  const seconds = await secondsToCatchUp(server, campaign);
  row(`Catching up with a burst of ${events(campaign.size)}`, seconds, { unit: 's', atMost: 10 });
}

export async function projectionsRebuild({ server, campaigns }) {
  const largest = campaigns.at(-1);
  const bystander = await Bystander.on(server);
  await server.restart({ keepCaches: false });
  const idle = await bystander.idleP99();
  progress('rebuilding the state and every projection');
  const rebuilding = secondsToCatchUp(server, largest);
  const { p99 } = await bystander.waitsDuring(rebuilding);
  bystander.leave();
  row(`Rebuilding the state and every projection of ${events(largest.size)}`, await rebuilding, {
    unit: 's',
  });
  row("Another campaign's p99 meanwhile, against idle", p99, { unit: 'ms', baseline: idle, atMost: 5 });
  row('Peak memory meanwhile', peakMemoryOf(server.pid), { unit: 'MB', atMost: 512 });
}

/**
 * Reads of the largest campaign. Each is first timed on a new process that has served nothing but sheets, which is also
 * what an upgrade leaves if it changes no projection.
 */
export async function projectionReads({ server, campaigns }) {
  const largest = campaigns.at(-1);
  const timed = (requests, warmUp: number, samples: number) =>
    medians(server, requests, (one, request) => one.time(request), { warmUp, samples });
  await secondsToCatchUp(server, largest);
  for (const [name, path, firstAtMost, atMost] of READS) {
    progress(name);
    const request = get(largest.key, path);
    const [sheets, firsts] = [[], []];
    for (let round = 0; round < RESTARTS; round++) {
      await server.restart();
      sheets.push(...(await timed([sheet(largest.key)], 3000, 500)));
      firsts.push(...(await timed([request], 0, 1)));
    }
    const { items, dice, rollers } = await server.caller(largest.key).get(path);
    if ((items ?? dice ?? rollers).length === 0)
      throw new Error(`${path} finds nothing, so its time would mean nothing.`);
    row(`${name}, the first time`, median(firsts), {
      unit: 'ms',
      baseline: median(sheets),
      atMost: firstAtMost,
    });
    const [later] = await timed([request], 100, 100);
    row(`${name}, later`, later, { unit: 'ms', baseline: median(sheets), atMost });
  }
}

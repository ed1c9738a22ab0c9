import { cpus, totalmem } from 'node:os';
import { Server } from '@test/server';
import { postgres, sqlite } from '@test/stores';
import { Option, program } from 'commander';
import { backups } from './backups.js';
import { corrections } from './corrections.js';
import { deadWebhooks } from './dead-webhooks.js';
import { firstLoad } from './first-load.js';
import { historiesOf } from './histories.js';
import { imports } from './imports.js';
import { journal } from './journal.js';
import { latency } from './latency.js';
import { importLoad, load } from './load.js';
import { manyCampaigns } from './many-campaigns.js';
import { burst, projectionReads, projectionsRebuild } from './projections.js';
import { begin, printTables, progress } from './report.js';
import { rebuild, restarts } from './restarts.js';
import { firstStart, serverStart } from './starting.js';
import { subscribers } from './subscribers.js';
import { tables } from './tables.js';
import { throughput } from './throughput.js';
import { importHistory, transfers } from './transfers.js';
import { wide } from './wide.js';
import { witnessPage, witnessThroughput } from './witness.js';

const STORES = { sqlite, postgres };

/** In the order that they run, under the titles of their tables. `transfers` is how the histories get in. */
const ON_EACH_STORE = {
  'Import, export and verification': { transfers },
  'With no cache': { rebuild, 'projections-rebuild': projectionsRebuild },
  Projections: { 'projection-reads': projectionReads, burst },
  'Tables and CSV': { tables },
  'Reads and commands in a long history': { latency, restarts },
  Backups: { backups },
  'Many at once': { throughput, subscribers, 'dead-webhooks': deadWebhooks, 'many-campaigns': manyCampaigns },
};
/** The store has little part in these, so they run on the first one alone. */
const ON_ONE_STORE = {
  Starting: { start: serverStart, 'first-start': firstStart },
  'Over the internet': { 'first-load': firstLoad },
  'A large cast': { wide },
  'Many items and handouts': { journal },
  'Correcting the past': { corrections },
  "A player's own check": { 'witness-page': witnessPage, 'witness-throughput': witnessThroughput },
  'The most that one member can ask': { load },
  'The costliest files to import': { 'import-load': importLoad },
  'Bringing in past rolls': { imports },
};
const ALL = { ...ON_EACH_STORE, ...ON_ONE_STORE };
const NAMES = Object.values(ALL).flatMap(Object.keys);
const NEED_HISTORIES = Object.values(ON_EACH_STORE).slice(0, -1).flatMap(Object.keys);

const options = program
  .name('npm run bench --')
  .description(
    'Drives the built server over loopback, and prints each figure beside its baseline from the same run',
  )
  .addOption(new Option('--store <kinds...>', 'the stores').choices(Object.keys(STORES)).default(['sqlite']))
  .addOption(new Option('--only <measures...>', 'the measures').choices(NAMES).default(NAMES))
  .option(
    '--largest <events>',
    'the largest campaign; the others have a tenth of that, and 1,000',
    Number,
    1_000_000,
  )
  .option(
    '--histories <folder>',
    'where played histories are kept; empty it when the rules change',
    'data/bench',
  )
  .parse()
  .opts();

const sizes = [1000, options.largest / 10, options.largest];
const needsHistories = options.only.some((measure) => NEED_HISTORIES.includes(measure));
const files = needsHistories ? await historiesOf(sizes, options.histories, progress) : [];

console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`,
);
for (const kind of options.store.map((name) => STORES[name])) {
  const settings = { backups: false, args: ['--log-level', 'warn'], env: { LEDGER_MAX_STREAMS: '0' } };
  const store = await kind.start();
  const server = await Server.start({ store: store.url, ...settings });
  try {
    const campaigns = files.map((file, index) => ({ id: `history-${index + 1}`, size: sizes[index], file }));
    if (!options.only.includes('transfers'))
      for (const campaign of campaigns) await importHistory(server, campaign);
    const tables = kind === STORES[options.store[0]] ? ALL : ON_EACH_STORE;
    for (const [title, measures] of Object.entries(tables)) {
      for (const [name, measure] of Object.entries(measures)) {
        if (!options.only.includes(name)) continue;
        begin(title, kind.name);
        await measure({ server, campaigns, options });
      }
    }
  } finally {
    await server.stop();
    await store.stop();
  }
}
printTables();

import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findSqliteFile } from '@ledger/store';
import { runProgram, Server } from '@test/server';
import { Bystander } from './bystander.js';
import { progress, row } from './report.js';

/** A backup of the store with all the histories in it. The other measures run with backups off, so that none falls among them. */
export async function backups({ server: other, campaigns }) {
  if (!findSqliteFile(other.store)) return;
  // The campaigns are made first, since a new one would cause a backup of its own.
  const { key } = await other.admin.ok('POST', '/v1/campaigns', { name: 'A short session' });
  const bystander = await Bystander.on(other);
  await other.halt();

  progress('a first backup, so that the start makes none while the idle time is measured');
  await runProgram(['backup', '--store', other.store]);
  const server = await Server.start({ store: other.store, args: ['--log-level', 'warn'] });
  bystander.moveTo(server);
  const newest = async () => (await server.admin.get('/v1/backups')).items[0];
  async function backedUp() {
    while ((await newest()).reason !== 'session') await sleep(250);
  }
  try {
    const idle = await bystander.idleP99();
    progress("the backup at a session's end");
    await server.caller(key).send('session.start');
    await server.caller(key).send('session.end');
    const start = performance.now();
    const { p99, longest } = await bystander.waitsDuring(backedUp());
    const size = campaigns.reduce((sum, campaign) => sum + campaign.size, 0).toLocaleString('en');
    row(`A checked backup of ${size} events`, (performance.now() - start) / 1000, {
      unit: 's',
      aside: `${Math.round((await newest()).bytes / 1e6)} MB`,
    });
    const aside = `longest ${Math.round(longest)} ms`;
    row("Another campaign's p99 meanwhile, against idle", p99, {
      unit: 'ms',
      baseline: idle,
      atMost: 5,
      aside,
    });
  } finally {
    bystander.leave();
    await server.stop();
    rmSync(join(dirname(other.store), 'backups'), { recursive: true });
    await other.run();
  }
}

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { PROGRAM, scratchFolder } from '@test/server';
import { median } from './driver.js';
import { progress, row } from './report.js';

const STARTS = 15;
const CLONES = 3;

/** The milliseconds until a program prints its address. It is then stopped, with all that it started. */
async function timeToListen(program: string, args: string[], options = {}) {
  const start = performance.now();
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'inherit'], detached: true, ...options });
  const closed = once(child, 'close');
  for await (const text of child.stdout.setEncoding('utf8').iterator({ destroyOnReturn: false })) {
    if (!/http:\/\/(127\.0\.0\.1|localhost):\d/.test(text)) continue;
    const time = performance.now() - start;
    child.stdout.resume();
    process.kill(-child.pid);
    await closed;
    return time;
  }
  throw new Error(`${program} ${args.join(' ')} ended without listening.`);
}

export async function serverStart() {
  const folder = scratchFolder();
  const serve = [
    PROGRAM,
    'serve',
    '--port',
    '0',
    '--store',
    join(folder, 'ledger.db'),
    '--log-level',
    'warn',
  ];
  const [ours, bare] = [[], []];
  for (let round = 1; round <= STARTS; round++) {
    progress(`start ${round} of ${STARTS}`);
    ours.push(await timeToListen(process.execPath, serve));
    bare.push(await timeToListen(process.execPath, [join(import.meta.dirname, 'bare-server.js')]));
  }
  row("The server's start, against a bare Nest application's", median(ours), {
    unit: 'ms',
    baseline: median(bare),
    atMost: 1.5,
  });
  rmSync(folder, { recursive: true });
}

/** Clones the last commit, so it does not see changes that are not committed. */
async function inFreshClone(time: (cwd: string) => number | Promise<number>) {
  const folder = scratchFolder();
  execFileSync('git', ['clone', '--quiet', '.', folder]);
  const seconds = (await time(folder)) / 1000;
  rmSync(folder, { recursive: true });
  return seconds;
}

function timeToInstall(cwd: string) {
  const start = performance.now();
  execFileSync('npm', ['ci', '--ignore-scripts'], { cwd });
  return performance.now() - start;
}

export async function firstStart() {
  const [starts, installs] = [[], []];
  for (let round = 1; round <= CLONES; round++) {
    progress(`fresh clone ${round} of ${CLONES}`);
    installs.push(await inFreshClone(timeToInstall));
    starts.push(
      await inFreshClone((cwd) =>
        timeToListen('npm', ['start', '--', '--port', '0', '--backups', 'backups'], { cwd }),
      ),
    );
  }
  row('`npm start` on a fresh clone, against `npm ci --ignore-scripts`', median(starts), {
    unit: 's',
    baseline: median(installs),
    atMost: 1.5,
  });
}

import { spawn } from 'node:child_process';
import { rmSync } from 'node:fs';

/** A script that removes paths once its parent ends, which closes its input. It ignores a service manager's signals. */
const CLEANER = `
  for (const signal of ['SIGHUP', 'SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
  process.stdin.resume().on('close', () => {
    for (const path of process.argv.slice(1))
      require('node:fs').rmSync(path, { recursive: true, force: true, maxRetries: 5 });
  });`;

/**
 * Runs work that puts secrets in temporary files or folders, and removes those afterwards. A process that is killed can
 * remove nothing, so a second one stands by to do it. The paths must be absolute.
 */
export async function withTemporaryPaths<T>(paths: readonly string[], work: () => Promise<T>): Promise<T> {
  const cleaner = spawn(process.execPath, ['--eval', CLEANER, ...paths], {
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { ...process.env, NODE_OPTIONS: '' },
  });
  // The work is worth doing even where no process can be started.
  cleaner.on('error', () => undefined);
  try {
    return await work();
  } finally {
    for (const path of paths) rmSync(path, { recursive: true, force: true });
    cleaner.kill('SIGKILL');
  }
}

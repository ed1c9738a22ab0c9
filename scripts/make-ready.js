// Lets `npm start` and `npm test` work on a fresh clone: installs and builds whatever is missing or stale.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

const newestSource = (folder) =>
  Math.max(
    ...readdirSync(folder, { recursive: true })
      .filter((file) => !file.endsWith('.spec.ts'))
      .map((file) => changedAt(join(folder, file))),
  );

function npm(command) {
  const { status } = spawnSync(`npm ${command}`, { stdio: 'inherit', shell: true });
  if (status !== 0) process.exit(status ?? 1);
}

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) npm('ci --include=dev');
if (changedAt('dist/libs/client/src/index.js') < Math.max(newestSource('apps'), newestSource('libs')))
  npm('run build');

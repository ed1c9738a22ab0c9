// Lets `npm start`, `npm test` and an install from git work on a fresh clone:
// installs and builds whatever is missing or stale.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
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

const isPrepare = process.env.npm_lifecycle_event === 'prepare';

// As `prepare` this runs at the end of an install, so there is nothing to install, and after --omit=dev nothing to build with.
if (isPrepare) {
  const omitsTools =
    process.env.NODE_ENV === 'production' || /\bdev\b/.test(process.env.npm_config_omit ?? '');
  if (omitsTools && !existsSync('node_modules/@nestjs/cli')) process.exit(0);
} else if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json'))
  npm('ci --include=dev --ignore-scripts --no-audit --no-fund');

// The client's package is the last thing that a build makes.
const changed = Math.max(newestSource('apps'), newestSource('libs'), changedAt('package.json'));
if (changedAt('dist/client/client.tgz') < changed) npm('run build:app');

// Only the package needs the witness's types.
if (isPrepare && !existsSync('dist/libs/witness/src/index.d.ts')) npm('run build:types');

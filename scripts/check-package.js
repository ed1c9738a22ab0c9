// Installs the package outside the checkout, as a stranger would, and uses it: the demo, the dashboard and the client.
// It installs `npm pack`'s tarball, or whatever its argument names, such as git+file:///path/to/checkout.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const folder = mkdtempSync(join(tmpdir(), 'ledger-package-'));
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(LEDGER_|npm_config_allow_scripts)/.test(name)),
);
const run = (program, args, cwd = folder) => execFileSync(program, args, { cwd, env, stdio: 'inherit' });

function pack() {
  run('npm', ['pack', '--loglevel=warn', '--pack-destination', folder], '.');
  return join(folder, readdirSync(folder)[0]);
}

function install(...args) {
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  run('npm', ['install', '--no-audit', '--no-fund', '--loglevel=error', ...args]);
}

function linkFrom(demo) {
  return new Promise((found, failed) => {
    let printed = '';
    demo.stdout.on('data', (text) => {
      const link = /(http:\S+#key=\S+)\s/.exec((printed += text));
      if (link) found(new URL(link[1]));
    });
    demo.on('error', failed).on('exit', () => failed(new Error(`The demo printed no link:\n${printed}`)));
  });
}

async function textAt(url, mediaType) {
  const response = await fetch(url);
  assert.equal(response.status, 200, `${url} is not served`);
  assert.match(response.headers.get('content-type'), mediaType);
  return response.text();
}

function checkClient(link, name) {
  for (const file of ['uses-the-client.ts', 'rolls-a-die.js']) {
    const source = readFileSync(join('test/package', file), 'utf8');
    writeFileSync(join(folder, file), source.replace('campaign-ledger/client', name));
  }
  const strictly = [
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    '--skipDefaultLibCheck',
  ];
  run(resolve('node_modules/.bin/tsc'), [...strictly, 'uses-the-client.ts']);
  run(process.execPath, ['rolls-a-die.js', link.href]);
}

async function installServedClient(link) {
  const response = await fetch(new URL('/client.tgz', link));
  writeFileSync(join(folder, 'client.tgz'), Buffer.from(await response.arrayBuffer()));
  run('npm', ['install', '--no-audit', '--no-fund', '--loglevel=error', '--ignore-scripts', './client.tgz']);
}

async function checkPages(link) {
  await textAt(new URL('/openapi.json', link), /json/);
  await textAt(new URL('/docs/swagger-ui-bundle.js', link), /javascript/);
  const script = /<script[^>]* src="([^"]+)"/.exec(await textAt(link, /html/))?.[1];
  assert.ok(script, 'The dashboard has no script');
  await textAt(new URL(script, link), /javascript/);
}

async function checkDemo() {
  const program = join(folder, 'node_modules/.bin/campaign-ledger');
  const demo = spawn(program, ['demo', '--port', '0'], {
    cwd: folder,
    env: { ...env, HOME: folder, XDG_DATA_HOME: folder },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const link = await linkFrom(demo);
    checkClient(link, 'campaign-ledger/client');
    await checkPages(link);
    await installServedClient(link);
    checkClient(link, 'campaign-ledger-client');
  } finally {
    if (demo.kill()) await once(demo, 'exit');
  }
}

try {
  // With no install script run, nothing can be compiled or downloaded. A checkout needs its own script, to be built.
  if (process.argv[2]) install(process.argv[2]);
  else install('--ignore-scripts', pack());
  await checkDemo();
  console.log(
    'The installed package serves the API and the dashboard, and its client works and has its types.',
  );
} finally {
  rmSync(folder, { recursive: true, force: true });
}

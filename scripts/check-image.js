// Proves the Docker image as far as that can be done without an engine. It runs the Dockerfile's steps in a temporary
// folder, on what `.dockerignore` lets through, and plays a roll on the result. Its argument may name another checkout.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build, copyContext } from './image/build.js';
import { readSteps } from './image/dockerfile.js';

const checkout = resolve(process.argv[2] ?? '.');
const read = (file) => readFileSync(join(checkout, file), 'utf8');

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return String(port);
}

/** The variables that the compose file passes on as blanks, when whoever runs it has not set them. */
const blanks = () =>
  Object.fromEntries(
    [...read('docker-compose.yml').matchAll(/(\w+): \$\{\w+:-\}/g)].map(([, name]) => [name, '']),
  );

/** Runs the image as `docker run` would, but on loopback, for as long as `use` takes. */
async function whileRunning(image, use) {
  const { ENTRYPOINT, CMD, HEALTHCHECK } = image.commands;
  const port = await freePort();
  const options = image.options({ ...blanks(), LEDGER_HOST: '127.0.0.1', LEDGER_PORT: port });
  const health = () => spawnSync(HEALTHCHECK[0], HEALTHCHECK.slice(1), options).status;
  assert.equal(health(), 1, 'The health check must fail while nothing is served');

  const [program, ...args] = [...ENTRYPOINT, ...CMD].map((word) => image.word(word));
  const server = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(server, 'exit');
  try {
    await Promise.race([once(server.stdout, 'data'), exited]);
    assert.equal(health(), 0, 'The health check must pass once the server has started');
    return await use(`http://127.0.0.1:${port}`);
  } finally {
    server.kill();
    await exited;
  }
}

async function ask(url, key, body) {
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
  const response = await fetch(
    url,
    body ? { method: 'POST', headers, body: JSON.stringify(body) } : { headers },
  );
  assert.ok(response.ok, `${url} answered ${response.status}`);
  return response.json();
}

async function playRoll(image, url) {
  for (const path of ['/', '/client.tgz', '/docs/swagger-ui-bundle.js']) {
    const response = await fetch(url + path);
    assert.ok(response.ok && (await response.arrayBuffer()).byteLength > 0, `${path} is not served`);
  }
  const adminKey = readFileSync(image.path('/data/admin.key'), 'utf8').trim();
  const { key } = await ask(`${url}/v1/campaigns`, adminKey, { id: 'amber', name: 'Amber' });
  const { seq, hash } = await ask(`${url}/v1/campaigns/amber/commands/dice.roll`, key, { formula: '1d20+5' });
  return { key, seq, hash };
}

async function checkImage(image) {
  assert.ok(image.user, 'The image must not run as root');
  assert.equal(
    image.variables.LEDGER_HOST,
    '0.0.0.0',
    'A published port reaches only a server on every address',
  );
  assert.deepEqual(image.ports, [image.variables.LEDGER_PORT]);
  const version = execFileSync(image.path('/usr/local/bin/campaign-ledger'), ['--version'], image.options());
  assert.equal(String(version).trim(), JSON.parse(read('package.json')).version);

  const { key, seq, hash } = await whileRunning(image, (url) => playRoll(image, url));
  const entry = await whileRunning(image, (url) => ask(`${url}/v1/campaigns/amber/entries/${seq}`, key));
  assert.equal(entry.hash, hash, 'The roll must outlast a restart');
  for (const name of ['LEDGER_STORE', 'LEDGER_DATA'])
    assert.ok(
      image.volumes.some((volume) => `${image.variables[name]}/`.startsWith(`${volume}/`)),
      `${name} must be in a volume, to outlast the container`,
    );
}

const steps = readSteps(read('Dockerfile'));
const folder = mkdtempSync(join(tmpdir(), 'ledger-image-'));
try {
  // The image's user must be able to reach its files.
  process.umask(0o022);
  chmodSync(folder, 0o755);
  copyContext(checkout, join(folder, 'context'));
  await checkImage(build(steps, join(folder, 'context'), folder));
  console.log("The Dockerfile's steps give a server that is healthy, plays a roll and keeps it.");
} finally {
  rmSync(folder, { recursive: true, force: true });
}

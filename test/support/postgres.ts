import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chownSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import pg from 'pg';

const DEBIAN = '/usr/lib/postgresql';
export const PASSWORD = 'throwaway-secret';

const debianVersions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
const found = [
  ...debianVersions.map((version) => join(DEBIAN, version, 'bin')),
  ...(process.env.PATH ?? '').split(delimiter),
].find((folder) => ['initdb', 'postgres'].every((program) => existsSync(join(folder, program))));
// PATH may hold links to only some of the programs.
const binaries = found && dirname(realpathSync(join(found, 'initdb')));

/** Why suites that need PostgreSQL are skipped here, if they are. */
export const postgresSkipped =
  binaries || process.env.LEDGER_TEST_REQUIRE_ALL === '1' ? undefined : 'PostgreSQL is not installed';

/** PostgreSQL refuses to run as root. */
export function account() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag) => Number(execFileSync('id', [flag, 'postgres'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Runs SQL on a connection of its own, and returns the rows. */
export async function query(url, text, values?) {
  const client = new pg.Client(url).on('error', () => undefined);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** Starts a real, throwaway cluster on loopback. With a key and its certificate, it offers TLS. */
export async function startPostgres(tls?: { key: Buffer; cert: Buffer }) {
  if (!binaries) throw new Error(`PostgreSQL's initdb and postgres are neither under ${DEBIAN} nor on PATH.`);
  const folder = mkdtempSync(join(tmpdir(), 'ledger-postgres-'));
  const owner = account();
  const asOwner = { ...owner, cwd: folder };
  const [data, passwordFile] = [join(folder, 'data'), join(folder, 'password')];
  writeFileSync(passwordFile, PASSWORD);
  if (owner) for (const path of [folder, passwordFile]) chownSync(path, owner.uid, owner.gid);

  const port = await freePort();
  const urlOf = (database) => `postgres://ledger:${PASSWORD}@127.0.0.1:${port}/${database}`;
  const url = urlOf('postgres');
  let server;
  let databases = 0;
  const running = () => server?.exitCode === null && server.signalCode === null;

  async function startAgain() {
    if (running()) return;
    const flags = ['-D', data, '-h', '127.0.0.1', '-p', `${port}`, '-k', '', ...(tls ? ['-l'] : [])];
    server = spawn(join(binaries, 'postgres'), flags, { ...asOwner, stdio: ['ignore', 'ignore', 'pipe'] });
    let log = '';
    server.stderr.on('data', (text) => (log = (log + text).slice(-4000)));
    for (const deadline = Date.now() + 60_000; running() && Date.now() < deadline; await sleep(50)) {
      if (await query(url, 'SELECT 1').catch(() => false)) return;
    }
    throw new Error(`PostgreSQL did not start:\n${log}`);
  }

  /** A crash skips the checkpoint, so the next start recovers from the log. */
  async function shutDown({ crash = false } = {}) {
    if (!running()) return;
    server.kill(crash ? 'SIGQUIT' : 'SIGINT');
    await once(server, 'exit');
  }

  async function stop() {
    await shutDown({ crash: true });
    rmSync(folder, { recursive: true, force: true });
  }

  try {
    const flags = ['-U', 'ledger', '-A', 'scram-sha-256', '-E', 'UTF8', '--locale=C', '--no-sync'];
    await promisify(execFile)(
      join(binaries, 'initdb'),
      [...flags, `--pwfile=${passwordFile}`, data],
      asOwner,
    );
    for (const [name, content] of Object.entries(
      tls ? { 'server.key': tls.key, 'server.crt': tls.cert } : {},
    )) {
      writeFileSync(join(data, name), content, { mode: 0o600 });
      if (owner) chownSync(join(data, name), owner.uid, owner.gid);
    }
    await startAgain();
  } catch (error) {
    await stop();
    throw error;
  }

  return {
    url,
    port,
    /** The folder of the cluster's files. */
    data,
    /** The folder of pg_dump and the other programs. */
    binaries,
    shutDown,
    startAgain,
    stop,
    /** Makes another empty database in the cluster, and returns its URL. */
    async newDatabase(options = '') {
      const name = `ledger_${++databases}`;
      await query(url, `CREATE DATABASE ${name} ${options}`);
      return urlOf(name);
    },
  };
}

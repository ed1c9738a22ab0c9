import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { serveInProcess } from './in-process.js';
import type { RunningStore, StoreKind } from './stores.js';
import { Caller, Table } from './table.js';

export const PROGRAM = resolve('dist/apps/api/src/main.js');
export const ADMIN_KEY = 'the-admin-key-of-the-tests';

export const scratchFolder = () => mkdtempSync(join(tmpdir(), 'ledger-test-'));

/** The environment without the LEDGER_ variables of whoever runs the tests. */
const cleanEnv = () =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('LEDGER_')));

/** Variables that keep the default store's backups, and the list of any store's, in a test's own folder, on any system. */
export const homeIn = (folder: string) =>
  Object.fromEntries(['HOME', 'XDG_DATA_HOME', 'LOCALAPPDATA'].map((name) => [name, join(folder, 'home')]));

export function launch(args: string[], env: object, cwd?: string) {
  const scratch = cwd ? undefined : scratchFolder();
  const child = spawn(process.execPath, [PROGRAM, ...args], {
    env: { ...cleanEnv(), ...homeIn(cwd ?? scratch), ...env },
    cwd,
  });
  if (scratch) child.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  return { child, output, closed: once(child, 'close') };
}

/** Runs the built program to its end. */
export async function runProgram(args: string[], { env = {}, cwd = undefined, stdin = '' } = {}) {
  const { child, output, closed } = launch(args, env, cwd);
  child.stdin.on('error', () => undefined).end(stdin);
  const [code] = await closed;
  return { code, ...output };
}

interface RunningServer {
  url: string;
  pid?: number;
  output: { stdout: string; stderr: string };
  end(signal: NodeJS.Signals): Promise<unknown>;
}

async function spawnServer(args: string[], env: object) {
  const { child, output, closed } = launch(args, {
    LEDGER_ADMIN_KEY: ADMIN_KEY,
    LEDGER_RATE_LIMIT: '0',
    ...env,
  });
  await Promise.race([
    once(child.stdout, 'data'),
    closed.then(() => Promise.reject(new Error(`The server did not start:\n${output.stderr}`))),
  ]);
  async function end(signal: NodeJS.Signals): Promise<number> {
    child.kill(signal);
    return (await closed)[0];
  }
  return { url: /http:\/\/\S+/.exec(output.stdout)[0], pid: child.pid, output, end };
}

export interface ServerOptions {
  /** In the test's own process. Such a server has no pid, prints no greeting, takes no `env`, and cannot be killed. */
  inProcess?: boolean;
  /** A SQLite file in the server's own folder by default. */
  store?: string;
  /** Automatic backups, beside the store. They are on unless the server runs in process, to spare a process for each. */
  backups?: boolean;
  command?: 'serve' | 'demo';
  args?: string[];
  env?: Record<string, string | undefined>;
}

/** The built program, serving on a free loopback port. It keeps its port and its data over a restart. */
export class Server {
  url = '';
  private running: RunningServer;

  private constructor(
    private readonly options: ServerOptions,
    readonly folder = scratchFolder(),
  ) {}

  static async start(options: ServerOptions = {}) {
    const server = new Server(options);
    await server.run();
    return server;
  }

  get store() {
    return this.options.store ?? join(this.folder, 'ledger.db');
  }

  get pid() {
    return this.running.pid;
  }

  /** What the present run has printed. */
  get output() {
    return this.running.output;
  }

  get admin() {
    return this.caller(ADMIN_KEY);
  }

  caller(key?: string) {
    return new Caller(this, key);
  }

  /** A new campaign with a GM, the players `ana`, `ben` and `cy`, and the observer `eye`. */
  table(campaign: object = {}) {
    return Table.create(this, campaign);
  }

  async run(...moreArgs: string[]) {
    const { command = 'serve', args = [], env, inProcess, backups = !inProcess } = this.options;
    const port = this.url ? new URL(this.url).port : '0';
    const flags = ['--port', port, '--store', this.store, '--data', this.folder, ...args, ...moreArgs];
    if (!backups) flags.push('--backups', 'off');
    this.running = await (inProcess
      ? serveInProcess([command, '--rate-limit', '0', ...flags], ADMIN_KEY)
      : spawnServer([command, ...flags], env));
    this.url = this.running.url;
  }

  /** Ends the server, and gives the exit code of a spawned one. The data stays. */
  halt(signal: NodeJS.Signals = 'SIGTERM') {
    return this.running.end(signal);
  }

  /** Without its caches, the server has only the events to rebuild from. */
  async restart({ signal = 'SIGTERM' as NodeJS.Signals, keepCaches = true } = {}) {
    await this.halt(signal);
    for (const suffix of keepCaches ? [] : ['', '-wal', '-shm', '-projections']) {
      for (const name of ['ledger.db', 'ledger'])
        rmSync(join(this.folder, `${name}.cache${suffix}`), { recursive: true, force: true });
    }
    await this.run();
  }

  async stop() {
    await this.halt();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/**
 * Runs one server for the suite that this is called in, on a new store of the given kind if there is one. Read
 * `.server` and `.store` inside a test or a later hook. It runs in process, unless it has an `env` or is told not to.
 */
export function withServer({ kind, ...options }: ServerOptions & { kind?: StoreKind } = {}) {
  const held = {} as { server: Server; store?: RunningStore };
  beforeAll(async () => {
    held.store = await kind?.start();
    held.server = await Server.start({ store: held.store?.url, inProcess: !options.env, ...options });
  });
  afterAll(async () => {
    await held.server?.stop();
    await held.store?.stop();
  });
  return held;
}

let shared: Server;

/**
 * As `withServer`, but saves the second that a start takes: the server may have served earlier spec files, and holds
 * their campaigns and output. It suits a suite that looks only at its own campaigns, and lets the server choose their ids.
 */
export function withSharedServer() {
  const held = {} as { server: Server };
  beforeAll(async () => void (held.server = shared ??= await Server.start({ inProcess: true })));
  return held;
}

/** For ./jest/teardown.js. */
globalThis.stopSharedServer = () => shared?.stop();

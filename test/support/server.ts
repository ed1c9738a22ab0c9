import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Caller, Table } from './table.js';

export const PROGRAM = resolve('dist/apps/api/src/main.js');
export const ADMIN_KEY = 'the-admin-key-of-the-tests';

export const scratchFolder = () => mkdtempSync(join(tmpdir(), 'ledger-test-'));

/** The environment without the LEDGER_ variables of whoever runs the tests. */
const cleanEnv = () =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('LEDGER_')));

function launch(args: string[], env: object, cwd?: string) {
  const child = spawn(process.execPath, [PROGRAM, ...args], { env: { ...cleanEnv(), ...env }, cwd });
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

export interface ServerOptions {
  /** A SQLite file in the server's own folder by default. */
  store?: string;
  command?: 'serve' | 'demo';
  args?: string[];
  env?: Record<string, string | undefined>;
}

/** The built program, serving on a free loopback port. It keeps its port and its data over a restart. */
export class Server {
  url = '';
  readonly folder = scratchFolder();
  private running: ReturnType<typeof launch>;

  private constructor(private readonly options: ServerOptions) {}

  static async start(options: ServerOptions = {}) {
    const server = new Server(options);
    await server.run();
    return server;
  }

  get store() {
    return this.options.store ?? join(this.folder, 'ledger.db');
  }

  get pid() {
    return this.running.child.pid;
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

  async run() {
    const { command = 'serve', args = [], env } = this.options;
    const port = this.url ? new URL(this.url).port : '0';
    const flags = ['--port', port, '--store', this.store, '--data', this.folder, ...args];
    const { child, output, closed } = (this.running = launch([command, ...flags], {
      LEDGER_ADMIN_KEY: ADMIN_KEY,
      LEDGER_RATE_LIMIT: '0',
      ...env,
    }));
    await Promise.race([
      once(child.stdout, 'data'),
      closed.then(() => Promise.reject(new Error(`The server did not start:\n${output.stderr}`))),
    ]);
    this.url = /http:\/\/\S+/.exec(output.stdout)[0];
  }

  /** Ends the process and gives its exit code. The data stays. */
  async halt(signal: NodeJS.Signals = 'SIGTERM') {
    this.running.child.kill(signal);
    return (await this.running.closed)[0];
  }

  /** Without its caches, the server has only the events to rebuild from. */
  async restart({ signal = 'SIGTERM' as NodeJS.Signals, keepCaches = true } = {}) {
    await this.halt(signal);
    for (const suffix of keepCaches ? [] : ['', '-wal', '-shm']) {
      for (const name of ['ledger.db', 'ledger'])
        rmSync(join(this.folder, `${name}.cache${suffix}`), { force: true });
    }
    await this.run();
  }

  async stop() {
    await this.halt();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** Runs one server for the suite that this is called in. Read `.server` inside a test or a later hook. */
export function withServer(options: ServerOptions = {}) {
  const held = {} as { server: Server };
  beforeAll(async () => void (held.server = await Server.start(options)));
  afterAll(() => held.server?.stop());
  return held;
}

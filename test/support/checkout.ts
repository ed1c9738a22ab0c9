import { once } from 'node:events';
import { mkdirSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '../third-parties/until.js';
import { afterTest } from './after-test.js';
import { ADMIN_KEY, homeIn, launch, runProgram, scratchFolder } from './server.js';
import { Caller, Table } from './table.js';

/** A folder that the built program is run in with its default store, by a user who has a home of the test's own. */
export class Checkout {
  url = '';
  readonly folder: string;
  readonly store: string;
  readonly admin = new Caller(this, ADMIN_KEY);
  private running: ReturnType<typeof launch>;

  constructor(
    readonly machine = realpathSync(scratchFolder()),
    name = 'checkout',
  ) {
    this.folder = join(machine, name);
    this.store = join(this.folder, 'data/ledger.db');
    mkdirSync(this.folder);
    afterTest(async () => {
      await this.halt();
      rmSync(machine, { recursive: true, force: true });
    });
  }

  get output() {
    return this.running.output;
  }

  /** Another folder of the same user's. */
  beside(name: string) {
    return new Checkout(this.machine, name);
  }

  run(...args: string[]) {
    return runProgram(args, { cwd: this.folder, env: homeIn(this.machine) });
  }

  async start(command = 'serve', ...flags: string[]) {
    const env = { ...homeIn(this.machine), LEDGER_ADMIN_KEY: ADMIN_KEY };
    const { child, output, closed } = (this.running = launch(
      [command, '--port', '0', ...flags],
      env,
      this.folder,
    ));
    await Promise.race([
      once(child.stdout, 'data'),
      closed.then(() => Promise.reject(new Error(output.stderr))),
    ]);
    this.url = /http:\/\/\S+/.exec(output.stdout)[0];
    return this;
  }

  async halt(signal: NodeJS.Signals = 'SIGTERM') {
    this.running?.child.kill(signal);
    return (await this.running?.closed)?.[0];
  }

  table(campaign: object = {}) {
    return Table.create(this, { rulesets: [], ...campaign });
  }

  caller(key: string) {
    return new Caller(this, key);
  }

  async backups() {
    return (await this.admin.get('/v1/backups')).items;
  }

  /** Waits until the newest backup is one for this reason, and gives it. */
  async backedUp(reason: string, after = { file: '' }) {
    let newest;
    await until(
      async () => (newest = (await this.backups())[0])?.reason === reason && newest.file > after.file,
    );
    return newest;
  }

  /** Has a backup made at once, as a host can. */
  async backUp() {
    const { stdout, stderr } = await this.run('backup');
    expect(stderr).toBe('');
    return /to (.*)\n/.exec(stdout)[1];
  }
}

export const notesOf = async (caller: Caller) =>
  (await caller.all('/events?type=note.added')).map(({ data }) => data.text);

export const statusOf = async (caller: Caller) => (await caller.request('GET', '')).status;

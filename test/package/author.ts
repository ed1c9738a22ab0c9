import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { fileAfter, guideSteps } from '@test/rule-set-guide';
import { homeIn, scratchFolder } from '@test/server';
import { Caller } from '@test/table';

const SOURCES = [
  'apps',
  'libs',
  'scripts',
  '.swcrc',
  'nest-cli.json',
  'tsconfig.json',
  'tsconfig.types.json',
];
const SHIPPED = ['package.json', 'README.md', 'CHANGELOG.md', 'LICENSE', 'docs', 'examples', 'dist'];

const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(LEDGER_|npm_config_allow_scripts)/.test(name)),
  ),
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_prefer_offline: 'true',
  npm_config_update_notifier: 'false',
};

/** Runs a script, and gives what it prints. One that fails throws all that it printed. */
async function bash(script: string, cwd: string, more = {}) {
  const options = { cwd, env: { ...env, ...more } };
  const { stdout } = await promisify(execFile)('bash', ['-euc', script], options).catch((failed) => {
    throw new Error(`${script}\n${failed.stdout}\n${failed.stderr}`);
  });
  return stdout;
}

/** Someone who has only our tarball and the manual's page, and works in an empty folder outside the checkout. */
export class Author {
  readonly home = realpathSync(scratchFolder());
  readonly folder = join(this.home, 'lowtide');
  url = '';
  /** What the server has printed since it started. */
  printed = '';
  private server?: { child: ReturnType<typeof spawn>; closed: Promise<unknown> };

  /** Packing builds the package's types, so it is done in a copy: other specs are using the checkout's `dist`. */
  async getTarball() {
    const copy = join(this.home, 'clone');
    // The build comes last, so that it is newer than its sources and is not made again.
    for (const path of [...SOURCES, ...SHIPPED]) cpSync(path, join(copy, path), { recursive: true });
    symlinkSync(realpathSync('node_modules'), join(copy, 'node_modules'));
    await bash('npm pack --loglevel=warn --pack-destination ..', copy);
    rmSync(copy, { recursive: true });
    mkdirSync(this.folder);
    writeFileSync(join(this.home, 'terminal.sh'), '');
  }

  get admin() {
    return new Caller(this, this.read('data/admin.key').trim());
  }

  read(file: string) {
    return readFileSync(join(this.folder, file), 'utf8');
  }

  /** Runs lines in the author's terminal, which keeps its variables and functions. No package's install script runs. */
  run(lines: string) {
    const remember = '{ declare -p GM TABLE 2>/dev/null || true; declare -f; } > ~terminal';
    const script = `source ~terminal\n${lines}\n${remember}`
      .replaceAll('~terminal', JSON.stringify(join(this.home, 'terminal.sh')))
      .replaceAll('http://127.0.0.1:3000', this.url);
    return bash(script, this.folder, { npm_config_ignore_scripts: 'true' });
  }

  /** Does all that one section of the page says, and gives what its last block printed. */
  async follow(section: string) {
    const steps = guideSteps().filter((step) => step.section === section);
    if (steps.length === 0) throw new Error(`The page has no steps under "${section}".`);
    let printed = '';
    for (const step of steps) {
      if (step.file) {
        const text = fileAfter(step, () => this.read(step.file));
        mkdirSync(dirname(join(this.folder, step.file)), { recursive: true });
        writeFileSync(join(this.folder, step.file), text);
        continue;
      }
      const [lines, flags] = step.code.split(/(?: && )?npx campaign-ledger serve /);
      printed = await this.run(lines);
      if (flags) await this.serve(...flags.trim().split(' '));
    }
    return printed;
  }

  serve(...flags: string[]) {
    return this.serveFrom(this.folder, ...flags);
  }

  /** Starts the installed server, in place of one that is running. It keeps its port. */
  async serveFrom(cwd: string, ...flags: string[]) {
    await this.halt();
    const port = this.url ? new URL(this.url).port : '0';
    const program = join(this.folder, 'node_modules/.bin/campaign-ledger');
    const child = spawn(program, ['serve', '--port', port, ...flags], {
      cwd,
      env: { ...env, ...homeIn(this.home) },
    });
    this.server = { child, closed: once(child, 'close') };
    this.printed = '';
    this.url = await new Promise((listening, failed) => {
      child.stderr.on('data', (text) => (this.printed += text));
      child.stdout.on('data', (text) => {
        const [url] = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec((this.printed += text)) ?? [];
        if (url) listening(url);
      });
      child.on('close', () => failed(new Error(`The server did not start:\n${this.printed}`)));
    });
  }

  async halt() {
    this.server?.child.kill();
    await this.server?.closed;
  }

  async leave() {
    await this.halt();
    rmSync(this.home, { recursive: true, force: true });
  }
}

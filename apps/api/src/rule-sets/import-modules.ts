import { createHash, randomUUID } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { createRequire, register } from 'node:module';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { MessageChannel, receiveMessageOnPort } from 'node:worker_threads';
import { CODE_ROOT, packageVersion } from '../version.js';
import type { HookData, LoadedFile } from './module-hooks.js';

const OWN_CODE = ['apps/', 'libs/'].map((folder) => pathToFileURL(join(CODE_ROOT, folder)).href);

/** There is no telling what such code has read, such as a table of cards. So it counts as changed at every start. */
const READS_THE_MACHINE =
  /['"`](node:)?(fs|fs\/promises|os|(child_)?process)['"`]|\bprocess(\.\w|\[)|= *process\b/;

/** What `require` loads passes no hook, but is listed here. */
const { cache: required } = createRequire(import.meta.url);

const resolveFrom = (folder: string, specifier: string) =>
  import.meta.resolve(`rules-from:${JSON.stringify([specifier, pathToFileURL(join(folder, '/')).href])}`);

interface Manifest {
  readonly name?: string;
  readonly exports?: unknown;
  readonly main?: string;
}

function entryOfFolder(folder: string): string {
  const manifest = join(folder, 'package.json');
  if (!existsSync(manifest)) throw new Error("The folder has no package.json. Name the game's file instead.");
  const { name, exports, main = 'index.js' } = createRequire(manifest)(manifest) as Manifest;
  if (name && exports) return resolveFrom(folder, name);
  return pathToFileURL(join(folder, main)).href;
}

/** The URL of a file, of the package in a folder, or of a package that is installed where the program is run. */
function locate(typed: string): string {
  const path = resolve(typed);
  const found = statSync(path, { throwIfNoEntry: false });
  if (found?.isDirectory()) return entryOfFolder(path);
  if (found) return pathToFileURL(path).href;
  if (/^[./\\]|^\w:|\.[cm]?[jt]s$/.test(typed)) throw new Error(`There is no file or folder ${path}.`);
  return resolveFrom(process.cwd(), typed);
}

/** Imports the modules that a host names, and notes every file that they consist of. */
export class RuleModules {
  private readonly channel = new MessageChannel();
  private readonly requiredBefore = new Set(Object.keys(required));
  private readonly files = new Map<string, LoadedFile>();

  constructor() {
    const { port2: port } = this.channel;
    const data: HookData = { rules: new URL('../rules.js', import.meta.url).href, port };
    register(new URL('./module-hooks.js', import.meta.url), { data, transferList: [port] });
  }

  /** It changes with any of those files, and with the server's release, whose code they call. */
  get hash(): string {
    const sources = [
      ...[...this.files.values()].map(({ source }) => source),
      ...Object.keys(required).flatMap((file) =>
        this.requiredBefore.has(file) ? [] : readFileSync(file, 'utf8'),
      ),
    ];
    if (sources.some((source) => READS_THE_MACHINE.test(source))) return randomUUID();
    return createHash('sha256')
      .update(JSON.stringify([packageVersion(), ...sources.sort()]))
      .digest('hex');
  }

  async defaultExportOf(typed: string): Promise<unknown> {
    const url = locate(typed);
    if (/\.[cm]?ts$/.test(url)) throw new Error('It is TypeScript. Compile it, and name the .js file.');
    const file = fileURLToPath(url);
    if (!existsSync(file)) throw new Error(`There is no file ${file}. Has the package been built?`);
    const module = (await import(url)
      .catch((cause: unknown) => {
        if (!(cause instanceof SyntaxError)) throw cause;
        throw new Error(`${cause.message}. Node shows where if you run: node ${file}`, { cause });
      })
      .finally(() => this.noteFiles(url))) as { default?: unknown };
    if (module.default === undefined)
      throw new Error('It has no default export, which must be the rule set.');
    return module.default;
  }

  private noteFiles(entry: string): void {
    for (let sent; (sent = receiveMessageOnPort(this.channel.port1));) {
      const file = sent.message as LoadedFile;
      if (!OWN_CODE.some((folder) => file.url.startsWith(folder))) this.files.set(file.url, file);
    }
    // It would `require` a copy of the package that is not the server's.
    if (this.files.get(import.meta.resolve(entry))?.format === 'commonjs')
      throw new Error('It is CommonJS. Put "type": "module" in its package.json, and build it again.');
  }
}

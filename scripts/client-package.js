// The client as the server serves it: one ES module that imports nothing, and an npm package of that and its types.
import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import ts from 'typescript';
import { build } from 'vite';

const SOURCE = 'libs/client/src';
const SERVED = 'dist/client';
const COMPILED = 'dist/libs/client/src';

const read = (file) => readFileSync(file, 'utf8');
const { version, license, engines } = JSON.parse(read('package.json'));

export async function bundleClient() {
  const lib = { entry: join(SOURCE, 'index.ts'), formats: ['es'] };
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'warn',
    build: { lib, minify: false, write: false },
  });
  const notices = [
    `Campaign Ledger's client, ${version}\n\n${read('LICENSE')}`,
    `It includes eventsource-parser.\n\n${read('node_modules/eventsource-parser/LICENSE')}`,
  ];
  mkdirSync(SERVED, { recursive: true });
  writeFileSync(join(SERVED, 'client.js'), `/*!\n${notices.join('\n')}*/\n${output[0].code}`);
}

/** Declares each file by itself, which `isolatedDeclarations` allows. The generated one is already only types. */
function declareTypes() {
  for (const file of readdirSync(SOURCE).filter((name) => !name.endsWith('.spec.ts'))) {
    const source = read(join(SOURCE, file));
    const types = file.endsWith('.generated.ts') ? source : ts.transpileDeclaration(source, {}).outputText;
    writeFileSync(join(COMPILED, file.replace(/ts$/, 'd.ts')), types);
  }
}

function pack(folder) {
  const manifest = {
    name: 'campaign-ledger-client',
    version,
    description: 'The typed client of Campaign Ledger, with no dependencies',
    license,
    engines,
    type: 'module',
    exports: { types: './types/index.d.ts', default: './client.js' },
  };
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest, null, 2));
  cpSync(join(SERVED, 'client.js'), join(folder, 'client.js'));
  cpSync('LICENSE', join(folder, 'LICENSE'));
  for (const file of readdirSync(COMPILED).filter((name) => name.endsWith('.d.ts')))
    cpSync(join(COMPILED, file), join(folder, 'types', file));
  // A build may itself be part of an `npm pack` or an install, whose flags npm hands down in the environment.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/i.test(name)));
  execSync('npm pack --loglevel=error --no-update-notifier', { cwd: folder, env });
  cpSync(join(folder, `${manifest.name}-${version}.tgz`), join(SERVED, 'client.tgz'));
}

export function packClient() {
  declareTypes();
  const folder = mkdtempSync(join(tmpdir(), 'ledger-client-'));
  try {
    pack(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

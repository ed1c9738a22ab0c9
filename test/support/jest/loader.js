// Node's module hooks for the tests: they find the TypeScript source behind an import, and compile it by .swcrc.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { transformFile } from '@swc/core';

const ROOT = new URL('../../../', import.meta.url);

function findSource(specifier, parent) {
  if (specifier.startsWith('.')) return new URL(specifier.replace(/\.js$/, '.ts'), parent);
  const [, scope, name] = /^@(ledger|test)\/(.+)/.exec(specifier) ?? [];
  return scope && new URL(scope === 'test' ? `test/support/${name}.ts` : `libs/${name}/src/index.ts`, ROOT);
}

export function resolve(specifier, context, next) {
  const source = findSource(specifier, context.parentURL);
  if (source?.pathname.endsWith('.ts') && existsSync(source)) return { url: source.href, shortCircuit: true };
  return next(specifier, context);
}

export async function load(url, context, next) {
  if (!new URL(url).pathname.endsWith('.ts')) return next(url, context);
  const { code } = await transformFile(fileURLToPath(url), {
    sourceMaps: 'inline',
    inlineSourcesContent: false,
  });
  return { format: 'module', source: code, shortCircuit: true };
}

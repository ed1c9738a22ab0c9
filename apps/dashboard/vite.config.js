import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { defineConfig } from 'vite';

const fromHere = (path) => resolve(import.meta.dirname, path);

/** Vite's own list of licences leaves out the packages that only a worker uses. */
const workerLicenses = {
  name: 'worker-licenses',
  generateBundle(_, bundle) {
    const folders = Object.values(bundle)
      .flatMap(({ moduleIds = [] }) => moduleIds)
      .flatMap((id) => /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id) ?? []);
    const notices = [...new Set(folders)].map((folder) => {
      const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
      const file = readdirSync(folder).find((one) => /^licen[cs]e/i.test(one));
      return `## ${name} - ${version}\n\n${readFileSync(`${folder}/${file}`, 'utf8')}`;
    });
    this.emitFile({ type: 'asset', fileName: 'worker-licenses.md', source: notices.join('\n') });
  },
};

export default defineConfig({
  // Relative addresses let a proxy serve the ledger under any path.
  base: './',
  resolve: {
    alias: Object.fromEntries(
      ['client', 'dice', 'witness'].map((name) => [
        `@ledger/${name}`,
        fromHere(`../../libs/${name}/src/index.ts`),
      ]),
    ),
  },
  worker: { format: 'es', plugins: () => [workerLicenses] },
  build: {
    outDir: fromHere('../../dist/apps/dashboard'),
    emptyOutDir: true,
    // The content security policy allows no data: address.
    assetsInlineLimit: 0,
    // One style sheet is one request fewer in a first load.
    cssCodeSplit: false,
    rolldownOptions: { checks: { pluginTimings: false } },
    license: { fileName: 'licenses.md' },
  },
  server: { proxy: { '/v1': 'http://127.0.0.1:3000' } },
});

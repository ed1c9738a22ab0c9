// Joins the compiled server and its dependencies into a few files. Node takes far longer to find and load two thousand
// modules than to run them.
import { relative, resolve } from 'node:path';
import { build } from 'vite';

const FOLDER = resolve('dist/apps/api/src');

/** These have native code or files of their own, or are loaded only for one store or for the Discord bot. */
const NOT_BUNDLED = [
  '@photostructure/sqlite',
  'classic-level',
  'pg',
  '@eventstore/db-client',
  '@grpc/grpc-js',
  '@discordjs/core',
  '@discordjs/rest',
  '@discordjs/ws',
];

/** Nest loads these only for features that the server does not use, and most are not installed. */
const OPTIONAL = /^(@nestjs\/(microservices|websockets|platform-express)|@fastify\/view|class-transformer)/;

/** Our modules find the dashboard and the import worker from their own address, so each keeps the one that it had. */
const keepAddresses = {
  name: 'keep-addresses',
  transform: {
    filter: { id: { exclude: /node_modules/ }, code: 'import.meta.url' },
    handler: (code, path) =>
      code.replaceAll(
        'import.meta.url',
        `new URL(${JSON.stringify(relative(FOLDER, path))}, import.meta.url).href`,
      ),
  },
};

export function bundleServer() {
  return build({
    configFile: false,
    logLevel: 'warn',
    plugins: [keepAddresses],
    ssr: {
      noExternal: true,
      external: NOT_BUNDLED,
      // The `module` of class-validator is compiled to ES5, which takes twice as long to find a class's decorators.
      resolve: { mainFields: ['es2015', 'module'] },
    },
    build: {
      ssr: true,
      outDir: FOLDER,
      emptyOutDir: false,
      license: { fileName: 'bundle-licenses.md' },
      rolldownOptions: {
        input: ['main.js', 'backup-job.js', 'rules.js', 'testing.js'].map((entry) => resolve(FOLDER, entry)),
        external: OPTIONAL,
        checks: { pluginTimings: false },
        output: { chunkFileNames: 'bundle-[name].js', keepNames: true },
      },
    },
  });
}

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Packages that ship only as ES modules. Jest runs as CommonJS, so it compiles them too. */
const htmlParser = ['htmlparser2', 'entities', 'dom[\\w-]+', 'css-[a-z]+', 'nth-check', 'boolbase'];
const fileTypes = ['file-type', 'strtok3', 'token-types', 'uint8array-extras', '@tokenizer', '@borewit'];
const esModules = [
  '@nestjs',
  '@noble',
  ...htmlParser,
  '@exodus',
  ...fileTypes,
  'path-to-regexp',
  'content-disposition',
  'cookie',
].join('|');

const swc = {
  jsc: {
    target: 'es2023',
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
  },
};

const common = {
  roots: ['apps', 'libs', 'test'],
  testEnvironment: '<rootDir>/test/support/environment.js',
  transform: { '\\.[jt]s$': ['@swc/jest', swc] },
  transformIgnorePatterns: [`/node_modules/(?!(.*/node_modules/)?(${esModules})/)`],
  moduleNameMapper: {
    '^@ledger/([a-z]+)$': '<rootDir>/libs/$1/src/index.ts',
    '^@test/(.*)$': '<rootDir>/test/support/$1',
    '^(\\.{1,2}/.*)\\.js$': '$1',
  },
};

/** The specs under test/ that call a function, so that a new one finds its project with no change here. */
function specsCalling(name) {
  const folder = join(import.meta.dirname, 'test');
  return readdirSync(folder, { recursive: true })
    .filter(
      (file) => file.endsWith('.spec.ts') && readFileSync(join(folder, file), 'utf8').includes(`${name}(`),
    )
    .map((file) => `test/${file.replaceAll('\\', '/')}`);
}

const slow = [
  // Faults: killed processes, full disks, damaged files and starts that fail.
  'test/faults/**/*.spec.ts',
  'test/history/caches.spec.ts',
  'test/operations/{connections,limits,starting,stores}.spec.ts',
  'test/ledger/{erasure,large-entries}.spec.ts',
  'test/proof/{restores,tampering,verify-command}.spec.ts',
  // Streams and webhooks, which wait for restarts and retries.
  'test/third-parties/{stream,webhooks}.spec.ts',
  // Whole evenings, random play for thousands of steps, and the longest history.
  'test/games/*.spec.ts',
  'test/history/{depth,indexes,random-play,rule-changes}.spec.ts',
  'test/golden/{recording,releases}.spec.ts',
  'test/third-parties/openapi.spec.ts',
  'libs/donnerjack/src/properties.spec.ts',
  'libs/trump/src/odds/odds.spec.ts',
  // What only a database server or a second process can show.
  'test/store/!(contract|sqlite).spec.ts',
  // The browser.
  'test/browser/**/*.spec.ts',
  ...specsCalling('describeInBrowser'),
].map((glob) => `**/${glob}`);
const notSlow = slow.map((glob) => `!${glob}`);
const onEachStore = specsCalling('describeEachStore').map((file) => `**/${file}`);

/** `stores` tells describeEachStore, in test/support/stores.ts, which kinds of store the project covers. */
const project = (displayName, testMatch, stores) => ({
  ...common,
  displayName,
  testMatch,
  globals: { STORES_UNDER_TEST: stores },
});

// `npm test` runs the first project, and `npm run test:slow` the others. Plain `jest` runs all three.
export default {
  projects: [
    project('fast', ['**/*.spec.ts', ...notSlow], 'sqlite'),
    project('other-stores', [...onEachStore, ...notSlow], 'others'),
    project('slow', slow, 'all'),
  ],
  testTimeout: 120_000,
  maxWorkers: 2,
};

import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EventStoreDbDouble } from './eventstoredb.js';
import { postgresSkipped, startPostgres } from './postgres.js';

export interface RunningStore {
  /** An empty store, for `openStore` or `--store`. Any number of processes may use it. */
  readonly url: string;
  /** Stops it for good, and removes its data. */
  stop(): Promise<void>;
  /** Only for a server that the test started. It keeps its data and its URL. */
  shutDown?(options?: { crash?: boolean }): Promise<void>;
  startAgain?(): Promise<void>;
  /** Only for the double: the way to inject its faults. */
  readonly double?: EventStoreDbDouble;
}

export interface StoreKind {
  readonly name: string;
  /** Why it cannot run here, if it cannot. */
  readonly skipped?: string;
  start(): Promise<RunningStore>;
}

export const sqlite: StoreKind = {
  name: 'SQLite',
  async start() {
    const folder = mkdtempSync(join(tmpdir(), 'ledger-sqlite-'));
    return {
      url: join(folder, 'ledger.db'),
      stop: async () => rmSync(folder, { recursive: true, force: true }),
    };
  },
};

export const postgres: StoreKind = { name: 'PostgreSQL', skipped: postgresSkipped, start: startPostgres };

export const eventStoreDbDouble: StoreKind = {
  name: 'the EventStoreDB double',
  async start() {
    const double = await new EventStoreDbDouble().start();
    const shutDown = async () => double.shutDown();
    return {
      url: double.url,
      double,
      shutDown,
      stop: shutDown,
      startAgain: async () => void (await double.start()),
    };
  },
};

/** A new prefix makes the store an empty one. Its streams stay on the server afterwards. */
const realEventStoreDb = (url: string): StoreKind => ({
  name: 'EventStoreDB at LEDGER_TEST_ESDB_URL',
  start: async () => ({
    url: `${url}${url.includes('?') ? '&' : '?'}streamPrefix=test_${randomBytes(8).toString('hex')}`,
    stop: async () => undefined,
  }),
});

const realUrl = process.env.LEDGER_TEST_ESDB_URL;

export const storeKinds = [sqlite, postgres, realUrl ? realEventStoreDb(realUrl) : eventStoreDbDouble];

/** `npm test` covers SQLite. `npm run test:slow` adds the others where the store is what is tested. Plain `jest` has all. */
function isUnderTest(kind: StoreKind) {
  const selection = process.env.LEDGER_TEST_SELECTION;
  const testsTheStore = /test.(store.|operations.stores\.spec)/.test(expect.getState().testPath);
  return kind === sqlite || !selection || (selection === 'slow' && testsTheStore);
}

/** Declares a suite once for each kind of store. One that cannot run here is skipped, and says why. */
export function describeEachStore(title: string, suite: (kind: StoreKind) => void, kinds = storeKinds) {
  for (const kind of kinds.filter(isUnderTest)) {
    if (!kind.skipped) describe(`${title} on ${kind.name}`, () => suite(kind));
    else {
      process.stderr.write(`Skipping ${title} on ${kind.name}: ${kind.skipped}.\n`);
      describe.skip(`${title} on ${kind.name}`, () => suite(kind));
    }
  }
}

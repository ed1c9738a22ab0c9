// Which command runs which spec file. `npm test` runs all that are not listed here.
import base from '../jest.config.js';

/** `npm run test:slow`, which CI runs too: at least one suite of each kind. */
export const slow = [
  // Faults: killed processes, full disks, damaged files and starts that fail.
  'test/faults/*',
  'test/history/caches',
  'test/operations/{connections,limits,starting,stores}',
  'test/ledger/{erasure,large-entries}',
  'test/proof/{restores,tampering,verify-command}',
  // Streams, webhooks and the client, which wait for restarts and retries.
  'test/third-parties/{client,stream,webhooks}',
  // Whole evenings, random play, and what earlier releases stored.
  'test/games/*',
  'test/history/{depth,search-scan,random-play,rule-changes}',
  'test/golden/{recording,releases}',
  'test/third-parties/openapi',
  'libs/donnerjack/src/properties',
  'libs/trump/src/odds/odds',
  // Property tests, the widest campaign, and suites that read every route many times over.
  'libs/dice/src/properties',
  'libs/imports/src/fuzzing',
  'test/api/sealed-bids',
  'test/history/wide-campaign',
  'test/proof/{no-oracle,transfer}',
  // What only a database server, a second process or a wait for a lock can show.
  'test/store/{backup,deletion,epoch,eventstoredb,lagging-reader,pooler,postgres,processes,sqlite}',
  // The browser.
  'test/browser/*',
  'test/third-parties/pages',
];

/** Only `npm run test:release` runs these. A file can also mark its own sweeps, by support/sweeps.ts. */
export const sweeps = [
  'test/browser/{ethnis,fight,random-play,sweep,trump}',
  'test/faults/{dishonest-host,fuzz}',
  'test/games/offers-random',
];

/** Jest's configuration for some of the spec files. describeEachStore, in support/stores.ts, goes by its name. */
export function select(name, { specs, except }) {
  process.env.LEDGER_TEST_SELECTION = name;
  const glob = (spec) => `**/${spec}.spec.ts`;
  return { ...base, testMatch: [...specs.map(glob), ...except.map((spec) => `!${glob(spec)}`)] };
}

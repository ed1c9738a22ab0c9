// Which command runs which spec file. `npm test` runs all that are not listed here.
import base from '../jest.config.js';

/** `npm run test:slow`, which CI runs too. */
export const slow = [
  // Two campaigns that differ in a secret must look the same by every route. These never move to the sweeps.
  'test/api/{archiving,imports,key-holders,reading-as,reused-ids,sealed-bids,secrets,unsealing,words}',
  'test/games/{donnerjack,ethnis,sheets,trump-secrets}',
  'libs/trump/src/shapes',
  'test/history/{forks,open-forks,past}',
  'test/proof/{no-oracle,restores}',
  // Nor does what earlier releases stored, or the campaign that the next will store.
  'test/golden/{golden,projections,recording,releases}',
  // The rest is a suite or two of each kind. Faults: killed processes, full disks, damage and erasure.
  'test/faults/{accidents,crashes,damage,full-disk,redaction,wrong-clock}',
  'test/history/caches',
  'test/ledger/erasure',
  'test/operations/{backup-folders,backups,backups-of-copies,limits,monitoring,over-the-internet,restore}',
  'test/proof/{comparing,erased-entries,tampering,transfer}',
  // Streams, webhooks, the client and the OpenAPI document.
  'test/third-parties/{client,custom-events,flat-files,openapi,outside-client,projection,proxies,reading,stream,webhooks}',
  'test/third-parties/compatibility/compatibility',
  'test/third-parties/generators/java',
  // The MCP server, the Discord bot and the follower of a Foundry world.
  'test/assistants/mcp',
  'test/discord/{faults,linking,playing,typing}',
  'test/{api,faults}/following',
  // The manual's examples, and the parts of the API that need a server of their own.
  'test/docs/{bots-and-webhooks,dashboards,game-pages,moving-in,retelling}',
  'test/third-parties/guide',
  'test/package/lowtide',
  'test/api/{extra-keys,idempotent-creation,key-codes}',
  // Whole evenings, property tests and long histories.
  'test/games/{donnerjack-undo,ethnis-demo,trump-duel}',
  'test/history/{corrections-random,deltas-random,projections,random-play,rule-changes,things-random}',
  'libs/dice/src/properties',
  'libs/trump/src/odds/odds',
  // PostgreSQL, PgBouncer, the EventStoreDB adapter and SQLite's files.
  'test/operations/stores',
  'test/store/{backup,contract,deletion,eventstoredb,pooler,postgres,postgres-purge,sqlite}',
  // Games and read models from outside.
  'test/outside/{faults,loading,projections,versions}',
  // The browser.
  'test/browser/{comparing,corrections,custom-events,forks,main-flow,outside-games,over-the-internet,own-sheet,phone,replay,restored-history,secrets,sending,spreadsheets,witness,words-and-things}',
];

/** Only `npm run test:release` runs these. A file can also mark its own sweeps, by support/sweeps.ts. */
export const sweeps = [
  'test/browser/{backups,bots-and-webhooks,donnerjack,door,ending,ethnis,fight,forms,imports,random-play,search,sweep,table,trump}',
  'test/browser/{in-sight,links-and-names,quick-play,redaction,undo-preview}',
  'test/third-parties/pages',
  'test/faults/{damage-witnessed,dishonest-host,ended-webhooks,erasure,fuzz,import-workers,imports,webhooks}',
  'test/games/{ethnis-random,offers-random,trump-play}',
  'test/history/{depth,search-scan,wide-campaign}',
  'test/ledger/large-entries',
  'test/operations/{connections,starting}',
  'test/proof/verify-command',
  'test/store/{epoch,lagging-reader,processes}',
  'libs/donnerjack/src/properties',
  'libs/imports/src/fuzzing',
];

/** Jest's configuration for some of the spec files. describeEachStore, in support/stores.ts, goes by its name. */
export function select(name, { specs, except }) {
  process.env.LEDGER_TEST_SELECTION = name;
  const glob = (spec) => `**/${spec}.spec.ts`;
  return { ...base, testMatch: [...specs.map(glob), ...except.map((spec) => `!${glob(spec)}`)] };
}

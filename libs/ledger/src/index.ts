export type { Tolerance } from './aggregate/aggregate.js';
export type { Campaign } from './campaigns/campaign.js';
export {
  type Credential,
  membersWithKeys,
  memberWithCode,
  memberWithKey,
  noSuchKey,
} from './aggregate/head.js';
export type { CreatedCampaign } from './campaigns/campaign-factory.js';
export { descendantsOf } from './campaigns/descendants.js';
export { sideStream } from './campaigns/eraser.js';
export type { Summary } from './aggregate/summary.js';
export { campaignOfKey, hashKey, type Idempotency, newKey } from './campaigns/keys.js';
export { Ledger } from './campaigns/ledger.js';
export {
  type Entry,
  firstSeqOf,
  isPadding,
  noteOf,
  sessionBetween,
  viaOf,
  type WebhookEndpoint,
} from './format/entry.js';
export { paced } from './concurrency/event-loop.js';
export { KeyedLock, Lock } from './concurrency/lock.js';
export { damaged, DamagedEvent, LEDGER_REFUSALS } from './format/errors.js';
export { eventsLacking } from './format/same-events.js';
export * from './format/shapes.js';
export type { SessionBounds } from './history/history-index.js';
export type { Step, Timeline } from './history/timeline.js';
export * from './projections/projection.js';
export { entriesRestatedBy } from './projections/restated-entries.js';
export { SNAPSHOT_VERSION } from './aggregate/campaign-cache.js';
export { search, searchEntries } from './reading/search/search.js';
export { terms } from './reading/search/terms.js';
export { splitWords } from './reading/search/words.js';
export { append, retryOnConflict } from './log/append.js';
export { entryAt, readEntries, BLOCK, splitIntoBlocks, type Span } from './log/spans.js';
export { idempotencyKeyReused } from './aggregate/idempotency.js';
export { Verification } from './proof/report.js';
export { verifyStored } from './reading/verify-stored.js';
export * from './reading/events.js';
export * from './reading/select.js';
export * from './reading/tally.js';
export { readerAliases } from './reading/aliases.js';
export { listItems, showItem } from './reading/collections.js';
export { Change, diffViews } from './reading/diff.js';
export * from './reading/entries.js';
export type { HistoryFilter } from './reading/history-filter.js';
export { continuesImport, isImported } from './reading/imported.js';
export * from './reading/lists.js';
export { listAwaited, makeOffers } from './reading/offers.js';
export * from './reading/reader.js';
export * from './reading/sessions.js';
export * from './reading/stars.js';
export * from './secrecy/viewer-filter.js';
export { type CarriedOver, type CarryOptions, carryOver } from './restoring/carry-over.js';
export { checkChains } from './restoring/check-chains.js';
export { adoptErasures, type Erasures, findUnerased, listErasures } from './restoring/erasures.js';
export { copyRestOfStream, recordsFrom } from './log/streams.js';
export { exportLedger } from './transfer/export.js';
export { enterFork } from './transfer/enter-fork.js';
export { forkLedger } from './transfer/fork.js';
export { Forks, type ListedFork } from './transfer/forks.js';
export { importLedger } from './transfer/import.js';
export { forkRefusals } from './transfer/originals.js';
export { listUndoTargets } from './undo/undo.js';
export { Unreadable } from './proof/lines.js';
export { openExport, verifyExport } from './proof/verify-export.js';
export type { QueuedCommand, CommandResult } from './writing/batch.js';
export { SEED_BYTES, seedsUsedBy } from './writing/build-entry.js';
export { secureRandomHex } from './writing/randomness.js';

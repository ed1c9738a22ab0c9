export { type CheckedEntry, checkEntry } from './checks/check-entry.js';
export type { DrawCounts } from './checks/dice-check.js';
export { UNNAMED } from './checks/erasure-check.js';
export { isProven, type Sent } from './checks/own-draws.js';
export { BEGINNING, type Position } from './checks/position.js';
export { CHECKS, printable, Unsound } from './checks/unsound.js';
export {
  canonical,
  commandDigest,
  entryHash,
  eventDigest,
  isIntact,
  type SaltedCommand,
} from './format/chain.js';
export * from './format/draws.js';
export * from './format/entry.js';
export * from './format/erasure.js';
export * from './format/shapes.js';
export * from './format/time.js';
export type { Comparison } from './receipts/comparison.js';
export { EVIDENCE, Evidence, type Finding, provenBy } from './receipts/evidence.js';
export {
  ED25519,
  KEY_NAME,
  splitKey,
  parseVerifierKey,
  type VerifierKey,
  createVerifierKey,
} from './receipts/keys.js';
export { isSignedBy, type Note, notesIn, signNote, type Statement } from './receipts/notes.js';
export { wordsFor } from './receipts/words.js';
export { type Memory, memoryIn } from './watching/memory.js';
export { CannotCheck } from './watching/server.js';
export { HistoryChanged, Witness, type WitnessOptions } from './watching/witness.js';

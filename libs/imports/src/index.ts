// The server imports this file as it starts, so nothing here may load a parser. Only the worker does.
export { IMPORTS_REFUSALS, type Skipped } from './files/refusals.js';
export { LOG_LIMITS, PARTY_LIMITS } from './limits.js';
export type { KnownRoll } from './logs/following.js';
export { LOG_FORMATS } from './logs/formats.js';
export { mayHoldRolls } from './logs/foundry-fields.js';
export { type FoundCharacter, PARTY_FORMATS } from './party/party.js';
export { ImportWorkers, type RunTask } from './worker/import-workers.js';

// `campaign-ledger/testing`: a table to play a game at, and the checks that any game should pass. They throw plain
// errors, so they suit any test runner. A name that has been released here stays.
export { checkGame } from './check-game.js';
export { checkPurity } from './check-purity.js';
export { checkRefusalsComeFirst } from './check-refusals.js';
export { checkSecret, type SecretOptions } from './check-secret.js';
export { checkUndo } from './check-undo.js';
export type { Game } from './games.js';
export { RulesTable, type TableOptions } from './rules-table.js';

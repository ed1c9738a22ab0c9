// The worker loads this only when the words are asked for.
export { wordsFor } from '@ledger/witness';

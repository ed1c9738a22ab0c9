// How faces follow from a seed is part of the ledger's format, so rules draw with the code that every verifier uses.
export {
  type Draw,
  type Picked,
  pickEntered,
  pickFromSeed,
  rollFromSeed,
  seedFor,
  type Seeds,
} from '@ledger/witness';

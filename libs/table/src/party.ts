import { CharacterId, type Choice, type Names } from '@ledger/rulebook';

/** What commands and views call the party's stash, where they would name a character. */
export const PARTY = 'party';

export const THE_STASH: Choice = { value: PARTY, label: 'The party’s stash' };

export const Holder = CharacterId.describe(`A character, or "${PARTY}" for the stash`);

export const holderText = (holder: string, names: Names): string =>
  holder === PARTY ? 'the stash' : names.character(holder);

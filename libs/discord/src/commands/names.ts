/** The most that Discord allows in a suggestion's name or value. */
const MAX_SUGGESTION_LENGTH = 100;

export const foldCase = (name: string): string => name.normalize('NFKC').toLowerCase();

/** A name without its case, accents, spaces and punctuation. Different names may share it. */
export const simplify = (name: string): string =>
  foldCase(name)
    .normalize('NFD')
    .replace(/[\u0300-\u036f]|[\s\p{P}\p{Cf}]/gu, '');

/** A name that fits in a suggestion. */
export const shorten = (name: string): string =>
  name.length <= MAX_SUGGESTION_LENGTH
    ? name
    : `${name.slice(0, MAX_SUGGESTION_LENGTH - 1).replace(/[\ud800-\udbff]$/, '')}…`;

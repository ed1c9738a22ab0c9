/** The most that Discord allows in a suggestion's name or value. */
const MAX_SUGGESTION_LENGTH = 100;

/** One form for the ways of typing a name: `Long Sword`, `long_sword` and `long-sword`. The sign in `Axe -1` stays. */
export const normalize = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/[\s_]+|(?<=\p{L})-(?=\p{L})/gu, ' ')
    .trim();

/** The forms in which a name may be typed: as it is, as a suggestion gives it, and without its accents. */
export const formsOf = (name: string): string[] =>
  [name, shorten(name), name.normalize('NFD').replace(/[\u0300-\u036f]/g, '')].map(normalize);

/** A name that fits in a suggestion. */
export const shorten = (name: string): string =>
  name.length <= MAX_SUGGESTION_LENGTH
    ? name
    : `${name.slice(0, MAX_SUGGESTION_LENGTH - 1).replace(/[\ud800-\udbff]$/, '')}…`;

// Players write names and notes, and those turn up anywhere: in sheets, sentences, refusals and recaps. So nothing that
// comes from the ledger is trusted. All of it goes out as one line of JSON between two tags, and nothing else does.

export const TAG = 'campaign-data';

/** The ledger puts these around names, for the sake of right-to-left text on a screen. */
const ISOLATES = /[\u2068\u2069]/g;

/**
 * What could open a tag or pass for that, start a line, or hide words from a person who reads along. The two joiners
 * are left alone, since Persian and emoji are spelt with them.
 */
const UNSAFE = /(?![\u200c\u200d])[<＜﹤‹〈〈⟨˂\p{Cc}\p{Cf}\p{Zl}\p{Zp}\u{e0100}-\u{e01ef}]/gu;

const escape = (character: string) =>
  character
    .split('')
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .join('');

/** JSON that has no `<` and no line break, whatever the data holds. */
export const toSafeJson = (data: unknown): string =>
  JSON.stringify(data).replace(ISOLATES, '').replace(UNSAFE, escape);

export const markAsData = (safeJson: string): string => `<${TAG}>\n${safeJson}\n</${TAG}>`;

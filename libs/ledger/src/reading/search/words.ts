/** Letters that Unicode does not take apart into a plain letter and an accent. */
const PLAIN: Readonly<Record<string, string>> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ħ: 'h',
  ı: 'i',
  ς: 'σ',
};
const NOT_PLAIN = new RegExp(`[${Object.keys(PLAIN).join('')}]`, 'g');

/** Taking apart a long run of marks takes time that grows with its square. */
const RUN_OF_MARKS = /\p{M}{16,}/gu;
const ACCENTS_AND_INVISIBLES = /(?=\p{Diacritic})\p{M}|\p{Default_Ignorable_Code_Point}/gu;

/** Scripts that put no space between words. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, 'u');
const WORD = new RegExp(
  String.raw`[${UNSPACED}]+|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+|\p{Extended_Pictographic}`,
  'gu',
);

/** The words of a text, in lower case and without accents. In a script with no spaces, a whole run counts as one. */
export function splitWords(text: string): string[] {
  if (!/[^\n -~]/.test(text)) return text.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  const plain = text
    .replace(RUN_OF_MARKS, '')
    .normalize('NFKD')
    .toLowerCase()
    .replace(ACCENTS_AND_INVISIBLES, '')
    .replace(NOT_PLAIN, (letter) => PLAIN[letter] ?? letter);
  return plain.match(WORD) ?? [];
}

export const isUnspaced = (word: string): boolean => STARTS_UNSPACED.test(word);

export const isNumber = (word: string): boolean => /^\d+$/.test(word);

/** Whether a wanted word is among some: as the start of one, as a whole number, or anywhere in a run with no spaces. */
export function isAmong(wanted: string, words: readonly string[]): boolean {
  if (isNumber(wanted)) return words.includes(wanted);
  const anywhere = isUnspaced(wanted);
  return words.some((word) => (anywhere ? word.includes(wanted) : word.startsWith(wanted)));
}

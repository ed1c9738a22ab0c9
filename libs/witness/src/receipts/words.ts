import { scrypt } from '@noble/hashes/scrypt.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { WORD_LIST } from './word-list.js';

const WORDS = 8;
const BITS_A_WORD = 10;
/** A host who makes both histories needs only about 2^40 tries to match 80 bits, so each try is made to take 16 MiB. */
const COST = { N: 2 ** 14, r: 8, p: 1, dkLen: (WORDS * BITS_A_WORD) / 8 };

/** The words that stand for an entry's hash, and so for the history up to it. They are the same for every viewer. */
export function wordsFor(hash: string): string[] {
  const list = WORD_LIST.trim().split(/\s+/);
  const bits = BigInt(`0x${bytesToHex(scrypt(hash, 'campaign-ledger words', COST))}`);
  return Array.from({ length: WORDS }, (_, place) => {
    const index = BigInt.asUintN(BITS_A_WORD, bits >> BigInt((WORDS - 1 - place) * BITS_A_WORD));
    return list[Number(index)] ?? '';
  });
}

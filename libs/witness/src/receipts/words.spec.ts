import { sha256 } from '@ledger/dice';
import { WORD_LIST } from './word-list.js';
import { wordsFor } from './words.js';

// Python's hashlib.scrypt gave the bytes: 5e485f540f9849c481ad and 409988eb8a04b41460c9.
it.each([
  ['0'.repeat(64), 'haddock cartoon voucher angel nutmeg cheetah exile indigo'],
  [`${'0'.repeat(63)}1`, 'duckling honey monk tofu antler soda envelope costume'],
])('gives the words for %s', (hash, words) => {
  expect(wordsFor(hash).join(' ')).toBe(words);
});

it('has 1,024 different words, which never change', () => {
  const words = WORD_LIST.trim().split(/\s+/);
  expect(new Set(words).size).toBe(1024);
  expect(sha256(words.join(' '))).toBe('609ab1e0441fa77936434f452f675fef480ec27c7bad8af64b6217c4e8b1211b');
});

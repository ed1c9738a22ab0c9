import { fromHex, hmacSha256, sha256 } from './hashing.js';
import type { FaceSource } from './roll.js';

export interface DrawInputs {
  readonly entropy?: string | undefined;
  readonly index: number;
  readonly purpose: string;
  readonly formula: string;
}

const WORD_BYTES = 4;
const WORD_VALUES = 2 ** 32;
const NO_BYTES = new Uint8Array();

/** The hash that is published before the seed is used. */
export function hashSeed(seed: string): string {
  return sha256(decodeSeed(seed));
}

/** The faces that a seed gives one draw. Anyone who knows the seed and the inputs gets the same faces. */
export function seededSource(seed: string, { entropy, index, purpose, formula }: DrawInputs): FaceSource {
  const key = decodeSeed(seed);
  let blocks = 0;
  let block: Uint8Array = NO_BYTES;
  let offset = 0;

  function nextWord(): number {
    if (offset === block.length) {
      const message = JSON.stringify([entropy ?? '', index, purpose, formula, blocks++]);
      block = hmacSha256(key, message);
      offset = 0;
    }
    let word = 0;
    for (const end = offset + WORD_BYTES; offset < end; offset++) word = word * 256 + (block[offset] ?? 0);
    return word;
  }

  return (sides) => {
    if (!Number.isInteger(sides) || sides < 1 || sides > WORD_VALUES) {
      throw new RangeError(`A die has a whole number of sides from 1 to 2^32, not ${sides}.`);
    }
    // Words past the last whole multiple of `sides` would favour the low faces.
    const firstUnfair = WORD_VALUES - (WORD_VALUES % sides);
    let word = nextWord();
    while (word >= firstUnfair) word = nextWord();
    return (word % sides) + 1;
  };
}

/** Node's hex decoder stops silently at a bad digit, which would let two spellings share a commitment. */
function decodeSeed(seed: string): Uint8Array {
  if (!/^[0-9a-f]{64}$/.test(seed)) throw new RangeError('A seed is 64 lower-case hex digits.');
  return fromHex(seed);
}

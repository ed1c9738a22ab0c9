import { createHmac, hash } from 'node:crypto';
import type { FaceSource } from './roll.js';

export interface DrawInputs {
  readonly entropy?: string | undefined;
  readonly index: number;
  readonly purpose: string;
  readonly formula: string;
}

const WORD_BYTES = 4;
const WORD_VALUES = 2 ** 32;

/** The hash that is published before the seed is used. */
export function commitmentOf(seed: string): string {
  return hash('sha256', bytesOf(seed));
}

/** The faces that a seed gives one draw. Anyone who knows the seed and the inputs gets the same faces. */
export function seededSource(seed: string, { entropy, index, purpose, formula }: DrawInputs): FaceSource {
  const key = bytesOf(seed);
  let blocks = 0;
  let block = Buffer.alloc(0);
  let offset = 0;

  function nextWord(): number {
    if (offset === block.length) {
      const message = JSON.stringify([entropy ?? '', index, purpose, formula, blocks++]);
      block = createHmac('sha256', key).update(message).digest();
      offset = 0;
    }
    offset += WORD_BYTES;
    return block.readUInt32BE(offset - WORD_BYTES);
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
function bytesOf(seed: string): Buffer {
  if (!/^[0-9a-f]{64}$/.test(seed)) throw new RangeError('A seed is 64 lower-case hex digits.');
  return Buffer.from(seed, 'hex');
}

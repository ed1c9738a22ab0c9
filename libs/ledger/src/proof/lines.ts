import type { RefusalCode } from '@ledger/rulebook';
import { decode } from '@ledger/text';
import { exceedsAnyEntry } from './json-limits.js';

/** No entry comes near this, even with every character escaped. */
const MAX_LINE_LENGTH = 8 * 1024 * 1024;

/** A long line is looked over each time that it grows this many times, so a hostile one is refused before it is all read. */
const CHECK_LINE = { from: 256 * 1024, growth: 4 };

/** The first two bytes of a gzip archive, decoded as UTF-8. */
const GZIP = '\x1f\ufffd';

/** A file that is not an export at all, or not one that this release reads. */
export class Unreadable extends Error {
  constructor(
    readonly line: number,
    detail: string,
    readonly code: RefusalCode = 'unreadable-export',
  ) {
    super(`Line ${line}: ${detail}`);
  }
}

/** A line with more in it than any entry has. It is never parsed. */
export class BeyondLimits extends Unreadable {}

export const BEYOND_LIMITS = 'holds more values, or nests them deeper, than any entry can.';

export function checkWithinLimits({ number, text }: Pick<Line, 'number' | 'text'>): void {
  if (exceedsAnyEntry(text)) throw new BeyondLimits(number, `it ${BEYOND_LIMITS}`);
}

export interface Line {
  readonly number: number;
  readonly text: string;
  /** The file stops here without a line ending. */
  readonly unended: boolean;
}

/** The lines that are not blank, whatever their endings. `node:readline` would buffer a line of any length. */
export async function* readLines(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Line, void> {
  let number = 1;
  let pending = '';
  let checkAt = CHECK_LINE.from;
  let afterReturn = false;
  for await (const chunk of decode(bytes)) {
    if (chunk === '') continue;
    const pieces = chunk.slice(afterReturn && chunk.startsWith('\n') ? 1 : 0).split(/\r\n|\r|\n/);
    afterReturn = chunk.endsWith('\r');
    for (const [index, piece] of pieces.entries()) {
      pending += piece;
      if (number === 1 && pending.startsWith(GZIP))
        throw new Unreadable(1, 'the file is compressed. Unpack it first.');
      if (pending.length > MAX_LINE_LENGTH)
        throw new Unreadable(number, 'it is longer than any entry can be.');
      if (pending.length >= checkAt) {
        checkWithinLimits({ number, text: pending });
        checkAt *= CHECK_LINE.growth;
      }
      if (index === pieces.length - 1) break;
      if (pending.trim()) yield { number, text: pending.trim(), unended: false };
      number++;
      pending = '';
      checkAt = CHECK_LINE.from;
    }
  }
  if (pending.trim()) yield { number, text: pending.trim(), unended: true };
}

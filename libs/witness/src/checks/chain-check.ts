import { isIntact } from '../format/chain.js';
import { FORMAT } from '../format/entry.js';
import { ERASED_FORMAT, isErased } from '../format/erasure.js';
import type { ExportedEntry } from '../format/shapes.js';
import { mayFollow } from '../format/time.js';
import type { Position } from './position.js';
import { Unsound } from './unsound.js';

function broken(detail: string): never {
  throw new Unsound('chain', detail);
}

/** Checks that an entry is what its hash covers, and follows the one before. It needs no secret. */
export function checkChain({ seq, hash, at, rules }: Position, entry: ExportedEntry): void {
  const { command, events } = entry;
  const format = isErased(entry) ? ERASED_FORMAT : FORMAT;
  if (entry.format !== format) broken(`It claims format ${entry.format}, and is of format ${format}.`);
  if (entry.previous !== hash) {
    broken(
      `It does not follow ${seq === 0 ? 'the beginning' : `entry ${seq}`}: entries are missing, repeated, moved or changed.`,
    );
  }
  if (entry.seq !== seq + events.length || events.some((event, index) => event.seq !== seq + 1 + index)) {
    broken(`Its events are not numbered on from ${seq}.`);
  }
  if ('sealed' in command !== events.some((event) => 'sealed' in event)) {
    broken('Its command must be sealed if, and only if, one of its events is.');
  }
  if (!isIntact(entry)) broken('Its contents do not give its hash: something in it was changed.');
  if (!mayFollow(at, entry)) broken('Its time is earlier than the entry before it.');
  if (entry.rules < rules) broken('Its rules version is lower than the entry before it.');
}

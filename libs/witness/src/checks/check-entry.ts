import type { ExportedEntry } from '../format/shapes.js';
import { checkChain } from './chain-check.js';
import { checkDice, type DrawCounts } from './dice-check.js';
import { checkErasure } from './erasure-check.js';
import { type Position, positionAfter } from './position.js';
import { Unsound } from './unsound.js';
import { wellFormed } from './well-formed.js';

export interface CheckedEntry {
  readonly entry: ExportedEntry;
  /** Where to check the next entry from. */
  readonly position: Position;
  readonly draws: DrawCounts;
  /** It is a fork or an import, where the seeds started afresh. */
  readonly reseeded: boolean;
}

/**
 * Every check of one entry that needs no game's rules: its shape, its digests, its place in the chain, its seeds and
 * its faces. `value` is a line of an export, parsed. The first entry is checked from `BEGINNING`. An entry that
 * `isErased` is sound only if `entryRedactedBy` gives its number for a later one.
 *
 * @throws Unsound
 */
export function checkEntry(before: Position, value: unknown): CheckedEntry {
  try {
    const entry = wellFormed(value);
    checkChain(before, entry);
    checkErasure(entry);
    const { draws, reseeded } = checkDice(before.committed, entry);
    return { entry, position: positionAfter(before, entry), draws, reseeded };
  } catch (error) {
    throw Unsound.from(error);
  }
}

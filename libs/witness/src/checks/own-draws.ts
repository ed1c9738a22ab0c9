import { hashSeed } from '@ledger/dice';
import { DICE_ROLLED, isDraw, seedFor } from '../format/draws.js';
import { listVisibleEvents } from '../format/entry.js';
import type { ExportedEntry, SeedPair } from '../format/shapes.js';

/** What the sender of a command knew when they first sent it. */
export interface Sent {
  /** The command's name. */
  readonly command: string;
  readonly entropy: string;
  /** The latest commitments that they had seen. */
  readonly committed: SeedPair;
}

/** The only command whose draws can be predicted without a game's rules: it makes one roll, for this purpose. */
const PLAIN_ROLL = { command: 'dice.roll', purpose: 'roll' };

/**
 * Whether a sound entry's draws are proven to its sender: the seed was fixed before the server knew the entropy. It is
 * undefined if the sender can make none of them again.
 *
 * Faces also follow from a draw's purpose and its place in the entry, so a server that was free to choose those could
 * try one after another until it liked the faces. For a plain roll they are known. For a game's, only its rules say.
 */
export function isProven(entry: ExportedEntry, { command, entropy, committed }: Sent): boolean | undefined {
  const verdicts = listVisibleEvents(entry)
    .filter(isDraw)
    .flatMap(({ type, audience, data: { draw, purpose } }) => {
      const kind = seedFor(audience);
      const seed = entry.seeds[kind];
      if (!draw || seed === undefined) return [];
      const isAsAsked =
        command !== PLAIN_ROLL.command ||
        (type === DICE_ROLLED && purpose === PLAIN_ROLL.purpose && draw.index === 0);
      return isAsAsked && draw.entropy === entropy && hashSeed(seed) === committed[kind];
    });
  return verdicts.length === 0 ? undefined : verdicts.every(Boolean);
}

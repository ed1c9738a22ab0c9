import type { Sides } from '@ledger/dice';
import { paced, type Reader } from '@ledger/ledger';
import { CharacterId, type Data, Id } from '@ledger/rulebook';
import { z } from 'zod';
import {
  dice,
  type FaceRow,
  MOST_SIDES_OF_A_REAL_DIE,
  type RollFilter,
  ROLLS,
  tallyFilter,
} from './dice-stats.js';

export const FaceCount = z.strictObject({
  character: CharacterId.nullable(),
  member: Id.nullable(),
  die: z.string(),
  face: z.int(),
  count: z.int(),
});
type FaceCount = Data<typeof FaceCount>;

/** Past this many different faces, those so far are given and the counting starts again. Sums stay right. */
const MOST_FACES_HELD = 200_000;

interface DieOfRoller extends Pick<FaceRow, 'character' | 'member' | 'sides'> {
  readonly counts: Map<number, number>;
}

/** Every face of a real die, so that a chart shows the gaps; of a larger one, only those that came up. */
function facesToList({ sides, counts }: DieOfRoller): number[] {
  if (sides === 'F') return [-1, 0, 1];
  if (sides <= MOST_SIDES_OF_A_REAL_DIE) return Array.from({ length: sides }, (_, index) => index + 1);
  return [...Float64Array.from(counts.keys()).sort()];
}

const sortKey = (character: string, member: string, sides: Sides) =>
  `${character} ${member} ${String(sides).padStart(16)}`;

function* listCounts(held: Map<string, DieOfRoller>): Generator<FaceCount> {
  for (const [, die] of [...held].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const roller = { character: die.character || null, member: die.member || null };
    for (const face of facesToList(die))
      yield { ...roller, die: `d${die.sides}`, face, count: die.counts.get(face) ?? 0 };
  }
}

async function* count(rows: AsyncIterable<FaceRow>): AsyncGenerator<FaceCount> {
  const held = new Map<string, DieOfRoller>();
  let faces = 0;
  for await (const { character, member, sides, face, count: times } of rows) {
    if (sides === ROLLS) continue;
    const key = sortKey(character, member, sides);
    const die = held.get(key) ?? { character, member, sides, counts: new Map<number, number>() };
    held.set(key, die);
    if (!die.counts.has(face)) faces++;
    die.counts.set(face, (die.counts.get(face) ?? 0) + times);
    if (faces < MOST_FACES_HELD) continue;
    yield* paced(listCounts(held));
    held.clear();
    faces = 0;
  }
  yield* paced(listCounts(held));
}

/** How often each roller has rolled each face, in the rolls that the viewer sees. An unknown session is refused at once. */
export const faceCounts = (reader: Reader, filter: RollFilter): AsyncGenerator<FaceCount> =>
  count(dice.sum(reader, tallyFilter(reader, filter)));

import { isVisible, paced, type ProjectedRow, type Reader } from '@ledger/ledger';
import type { Database } from '@ledger/store';
import { audit, REROLL_WITHIN } from './audit.js';

interface Roll extends ProjectedRow {
  readonly character: string;
  readonly member: string;
  readonly formula: string;
  readonly total: number;
}

const SAME_ROLLER_AND_FORMULA = 'character = ? AND member = ? AND formula = ?';

/**
 * The undone roll that a roll stands in for. The first like roll after an undo repeats the first that it took out, the
 * second the second, and so on, among the rolls that the viewer sees.
 */
function repeatedRoll(db: Database, reader: Reader, undo: number, again: Roll): Roll | undefined {
  const like = [again.character, again.member, again.formula];
  const since = db.prepare<(string | number)[], ProjectedRow>(
    `SELECT entry, seq, audience FROM audit_rolls WHERE ${SAME_ROLLER_AND_FORMULA} AND entry > ? AND entry <= ? AND seq < ?`,
  );
  const taken = db.prepare<(string | number)[], Roll>(
    `SELECT * FROM audit_undone_rolls WHERE ${SAME_ROLLER_AND_FORMULA} AND undo = ? ORDER BY seq`,
  );
  let earlier: number | undefined;
  for (const first of taken.iterate(...like, undo)) {
    if (!isVisible(reader, first)) continue;
    earlier ??= since
      .all(...like, undo, again.entry, again.seq)
      .filter((roll) => isVisible(reader, roll)).length;
    if (earlier-- === 0)
      return reader.history.reversals.undoOf(first.entry, again.entry)?.seq === undo ? first : undefined;
  }
  return undefined;
}

/** Of some rolls, those that repeat an undone one, with that one. If two undos lead to an entry, it answers the later. */
export async function findRerolls(
  reader: Reader,
  candidates: readonly ProjectedRow[],
): Promise<Map<number, Roll>> {
  const { reversals } = reader.history;
  const repeated = new Map<number, Roll>();
  if (candidates.length === 0) return repeated;
  return reader.query(audit, async (db) => {
    const ofEntry = db.prepare<[number], Roll>('SELECT * FROM audit_rolls WHERE entry = ?');
    for await (const entry of paced(new Set(candidates.map((roll) => roll.entry)))) {
      const rolls = ofEntry.all(entry).filter((roll) => isVisible(reader, roll));
      const near = reversals.all.slice(
        reversals.countUpTo(entry - REROLL_WITHIN - 1),
        reversals.countUpTo(entry),
      );
      for await (const undo of paced(near.filter(({ undoes }) => undoes).reverse(), reader.signal)) {
        for (const again of rolls) {
          const first = repeatedRoll(db, reader, undo.seq, again);
          if (first) repeated.set(again.seq, first);
        }
        if (rolls.some(({ seq }) => repeated.has(seq))) break;
      }
    }
    return repeated;
  });
}

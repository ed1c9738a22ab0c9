import { PAST_ROLL_LIMITS, type PastRoll } from '@ledger/table';
import type { ChatLog } from './chat-log.js';

/** The rolls in each entry of a large log, few enough to write quickly. A small log is one entry, and so one undo. */
const ROLLS_IN_A_BATCH = 125;

/** This is below the limit on an entry, and above the size of any one message. */
const ENTRY_BYTES = 600 * 1024;

/** An upper bound on what a roll adds to an entry, which has it both as an event and in its command. */
function estimateBytes({ speaker = '', label = '', formula, faces }: PastRoll): number {
  return 700 + 6 * (speaker.length + label.length + formula.length) + 60 * faces.length;
}

/**
 * Splits a log's rolls into entries. A message is never split, since a later import skips any message that is there.
 */
export function* inBatches(log: ChatLog): Generator<PastRoll[], undefined> {
  const most = log.rolls <= PAST_ROLL_LIMITS.inEntry ? PAST_ROLL_LIMITS.inEntry : ROLLS_IN_A_BATCH;
  let [batch, bytes]: [PastRoll[], number] = [[], 0];
  for (const rolls of log.inOrder()) {
    const more = rolls.reduce((sum, roll) => sum + estimateBytes(roll), 0);
    if (batch.length > 0 && (batch.length + rolls.length > most || bytes + more > ENTRY_BYTES)) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(...rolls);
    bytes += more;
  }
  if (batch.length > 0) yield batch;
}

import type { Deletion } from '../campaigns/catalogue-records.js';
import type { Ledger } from '../campaigns/ledger.js';
import type { Job } from '../log/redaction-queue.js';

/** What a store has erased, or is erasing. No copy of that store may keep it. */
export interface Erasures {
  readonly deletions: readonly Deletion[];
  readonly redactions: readonly Job[];
}

export async function listErasures({ eraser, redactor }: Ledger): Promise<Erasures> {
  return { deletions: await eraser.deletions(), redactions: await redactor.redactions() };
}

/** Those of them that a copy still holds something of. It only reads. */
export async function findUnerased({ eraser, redactor }: Ledger, erasures: Erasures): Promise<Erasures> {
  return {
    deletions: await eraser.findUnerased(erasures.deletions),
    redactions: await redactor.findUnerased(erasures.redactions),
  };
}

export async function adoptErasures({ eraser, redactor }: Ledger, erasures: Erasures): Promise<void> {
  await eraser.adopt(erasures.deletions);
  await redactor.adopt(erasures.redactions);
}

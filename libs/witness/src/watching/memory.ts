import { z } from 'zod';
import type { CheckedEntry } from '../checks/check-entry.js';
import { BEGINNING, Position } from '../checks/position.js';
import { ERASED, NOTE_ADDED, WORDS_APART_SINCE } from '../format/erasure.js';
import { type Data, EntryRef, type ExportedEntry } from '../format/shapes.js';
import { parseVerifierKey } from '../receipts/keys.js';
import { isSignedBy, notesIn } from '../receipts/notes.js';

const Counts = z.object({
  entries: z.int(),
  /** Entries that were sealed, wholly or in part, when they were first checked. */
  sealed: z.int(),
  draws: z.object({ checked: z.int(), unchecked: z.int(), entered: z.int() }),
  /** Forks and imports. */
  reseeds: z.int(),
});

/** How far a witness has checked. It depends on what one member may see. */
const Progress = z.object({
  position: Position,
  /** Earlier positions, oldest first. An old entry is checked again from the one before it to the one after. */
  checkpoints: z.array(Position),
  counts: Counts,
  /** Where the next stretch of older entries to be checked again starts. */
  recheckFrom: z.int(),
  /** Set once an unsealing has shown entries that were checked while sealed, until all are checked again. */
  isUnsealed: z.literal(true).optional(),
  /** Erased entries whose redactions are still to be found. */
  unnamed: z.array(z.int()).optional(),
  /**
   * Entries of the first rules versions lose their commands when they are erased, so only a witness's memory tells what
   * they were. These are the ones that were notes, or might have been. An earlier release's witness kept no such list.
   */
  earlyNotes: z.array(z.int()).optional(),
});
export type Progress = Data<typeof Progress>;

/** All that a witness remembers. It is plain JSON, and holds no member's key and nothing that an entry says. */
export const Memory = z.object({
  format: z.literal(1),
  campaign: z.string(),
  verifierKey: z.string(),
  /** The newest receipt. */
  receipt: z.string(),
  /** The head when the watch began. What was changed before then cannot be noticed. */
  since: z.object({ seq: z.int(), at: z.string() }),
  /** Set if the watch began by accepting a changed history: its faulty entries, with the hashes of their contents. */
  acceptedFaults: z.array(EntryRef).optional(),
  /** And its erased entries that no entry redacts. */
  acceptedErasures: z.array(z.int()).optional(),
  progress: Progress.optional(),
});
export type Memory = Data<typeof Memory>;

/** A stored memory, or undefined if it is not whole. A damaged one must not be able to raise an alarm. */
export function memoryIn(stored: unknown): Memory | undefined {
  const { data } = Memory.safeParse(stored);
  const key = data && parseVerifierKey(data.verifierKey);
  const [receipt] = notesIn(data?.receipt ?? '');
  if (!key || receipt?.kind !== 'receipt' || receipt.campaign !== data.campaign) return undefined;
  const { seq, hash } = data.progress?.position ?? BEGINNING;
  return isSignedBy(receipt, key) && (seq !== receipt.seq || hash === receipt.hash) ? data : undefined;
}

export const NO_PROGRESS: Progress = {
  position: BEGINNING,
  checkpoints: [],
  counts: { entries: 0, sealed: 0, draws: { checked: 0, unchecked: 0, entered: 0 }, reseeds: 0 },
  recheckFrom: 0,
  earlyNotes: [],
};

const UNSEALED = 'campaign.unsealed';

export const EVENTS_BETWEEN_CHECKPOINTS = 256;

/** At about 300 bytes each, these fit a browser's storage for many campaigns. */
const MOST_CHECKPOINTS = 512;
/** The newest checkpoints are all kept, since their entries are checked again most often. */
const NEVER_THINNED = 16;

/** Drops the checkpoint that leaves the smallest gap, so that the older ones stay about evenly spread. */
function thinned(checkpoints: readonly Position[]): Position[] {
  const gaps = checkpoints
    .slice(0, -NEVER_THINNED)
    .map((_, index) => (checkpoints[index + 1]?.seq ?? 0) - (checkpoints[index - 1]?.seq ?? 0));
  return checkpoints.toSpliced(gaps.indexOf(Math.min(...gaps)), 1);
}

function mayBeEarlyNote({ rules, events: [event, ...others], commitments }: ExportedEntry): boolean {
  if (rules >= WORDS_APART_SINCE || !event || others.length > 0 || commitments.open) return false;
  return 'sealed' in event || event.type === NOTE_ADDED || event.type === ERASED;
}

export function progressAfter(
  progress: Progress,
  { entry, position, draws, reseeded }: CheckedEntry,
): Progress {
  const { counts, earlyNotes } = progress;
  let { checkpoints } = progress;
  if (position.seq - (checkpoints.at(-1)?.seq ?? 0) >= EVENTS_BETWEEN_CHECKPOINTS)
    checkpoints = [...(checkpoints.length < MOST_CHECKPOINTS ? checkpoints : thinned(checkpoints)), position];
  const unseals =
    counts.sealed > 0 && entry.events.some((event) => 'type' in event && event.type === UNSEALED);
  return {
    ...progress,
    position,
    checkpoints,
    earlyNotes: earlyNotes && mayBeEarlyNote(entry) ? earlyNotes.concat(entry.seq) : earlyNotes,
    ...((progress.isUnsealed ?? unseals) && { isUnsealed: true }),
    counts: {
      entries: counts.entries + 1,
      sealed: counts.sealed + Number('sealed' in entry.command),
      draws: {
        checked: counts.draws.checked + draws.checked,
        unchecked: counts.draws.unchecked + draws.unchecked,
        entered: counts.draws.entered + draws.entered,
      },
      reseeds: counts.reseeds + Number(reseeded),
    },
  };
}

/** The two remembered positions around an event that has been checked. */
export function stretchAround(
  { checkpoints, position }: Progress,
  seq: number,
): { from: Position; to: Position } {
  return {
    from: checkpoints.findLast((one) => one.seq < seq) ?? BEGINNING,
    to: checkpoints.find((one) => one.seq >= seq) ?? position,
  };
}

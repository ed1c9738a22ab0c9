import { hashSeed } from '@ledger/dice';
import { z } from 'zod';
import { drawHolds } from '../checks/draw-holds.js';
import { isIntact } from '../format/chain.js';
import { isDraw, seedFor } from '../format/draws.js';
import { firstSeqOf, listVisibleEvents } from '../format/entry.js';
import { type Data, ExportedEntry, isRecord, type OpenEvent, type SeedPair } from '../format/shapes.js';
import type { VerifierKey } from './keys.js';
import { isSignedBy, notesIn } from './notes.js';

export const Finding = z.object({
  kind: z.enum(['edit', 'dice', 'rollback', 'rewrite', 'key']),
  entry: z.int(),
  /** In plain words. */
  detail: z.string(),
});
export type Finding = Data<typeof Finding>;

export const EVIDENCE = 'campaign-ledger evidence';

const MOST_NOTES = 20;
export const MOST_ENTRIES_IN_EVIDENCE = 1001;

/** What a witness saves when the history has changed. Only `notes` and `entries` can prove anything. */
export const Evidence = z.object({
  ledger: z.literal(EVIDENCE),
  format: z.literal(1),
  campaign: z.string(),
  /** The key that the witness had known the server by. */
  verifierKey: z.string(),
  noticedAt: z.string(),
  finding: Finding,
  /** Receipts and denials. The first is the newest receipt that the witness held, if it held any. */
  notes: z.array(z.string()).max(MOST_NOTES),
  /** Consecutive entries, oldest first, that end with the one in question. */
  entries: z.array(ExportedEntry).max(MOST_ENTRIES_IN_EVIDENCE),
});
export type Evidence = Data<typeof Evidence>;

/** Finds the first draw that does not follow from its committed seed or, without such a seed, from its own faces. */
export function findFalseDraw(entry: ExportedEntry, committed: SeedPair): OpenEvent | undefined {
  return listVisibleEvents(entry)
    .filter(isDraw)
    .find((event) => {
      const kind = seedFor(event.audience);
      const seed = entry.seeds[kind];
      // No hash covers `seeds`, so anyone could have put a seed there that does not match its commitment.
      const isCommitted = seed !== undefined && hashSeed(seed) === committed[kind];
      return !isRecord(event.data) || !drawHolds(event, isCommitted ? seed : undefined);
    });
}

/** The longest run at the end of some entries in which each is intact and follows the one before. */
function linkedRun(entries: readonly ExportedEntry[]): readonly ExportedEntry[] {
  const broken = entries.findLastIndex(
    (entry, index) => !isIntact(entry) || (entries[index + 1]?.previous ?? entry.hash) !== entry.hash,
  );
  return entries.slice(broken + 1);
}

/**
 * What the evidence proves against the holder of a key, in a sentence, or undefined if it proves nothing. Whoever made
 * the file may be lying, so its `finding` counts for nothing: only what the key signed, and what a signed hash covers.
 */
export function provenBy({ campaign, notes, entries }: Evidence, key: VerifierKey): string | undefined {
  const signed = notes
    .flatMap((text) => notesIn(text).slice(0, 1))
    .filter((note) => note.campaign === campaign && isSignedBy(note, key));
  const affirmed = signed.filter(({ kind }) => kind === 'receipt').map(({ seq, hash }) => ({ seq, hash }));

  const run = linkedRun(entries);
  const last = run.at(-1);
  const isSigned =
    last !== undefined && affirmed.some(({ seq, hash }) => seq === last.seq && hash === last.hash);
  // A signed entry vouches for the one before it.
  if (isSigned) affirmed.push({ seq: firstSeqOf(last) - 1, hash: last.previous });

  for (const { seq, hash } of affirmed) {
    const other = affirmed.find((one) => one.seq === seq && one.hash !== hash);
    if (other)
      return `The key vouched for two histories: entry ${seq} has the hash ${hash} in one, and ${other.hash} in the other.`;
  }
  for (const { kind, seq, hash } of signed) {
    if (kind === 'denial' && affirmed.some((one) => one.seq === seq && one.hash === hash))
      return `The key vouched for entry ${seq} with the hash ${hash}, and also signed that the campaign has no such entry.`;
  }
  if (!isSigned) return undefined;
  const committed = run
    .slice(0, -1)
    .reduce<SeedPair>((all, { commitments }) => ({ ...all, ...commitments }), {});
  const draw = findFalseDraw(last, committed);
  return (
    draw &&
    `The key vouched for entry ${last.seq}, in which event ${draw.seq} is not what the dice or cards gave.`
  );
}

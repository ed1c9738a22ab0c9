import { wellFormed } from '../checks/well-formed.js';
import { sealedExcept } from '../format/chain.js';
import { seedFor, type Seeds } from '../format/draws.js';
import { withoutDerivedFields } from '../format/entry.js';
import type { ExportedEntry } from '../format/shapes.js';
import { EVIDENCE, type Evidence, findFalseDraw, MOST_ENTRIES_IN_EVIDENCE } from '../receipts/evidence.js';
import { notesIn } from '../receipts/notes.js';
import type { Discrepancy } from './findings.js';
import type { Memory } from './memory.js';
import type { WatchedServer } from './server.js';

/** A server that has been caught out may stall, and that must not put off the alarm. */
const PATIENCE_MS = 10_000;

async function ifGiven<T>(request: Promise<readonly T[]>): Promise<readonly T[]> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<T[]>((resolve) => (timer = setTimeout(() => resolve([]), PATIENCE_MS)));
  return Promise.race([request.catch(() => []), late]).finally(() => clearTimeout(timer));
}

/** The entries from the one that committed to a seed up to a position, as stubs: they tie the seed to the chain. */
async function sinceCommitment(server: WatchedServer, upTo: number, kind: keyof Seeds) {
  let run: ExportedEntry[] = [];
  for (let after = Math.max(0, upTo - (MOST_ENTRIES_IN_EVIDENCE - 1)); after < upTo;) {
    const [next, ...rest] = (await server.entries(after, upTo))
      .map((shown) => wellFormed(withoutDerivedFields(shown)))
      .filter(({ seq }) => seq > after && seq <= upTo);
    if (!next) break;
    for (const entry of [next, ...rest]) {
      if (entry.commitments[kind]) run = [];
      run.push(sealedExcept(entry));
      after = entry.seq;
    }
  }
  return run.slice(1 - MOST_ENTRIES_IN_EVIDENCE);
}

/** The entries for an evidence file. It is made to be passed around, so they are sealed, except for a false draw. */
async function entriesAbout(server: WatchedServer, { finding, suspect }: Discrepancy) {
  if (!suspect) return [];
  const { entry, before } = suspect;
  const draw = finding.kind === 'dice' ? findFalseDraw(entry, before.committed) : undefined;
  if (!draw) return [sealedExcept(entry)];
  const run = await ifGiven(sinceCommitment(server, before.seq, seedFor(draw.audience)));
  return [...run, sealedExcept(entry, draw)];
}

/** Asks the server to sign what it now says about each point in question. Whatever it withholds is left out. */
export async function gatherEvidence(
  server: WatchedServer,
  { verifierKey, receipt }: Pick<Memory, 'verifierKey'> & Partial<Pick<Memory, 'receipt'>>,
  discrepancy: Discrepancy,
  now: Date,
): Promise<Evidence> {
  const { finding, known, suspect } = discrepancy;
  const receipts = notesIn(receipt ?? '');
  const points = [...receipts, ...(known ? [known] : [])];
  const asked = [
    ...points.flatMap(({ seq, hash }) => [server.receipt(seq), server.denial(seq, hash)]),
    // The server may be unable to sign for the edited entry itself. It can still deny a later one that rests on it.
    ...(finding.kind === 'edit'
      ? receipts.map(({ seq, hash }) => server.denial(seq, hash, finding.entry))
      : []),
    ...(suspect ? [server.receipt(suspect.entry.seq)] : []),
  ];
  const [entries, ...notes] = await Promise.all([
    entriesAbout(server, discrepancy).catch(() => []),
    ...asked.map((request) => ifGiven(request.then((text) => notesIn(text).slice(0, 1)))),
  ]);
  const given = known && 'text' in known ? known.text : [];
  return {
    ledger: EVIDENCE,
    format: 1,
    campaign: server.campaign,
    verifierKey,
    noticedAt: now.toISOString(),
    finding,
    notes: [...new Set([receipt ?? [], given, ...notes.flat().map(({ text }) => text)].flat())],
    entries,
  };
}

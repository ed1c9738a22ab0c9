import { type Entry, Instant, type Reader, Via, viaOf } from '@ledger/ledger';
import { AUDIT_MARKS, type Data, Id, Seq } from '@ledger/rulebook';
import { z } from 'zod';

export const AUDIT_KINDS = ['undo', 'redo', 'reroll', 'entered-dice', ...AUDIT_MARKS] as const;
export type AuditKind = (typeof AUDIT_KINDS)[number];

export const AuditLine = z
  .strictObject({
    seq: Seq.describe('The entry. It has at most one line of each kind'),
    at: Instant,
    session: z.int().nullable(),
    by: Id.nullable().describe('The member who sent the command; null unless you see all of its entry'),
    via: Via,
    kind: z.enum(AUDIT_KINDS),
    text: z.string(),
    undone: z.boolean().describe('Whether the entry has been undone since'),
  })
  .meta({ id: 'AuditLine' });
export type AuditLine = Data<typeof AuditLine>;

const MOST_SENTENCES = 10;
const LONGEST_SENTENCE = 600;

const shortened = (sentence: string) =>
  sentence.length <= LONGEST_SENTENCE
    ? sentence
    : `${sentence.slice(0, LONGEST_SENTENCE).replace(/\p{Cs}$/u, '')}…`;

export function auditLine(
  reader: Reader,
  entry: Entry,
  kind: AuditKind,
  sentences: readonly string[],
): AuditLine {
  const { seq, at, session, command } = entry;
  const told = sentences.slice(0, MOST_SENTENCES).map(shortened);
  return {
    seq,
    at,
    session,
    ...(reader.viewerFilter.seesAll(entry) ? { by: command.by, via: viaOf(command) } : { by: null }),
    kind,
    text: [...told, ...(sentences.length > told.length ? ['There is more'] : [])].join('. '),
    undone: !reader.counts(seq),
  };
}

/** One more than a line tells, so that it can say that there are more. */
export const SENTENCES_WANTED = MOST_SENTENCES + 1;

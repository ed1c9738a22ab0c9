import { paced, type Reader, type Span } from '@ledger/ledger';
import { Section } from './markdown.js';
import { storyLines, toMarkdown, type Rename } from './story.js';

/** The undos that were made in a session, and that no redo has reversed. */
export function undosThatStand({ history: { reversals }, position }: Reader, span: Span): number {
  return reversals.all.filter(
    ({ seq, undoes, entries }) =>
      undoes &&
      seq > span.after &&
      seq <= span.upTo &&
      entries.some((entry) => reversals.undoOf(entry, position)?.seq === seq),
  ).length;
}

type Change = 'Undone' | 'Voided' | 'Restored' | 'Corrected';

/** How an entry stands at the reader's position otherwise than it did at another, if it does. */
function changeIn(
  { history: { reversals, corrections }, position }: Reader,
  entry: number,
  end: number,
): Change | undefined {
  const undo = reversals.undoOf(entry, position);
  if (reversals.isUndone(entry, end)) return undo ? undefined : 'Restored';
  if (undo) return undo.voids === undefined ? 'Undone' : 'Voided';
  const stands = (seq: number, asOf: number) => seq <= asOf && !reversals.isUndone(seq, asOf);
  return corrections.of(entry).some(({ seq }) => stands(seq, end) !== stands(seq, position))
    ? 'Corrected'
    : undefined;
}

/** The entries up to a session's end that have been changed since, each with the entry that did it last. */
async function reversedSince(reader: Reader, end: number) {
  const { history, position } = reader;
  const reversed = new Map<number, { readonly by: number; readonly change: Change }>();
  for await (const { seq } of paced(
    history.reversals.all.filter(({ seq }) => seq > end && seq <= position),
  )) {
    for (const entry of history.reversedBy(seq)) {
      const change = entry <= end && !history.corrections.at(entry) && changeIn(reader, entry, end);
      if (change) reversed.set(entry, { by: seq, change });
    }
  }
  return reversed;
}

/**
 * A recap leaves out undone play and follows corrections, so it can change after its session has ended, although the hash at its foot does
 * not. This section tells of each such change. What was taken back gets only its number, since a recap is passed around.
 */
export async function changesSince(reader: Reader, span: Span, rename: Rename): Promise<Section> {
  const section = new Section('Changed since the session ended');
  const reversed = await reversedSince(reader, span.upTo);
  if (reversed.size === 0) return section;

  // What was taken back is read as the session left it, only to tell whether the reader knew of it.
  for (const [isGone, source] of [
    [true, await reader.at(span.upTo)],
    [false, reader],
  ] as const) {
    for await (const line of storyLines(source, span, rename)) {
      const found = reversed.get(line.entry);
      if (!found || reader.counts(line.entry) === isGone) continue;
      const what = !isGone && line.sentences.length > 0 ? toMarkdown(line) : `entry ${line.entry}.`;
      section.add(`${found.change} by entry ${found.by}: ${what}`);
      if (section.isCut) return section;
    }
  }
  const earlier = [...reversed].flatMap(([entry, { by, change }]) =>
    entry <= span.after ? `${change} by entry ${by}: play from before this session.` : [],
  );
  for (const line of new Set(earlier)) section.add(line);
  return section;
}

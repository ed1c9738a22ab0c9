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

/** The entries up to a session's end that have been undone or restored since, each with the entry that did it. */
async function reversedSince({ history: { reversals }, position }: Reader, end: number) {
  const reversed = new Map<number, { readonly by: number; readonly undoes: boolean }>();
  for await (const { seq, undoes, entries } of paced(
    reversals.all.filter(({ seq }) => seq > end && seq <= position),
  )) {
    for (const entry of entries.filter((entry) => entry <= end)) {
      if (reversals.isUndone(entry, end) === undoes) reversed.delete(entry);
      else reversed.set(entry, { by: seq, undoes });
    }
  }
  return reversed;
}

/**
 * A recap leaves out undone play, so it can change after its session has ended, although the hash at its foot does
 * not. This section tells of each such change. What was taken back gets only its number, since a recap is passed around.
 */
export async function changesSince(reader: Reader, span: Span, rename: Rename): Promise<Section> {
  const section = new Section('Changed since the session ended');
  const reversed = await reversedSince(reader, span.upTo);
  if (reversed.size === 0) return section;
  const verb = (undoes: boolean) => (undoes ? 'Undone' : 'Restored');

  // What was undone is read as the session left it, only to tell whether the reader knew of it.
  for (const [undoes, source] of [
    [true, await reader.at(span.upTo)],
    [false, reader],
  ] as const) {
    for await (const line of storyLines(source, span, rename)) {
      const change = reversed.get(line.entry);
      if (change?.undoes !== undoes) continue;
      const what = !undoes && line.sentences.length > 0 ? toMarkdown(line) : `entry ${line.entry}.`;
      section.add(`${verb(undoes)} by entry ${change.by}: ${what}`);
      if (section.isCut) return section;
    }
  }
  const earlier = [...reversed].flatMap(([entry, { by, undoes }]) =>
    entry <= span.after ? `${verb(undoes)} by entry ${by}: play from before this session.` : [],
  );
  for (const line of new Set(earlier)) section.add(line);
  return section;
}

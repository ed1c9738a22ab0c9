const graphemes = new Intl.Segmenter();

/** Where to cut a line that is too long: after a word if one ends in the later half, and else between two characters. */
function findCut(line: string, max: number): number {
  const space = line.lastIndexOf(' ', max);
  if (space > max / 2) return space;
  const start = graphemes.segment(line.slice(0, max + 2)).containing(max)?.index ?? 0;
  // One letter may have more marks than a piece can hold. Then only a surrogate pair is kept whole.
  const cut = start > max / 2 ? start : max - Number((line.codePointAt(max - 1) ?? 0) > 0xffff);
  let backslashes = 0;
  while (line[cut - backslashes - 1] === '\\') backslashes++;
  // A backslash stays with the character that it escapes.
  return cut - (backslashes % 2);
}

/** A line of Markdown in pieces of at most `max` UTF-16 units, which is never fewer than its characters. */
export function splitLine(line: string, max: number): string[] {
  const pieces: string[] = [];
  let rest = line;
  while (rest.length > max) {
    const cut = findCut(rest, max);
    pieces.push(rest.slice(0, cut));
    rest = rest.slice(cut).trimStart();
  }
  return [...pieces, rest];
}

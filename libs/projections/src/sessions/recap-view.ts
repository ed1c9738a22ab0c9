import type { Reader } from '@ledger/ledger';
import { type Data, Seq } from '@ledger/rulebook';
import { z } from 'zod';
import { MAX_SECTION_LENGTH } from './markdown.js';
import { readRecap } from './recap.js';
import { Session } from './sessions.js';
import { type StoryLine, toText } from './story.js';

const Line = z.strictObject({
  entry: Seq.describe('The entry that it tells of, or the first of several'),
  text: z.string(),
  note: z.string().optional().describe('What was sent with the command'),
});

const Lines = z
  .strictObject({
    lines: z.array(Line),
    cutAt: Seq.nullable().describe('The first entry that is left out, if it is too long for a recap'),
  })
  .meta({ id: 'RecapLines' });

export const Recap = Session.pick({ number: true, title: true, summary: true })
  .extend({ highlights: Lines, story: Lines })
  .meta({ id: 'Recap' });

async function collect(found: AsyncIterable<StoryLine>): Promise<Data<typeof Lines>> {
  const lines: Data<typeof Line>[] = [];
  let length = 0;
  for await (const line of found) {
    const { entry, note } = line;
    if (length >= MAX_SECTION_LENGTH) return { lines, cutAt: entry };
    const text = toText(line);
    length += text.length + (note?.length ?? 0);
    lines.push({ entry, text, ...(note !== undefined && { note }) });
  }
  return { lines, cutAt: null };
}

/** The telling part of a recap, for a program to lay out. */
export async function showRecap(reader: Reader, number: number): Promise<Data<typeof Recap>> {
  const { session, highlights, story } = await readRecap(reader, number);
  const { title, summary } = session;
  return { number, title, summary, highlights: await collect(highlights), story: await collect(story) };
}

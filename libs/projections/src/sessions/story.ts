import {
  citedBy,
  type Entry,
  firstSeqOf,
  isImported,
  noteOf,
  type Reader,
  type Span,
  starredEntries,
  visibleEvents,
} from '@ledger/ledger';
import { capitalised, diceRolled, isolate, listed, type RecordedEvent } from '@ledger/rulebook';
import { toldIfStarred, withoutBookkeeping } from './bookkeeping.js';
import { plain, typed } from './markdown.js';

/** Gives what a recap calls a character. */
export type Rename = (name: string, id: string) => string;

/** An event's sentence, split after the name of the character that it starts with, if it does. */
interface Sentence {
  readonly subject: string | undefined;
  readonly rest: string;
}

/** What one entry, or a run of entries of one kind, adds to the story. */
export interface StoryLine {
  /** Its first entry. */
  readonly entry: number;
  /** The type of its one event, if the next entry of that type may join it on the same line. */
  readonly kind: string | undefined;
  readonly sentences: Sentence[];
  readonly note: string | undefined;
}

/** More than this many like entries in a row go on in a new line. */
const LONGEST_RUN = 6;

function toSentence({ viewerFilter, rulebook }: Reader, event: RecordedEvent, rename: Rename): Sentence {
  const text = viewerFilter.text(event, rename);
  const { names } = viewerFilter;
  const [subject] = rulebook
    .charactersIn(event)
    .map((id) => isolate(rename(names.character(id), id)))
    .filter((name) => text.startsWith(`${name} `) && !text.startsWith(`${name} and `))
    .sort((a, b) => b.length - a.length);
  return { subject, rest: subject === undefined ? text : text.slice(subject.length + 1) };
}

async function tell(
  reader: Reader,
  entry: Entry,
  kept: readonly RecordedEvent[],
  rename: Rename,
): Promise<StoryLine> {
  const sentences: Sentence[] = [];
  for (const event of kept) {
    sentences.push(toSentence(reader, event, rename));
    const [heading] = reader.rulebook.events.get(event.type)?.cites ? await citedBy(reader, event) : [];
    if (heading) sentences.push(toSentence(reader, heading.event, rename));
  }
  const note = reader.viewerFilter.seesAll(entry) ? noteOf(entry) : undefined;
  const runsOn = sentences.length === 1 && sentences[0]?.subject !== undefined && note === undefined;
  return { entry: entry.seq, kind: runsOn ? kept[0]?.type : undefined, sentences, note };
}

/** Where an entry's rolls led to something, the story keeps only that. */
function toLine(reader: Reader, entry: Entry, events: readonly RecordedEvent[], rename: Rename) {
  const told = withoutBookkeeping(events, reader.rulebook);
  const outcomes = told.filter(({ type }) => type !== diceRolled.type);
  return tell(reader, entry, outcomes.length > 0 ? outcomes : told, rename);
}

/** A starred entry keeps its rolls, which are often why it was starred. */
export async function* starredLines(reader: Reader, span: Span, rename: Rename): AsyncGenerator<StoryLine> {
  for await (const entry of starredEntries(reader, span)) {
    const seen: RecordedEvent[] = [];
    for await (const { event } of visibleEvents(reader, { after: firstSeqOf(entry) - 1, upTo: entry.seq }))
      seen.push(event);
    const told = toldIfStarred(seen, reader.rulebook);
    if (told.length > 0) yield tell(reader, entry, told, rename);
  }
}

/** A line for each entry of a span that counts at the reader's position, and has an event that the reader sees. */
export async function* storyLines(reader: Reader, span: Span, rename: Rename): AsyncGenerator<StoryLine> {
  let current: { readonly entry: Entry; readonly events: RecordedEvent[] } | undefined;
  for await (const { entry, event } of visibleEvents(reader, span)) {
    if (isImported(event, reader.rulebook)) continue;
    if (current?.entry.seq === entry.seq) current.events.push(event);
    else {
      if (current) yield toLine(reader, current.entry, current.events, rename);
      current = { entry, events: [event] };
    }
  }
  if (current) yield toLine(reader, current.entry, current.events, rename);
}

/** Leaves out the lines with nothing to tell, and joins each run of like ones. */
export async function* joined(lines: AsyncIterable<StoryLine>): AsyncGenerator<StoryLine> {
  let last: StoryLine | undefined;
  for await (const line of lines) {
    if (line.kind !== undefined && last?.kind === line.kind && last.sentences.length < LONGEST_RUN)
      last.sentences.push(...line.sentences);
    else if (line.sentences.length > 0) {
      if (last) yield last;
      last = line;
    }
  }
  if (last) yield last;
}

const ended = (text: string) => (/[.!?…。"”]\u2069?$/.test(text) ? text : `${text}.`);

/** How the name that a sentence starts with, and the rest of it, are written. */
interface Style {
  name(text: string): string;
  words(text: string): string;
}

const MARKDOWN: Style = { name: (text) => `**${plain(text)}**`, words: plain };
const TEXT: Style = { name: (text) => text, words: (text) => text };

/**
 * Names a character once for all that they do in a row, and a deed once for all who do it. After a colon comes someone's
 * own text, which nothing can follow.
 */
function prose(sentences: readonly Sentence[], style: Style): string {
  const runs: { subject: string | undefined; deeds: string[] }[] = [];
  for (const { subject, rest } of sentences) {
    const run = runs.at(-1);
    if (subject !== undefined && run?.subject === subject && !run.deeds.at(-1)?.includes(':'))
      run.deeds.push(rest);
    else runs.push({ subject, deeds: [rest] });
  }
  const groups: { subjects: string[]; said: string }[] = [];
  for (const { subject, deeds } of runs) {
    const [group, said] = [groups.at(-1), ended(listed(deeds))];
    const subjects = subject === undefined ? [] : [style.name(subject)];
    if (group?.said === said && group.subjects.length > 0 && subject !== undefined)
      group.subjects.push(...subjects);
    else groups.push({ subjects, said });
  }
  return groups
    .map(({ subjects, said }) => {
      if (subjects.length === 0) return style.words(capitalised(said));
      return `${subjects.length > 1 ? 'Each of ' : ''}${listed(subjects)} ${style.words(said)}`;
    })
    .join(' ');
}

export const toText = ({ sentences }: StoryLine): string => prose(sentences, TEXT);

export function toMarkdown({ sentences, note }: StoryLine): string {
  return `${prose(sentences, MARKDOWN)}${note === undefined ? '' : ` *${typed(note)}*`}`;
}

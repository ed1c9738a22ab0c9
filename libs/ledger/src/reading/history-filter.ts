import type { RecordedEvent } from '@ledger/rulebook';
import { type Entry, noteOf } from '../format/entry.js';
import type { Span } from '../log/spans.js';
import type { Reader } from './reader.js';
import { type Condition, mentionedIds, terms, wordConditions } from './search/terms.js';
import { isAmong, splitWords } from './search/words.js';
import { spanOfSession } from './sessions.js';

/** What both entries and events can be filtered by. */
export interface HistoryFilter {
  readonly newestFirst?: boolean | undefined;
  readonly session?: number | undefined;
  readonly since?: Date | undefined;
  readonly until?: Date | undefined;
  /** Text, every word of which must be in the sentences or the note. */
  readonly text?: string | undefined;
  /** The member who sent the command. */
  readonly by?: string | undefined;
  /** The id of something that an event mentions. */
  readonly about?: string | undefined;
  /** Whether play from another tool is included. By default it is, but not in a session, to which it never belongs. */
  readonly imported?: boolean | undefined;
}

export const includesImported = ({ imported, session }: HistoryFilter): boolean =>
  imported ?? session === undefined;

export function spanOfFilter(reader: Reader, { session }: HistoryFilter): Span {
  return session === undefined ? { after: 0, upTo: reader.position } : spanOfSession(reader, session);
}

/** The part of a span that was made between two times, both included. */
export async function between(
  reader: Reader,
  { after, upTo }: Span,
  { since, until }: HistoryFilter,
): Promise<Span> {
  return {
    after: since ? Math.max(after, await reader.positionAt(new Date(since.getTime() - 1))) : after,
    upTo: until ? Math.min(upTo, await reader.positionAt(until)) : upTo,
  };
}

export interface HistorySearch {
  readonly conditions: readonly Condition[];
  /** Whether some events of an entry match. Only what the viewer sees of them, and of the command, counts. */
  matches(entry: Entry, events: readonly RecordedEvent[]): boolean;
}

/** What to search for to satisfy a filter, beside some conditions of the caller's, and the test for what is found. */
export function historySearch(
  reader: Reader,
  { text = '', by, about }: HistoryFilter,
  more: readonly Condition[],
): HistorySearch {
  const { viewerFilter, rulebook } = reader;
  const words = [...new Set(splitWords(text))];
  const mentions = (id: string) => (event: RecordedEvent) =>
    viewerFilter.seesEvent(event) && mentionedIds(rulebook.upcast(event)).includes(id);
  function hasWords(entry: Entry, events: readonly RecordedEvent[]): boolean {
    const note = noteOf(entry);
    const texts = events.filter(viewerFilter.seesEvent).map((event) => viewerFilter.text(event));
    if (note !== undefined && viewerFilter.seesAll(entry)) texts.push(note);
    const there = texts.flatMap(splitWords);
    return words.every((word) => isAmong(word, there));
  }
  return {
    conditions: [
      ...more,
      ...(by === undefined ? [] : [[terms.sender(by)]]),
      ...(about === undefined ? [] : [[terms.id(about)]]),
      ...(words.length > 0 ? wordConditions(reader, words) : []),
    ],
    matches: (entry, events) =>
      (by === undefined || (viewerFilter.seesAll(entry) && entry.command.by === by)) &&
      (about === undefined || events.some(mentions(about))) &&
      (words.length === 0 || hasWords(entry, events)),
  };
}

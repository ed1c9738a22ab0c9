import { isEventOf, sessionSummarized, unknown } from '@ledger/rulebook';
import type { SessionBounds } from '../history/history-index.js';
import type { Span } from '../log/spans.js';
import type { Reader } from './reader.js';

const asOf = (session: SessionBounds, position: number): SessionBounds =>
  session.end && session.end.seq > position ? { ...session, end: undefined } : session;

/** The sessions as they stood at the reader's position. */
export function sessionsSoFar({ history, position }: Reader): SessionBounds[] {
  return history.sessions.filter(({ start }) => start.seq <= position).map((one) => asOf(one, position));
}

export function sessionNumbered({ history, position }: Reader, number: number): SessionBounds {
  const session = history.sessions[number - 1];
  return session && session.start.seq <= position ? asOf(session, position) : unknown('session', number);
}

export function spanOfSession(reader: Reader, number: number): Span {
  const { start, end } = sessionNumbered(reader, number);
  return { after: start.seq - 1, upTo: end?.seq ?? reader.position };
}

/** The summary that a session was given last, unless it has been taken off. */
export async function summaryOf(reader: Reader, number: number): Promise<string | null> {
  const numbers = reader.history.annotations
    .summariesOf(number)
    .filter((seq) => seq <= reader.position && reader.counts(seq));
  for await (const entry of reader.entriesNumbered(numbers, true))
    for (const event of reader.eventsOf(entry))
      if (isEventOf(sessionSummarized, event) && event.data.number === number) return event.data.summary;
  return null;
}

import type { Entry, Event } from '@ledger/client';
import { visibleEvents } from '../ledger/entries.js';

/** Bookkeeping events, which the feed shows last in their entry and in smaller type. */
export const isMinor = ({ type }: Event): boolean =>
  ['trump.action-taken', 'ledger.disclosed', 'encounter.initiative-set'].includes(type);

const repeatsItsRoll = ({ type }: Event, before: Event | undefined) =>
  type === 'encounter.initiative-set' && before?.type === 'dice.rolled';

/**
 * The events that get a line in the feed. Padding says nothing, and imported rolls
 * are summed up by the last event of their entry.
 */
export const displayedEvents = (entry: Entry): Event[] =>
  visibleEvents(entry)
    .filter(({ type, padding }) => !padding && type !== 'roll.imported')
    .filter((event, index, all) => !repeatsItsRoll(event, all[index - 1]))
    .sort((one, other) => Number(isMinor(one)) - Number(isMinor(other)));

export const sentencesOf = (events: readonly Event[]): string =>
  events.map(({ text }) => text.replace(/\.$/, '')).join('. ');

/** An entry in one line, without its bookkeeping. */
export function summaryOf(entry: Entry): string {
  const events = displayedEvents(entry);
  const major = events.filter((event) => !isMinor(event));
  return sentencesOf(major.length > 0 ? major : events) || 'Something happens in secret';
}

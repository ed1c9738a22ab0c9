import type { Entry, Event } from '@ledger/client';

export const openEvents = ({ events }: Entry): Event[] =>
  events.filter((event): event is Event => 'type' in event);

export const hasEvent = (entry: Entry, types: RegExp): boolean =>
  openEvents(entry).some(({ type }) => types.test(type));

/** The position just before an entry. */
export const before = ({ seq, events }: Entry): number => seq - events.length;

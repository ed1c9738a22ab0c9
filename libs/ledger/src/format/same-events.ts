import { isDeepStrictEqual } from 'node:util';
import type { RecordedEvent } from '@ledger/rulebook';
import { canonical } from './chain.js';

/** Equal values are nearly always deeply equal too, which spares writing them out. */
export const isSameJson = (a: unknown, b: unknown): boolean =>
  isDeepStrictEqual(a, b) || canonical(a) === canonical(b);

export const isSameEvent = (a: RecordedEvent, b: RecordedEvent | undefined): boolean =>
  a.seq === b?.seq && a.type === b.type && isSameJson(a.audience, b.audience) && isSameJson(a.data, b.data);

export const areSameEvents = (a: readonly RecordedEvent[], b: readonly RecordedEvent[]): boolean =>
  a.length === b.length && a.every((event, index) => isSameEvent(event, b[index]));

const contentOf = ({ type, audience, data }: RecordedEvent) => canonical([type, audience, data]);

/** Those of some events that have no like among others, whatever their numbers. */
export function eventsLacking(
  events: readonly RecordedEvent[],
  others: readonly RecordedEvent[],
): readonly RecordedEvent[] {
  if (others.length === 0) return events;
  const there = new Set(others.map(contentOf));
  return events.filter((event) => !there.has(contentOf(event)));
}

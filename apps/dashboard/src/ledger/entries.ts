import type { CampaignClient, Entry, Event, EventType, ListedEvent } from '@ledger/client';

/** The events of an entry that this viewer may read. The others come sealed, without a type. */
export const visibleEvents = ({ events }: Entry): Event[] =>
  events.filter((event): event is Event => 'type' in event);

/** An event as it is stored, or as a correction has restated it. */
export type ReadableEvent = Event | ListedEvent;

/** The events that count for an entry, as far as this viewer may read them. */
export const standingEvents = (entry: Entry): readonly ReadableEvent[] =>
  entry.restated ?? visibleEvents(entry);

export const hasEvent = (entry: Entry, types: RegExp): boolean =>
  visibleEvents(entry).some(({ type }) => types.test(type));

/** Whether an entry is an undo, a redo or a correction. */
export const isReversal = (entry: Entry): boolean =>
  hasEvent(entry, /^ledger\.(undone|redone|input-corrected|voided)$/);

/** Who sent an entry, with which command and key. A bid's command is sealed, so its public event is read instead. */
export function sendingOf(entry: Entry): { by: string; name: string; via?: string } | undefined {
  if ('by' in entry.command) return { ...entry.command, via: entry.via };
  const bid = visibleEvents(entry).find((event) => event.type === 'donnerjack.bid-sealed');
  return bid && { by: bid.data.by, name: 'donnerjack.bid', via: bid.data.via };
}

/** Whether an entry holds words, which can be redacted and not corrected. A note of an earlier release has no mark. */
export const holdsWords = (entry: Entry): boolean =>
  ('input' in entry.command && 'redactable' in entry.command.input) ||
  hasEvent(entry, /^(note\.added|trump\.said|handout\.amended|ledger\.erased)$/);

/** The remark that a command was sent with. One that can be redacted is in the event, with the other words. */
export function remarkOf(entry: Entry): string | undefined {
  if (!('input' in entry.command)) return undefined;
  const { input } = entry.command;
  const holders: object[] = input.redactable ? visibleEvents(entry).map(({ data }) => data) : [input];
  return holders.flatMap((one) => ('note' in one && typeof one.note === 'string' ? one.note : []))[0];
}

/** The position just before an entry. */
export const before = ({ seq, events }: Entry): number => seq - events.length;

/** The star that an entry gives or takes off, if it does. */
export const starIn = (entry: Entry) =>
  visibleEvents(entry).find((event) => event.type === 'ledger.starred')?.data;

const isBareStar = (entry: Entry) => starIn(entry) && !('input' in entry.command && entry.command.input.note);

/**
 * Whether the feed shows an entry. A long log is imported in many entries, and the feed shows only the first. A star
 * shows on the entry that has it.
 */
export const isInFeed = (entry: Entry): boolean =>
  !entry.padding && !hasEvent(entry, /^log\.continued$/) && !isBareStar(entry);

/** Some entries, with the stars that later ones have given and taken off. */
export function withStars(entries: readonly Entry[], later: readonly Entry[]): readonly Entry[] {
  const stars = new Map(later.flatMap((entry) => starIn(entry) ?? []).map((one) => [one.entry, one.starred]));
  if (stars.size === 0) return entries;
  return entries.map((entry) =>
    stars.has(entry.seq) ? { ...entry, starred: stars.get(entry.seq) ? true : undefined } : entry,
  );
}

export const endsImport = (entry: Entry): boolean =>
  visibleEvents(entry).some(
    (event) => (event.type === 'log.imported' || event.type === 'log.continued') && event.data.toCome === 0,
  );

/** The first items of a list. One page will not do, because a page may be shorter than its `limit`. */
export async function take<Item>(count: number, list: AsyncIterable<Item>): Promise<Item[]> {
  const items: Item[] = [];
  for await (const item of list) if (items.push(item) >= count) break;
  return items;
}

/** The latest events of some types, newest first. */
export async function readLatestEvents<Type extends EventType>(
  api: CampaignClient,
  type: Type[],
  limit: number,
  at?: number,
) {
  const events = await take(limit, api.items('/events', { type, at, order: 'desc', limit }));
  return events as Extract<ListedEvent, { type: Type }>[];
}

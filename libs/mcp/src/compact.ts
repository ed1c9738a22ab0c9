import type { Entry, Event, ListedEvent } from '@ledger/client';

/** What stored and restated events have in common, whatever their type. */
interface OpenEvent extends Pick<ListedEvent, 'text' | 'audience'> {
  readonly type: string;
  readonly data: object;
  readonly upcast?: object;
  readonly seenBy?: unknown;
  readonly padding?: true;
  readonly echo?: true;
}

/** Who can see an event, unless that is everyone. A list of events says only whom it was first addressed to. */
export const whoSees = ({ audience, seenBy = audience }: Pick<OpenEvent, 'audience' | 'seenBy'>): unknown =>
  seenBy === 'everyone' ? undefined : seenBy;

/** An event's data without the entropy of its draw. A custom event keeps its own fields one level down, so they all stay. */
export const withoutEntropy = (data: object): object =>
  'draw' in data && typeof data.draw === 'object' && data.draw !== null && 'entropy' in data.draw
    ? { ...data, draw: { ...data.draw, entropy: undefined } }
    : data;

function compactEvent(event: OpenEvent) {
  const { type, text, data, upcast } = event;
  return { type, text, data: withoutEntropy({ ...data, ...upcast }), seenBy: whoSees(event) };
}

/** An entry with the events that count and that tell of something, and without its proofs. */
export function compactEntry(entry: Entry): object {
  const { seq, at, session, command, via, undone, starred, correctedBy, redactedBy, restated } = entry;
  const open = entry.events.filter((event): event is Event => 'type' in event);
  const standing: readonly OpenEvent[] = restated ?? open;
  return {
    entry: seq,
    at,
    session: session ?? undefined,
    ...('name' in command && {
      command: command.name,
      by: command.by,
      via,
      input: { ...command.input, entropy: undefined },
    }),
    events: standing.filter(({ padding, echo }) => !padding && !echo).map(compactEvent),
    sealedEvents: entry.events.length - open.length || undefined,
    undone: undone || undefined,
    starred,
    correctedBy,
    redactedBy,
  };
}

import type { Entry, Event, ListedEvent } from '@ledger/client';

const PROOFS = new Set(['hash', 'previous', 'salt', 'digest', 'entropy']);

/** It goes by the value too, since a character may own some salt. */
const isProof = (field: string, value: unknown) =>
  PROOFS.has(field) && typeof value === 'string' && /^[0-9a-f]{32,64}$/.test(value);

/** A view without the hashes and salts that only a program can check. */
export const withoutProofs = (view: object): object =>
  JSON.parse(
    JSON.stringify(view, (field, value: unknown) => (isProof(field, value) ? undefined : value)),
  ) as object;

/** What stored and restated events have in common, whatever their type. */
interface OpenEvent extends Pick<ListedEvent, 'text' | 'audience'> {
  readonly type: string;
  readonly data: object;
  readonly upcast?: object;
  readonly seenBy?: unknown;
  readonly padding?: true;
  readonly echo?: true;
}

function compactEvent({ type, text, data, upcast, audience, seenBy = audience }: OpenEvent) {
  return { type, text, data: { ...data, ...upcast }, seenBy: seenBy === 'everyone' ? undefined : seenBy };
}

/** An entry with the events that count and that tell of something. */
export function compactEntry(entry: Entry): object {
  const { seq, at, session, command, via, undone, starred, correctedBy, redactedBy, restated } = entry;
  const open = entry.events.filter((event): event is Event => 'type' in event);
  const standing: readonly OpenEvent[] = restated ?? open;
  return withoutProofs({
    entry: seq,
    at,
    session: session ?? undefined,
    ...('name' in command && { command: command.name, by: command.by, via, input: command.input }),
    events: standing.filter(({ padding, echo }) => !padding && !echo).map(compactEvent),
    sealedEvents: entry.events.length - open.length || undefined,
    undone: undone || undefined,
    starred,
    correctedBy,
    redactedBy,
  });
}

import { type ExportedEntry, isRecord, type OpenEvent } from './shapes.js';

/** The version of the stored records and of the export, unless an entry is erased. */
export const FORMAT = 1;

/** What the first entry names as its previous hash. */
export const GENESIS = '0'.repeat(64);

export const MOST_EVENTS_IN_AN_ENTRY = 1000;

export function firstSeqOf(entry: { readonly seq: number; readonly events: readonly unknown[] }): number {
  return entry.seq - entry.events.length + 1;
}

export const CAMPAIGN_CREATED = 'campaign.created';

const RESEEDING = new Set([CAMPAIGN_CREATED, 'campaign.forked', 'campaign.imported']);

/** Whether an entry that opens with this event commits to fresh seeds without revealing any. */
export function reseeds(firstEventType: string | undefined): boolean {
  return firstEventType !== undefined && RESEEDING.has(firstEventType);
}

export const listVisibleEvents = ({ events }: ExportedEntry): OpenEvent[] =>
  events.filter((event) => 'type' in event);

/** An entry from the API, less what the server works out for display, such as `text`. No hash covers that. */
export function withoutDerivedFields(shown: unknown): unknown {
  if (!isRecord(shown) || !Array.isArray(shown.events)) return shown;
  const { seq, at, session, hash, command, previous, format, rules, seeds, commitments } = shown;
  const events = shown.events.map((event: unknown) => {
    if (!isRecord(event) || 'sealed' in event) return event;
    return { seq: event.seq, type: event.type, data: event.data, audience: event.audience, salt: event.salt };
  });
  return { seq, at, session, hash, command, events, previous, format, rules, seeds, commitments };
}

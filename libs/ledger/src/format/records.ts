import { randomUUID } from 'node:crypto';
import type { Audience } from '@ledger/rulebook';
import type { NewRecord, StoredRecord } from '@ledger/store';
import { MOST_EVENTS_IN_AN_ENTRY } from '@ledger/witness';
import { type Entry, firstSeqOf, FORMAT, type PrivateMetadata, type SaltedEvent } from './entry.js';
import { ERASED_FORMAT } from './erasure.js';
import { DamagedEvent, ServerOutdated } from './errors.js';

/** The most that one entry may hold. The byte limit leaves room under every store's limit on an append. */
export const ENTRY_LIMITS = { events: MOST_EVENTS_IN_AN_ENTRY, bytes: 768 * 1024 } as const;

/** Each event is one record, whose data is the event's. An entry's last record also carries the rest of the entry. */
interface Metadata {
  readonly format: number;
  readonly audience: Audience;
  readonly salt: string;
  readonly entry?: Omit<Entry, 'format' | 'seq' | 'events' | 'private' | 'size'> & { readonly first: number };
  readonly private?: PrivateMetadata | undefined;
}

export function toRecords(entry: Entry): NewRecord[] {
  const { format, rules, at, session, previous, commitments, hash, seeds, command } = entry;
  const rest = { first: firstSeqOf(entry), rules, at, session, previous, commitments, hash, seeds, command };
  return entry.events.map(({ seq, type, data, audience, salt }) => {
    const metadata: Metadata =
      seq === entry.seq
        ? { format, audience, salt, entry: rest, private: entry.private }
        : { format, audience, salt };
    return { id: randomUUID(), type, data: JSON.stringify(data), metadata: JSON.stringify(metadata) };
  });
}

export const sizeOf = ({ data, metadata }: NewRecord | StoredRecord): number => data.length + metadata.length;

/** It is empty for a record that cannot be read. */
export function parseMetadata({ metadata }: StoredRecord): Partial<Metadata> {
  try {
    return { ...(JSON.parse(metadata) as Metadata) };
  } catch {
    return {};
  }
}

/** The hash of the entry that a record ends, if it ends one and can be read. */
export const readHash = (record: StoredRecord): string | undefined => parseMetadata(record).entry?.hash;

/**
 * Whether a stream that ends in this record is sure never to have been played in. A copied record has no private part,
 * and only the entry that opens a campaign gives it both seeds without revealing any.
 */
export function isBeforePlay(record: StoredRecord): boolean {
  const { format, entry, private: own } = parseMetadata(record);
  if ((format !== FORMAT && format !== ERASED_FORMAT) || !entry?.seeds) return false;
  return !own || (own.nextSeeds !== undefined && Object.keys(entry.seeds).length === 0);
}

export interface Decoded {
  readonly entries: Entry[];
  /** The first event of an entry that began before the records did. That entry is left out. */
  readonly cutFrom: number | undefined;
  /** What stopped the reading, after the entries before it. */
  readonly error: DamagedEvent | ServerOutdated | undefined;
}

/** Groups consecutive records, from event `from` on, into entries. Records after the last whole entry are left out. */
export function parseEntries(records: readonly StoredRecord[], from: number): Decoded {
  const entries: Entry[] = [];
  let cutFrom: number | undefined;
  let events: SaltedEvent[] = [];
  let size = 0;
  let seq = from;
  try {
    for (const record of records) {
      if (record.revision !== seq - 1) throw new DamagedEvent(seq, 'is missing');
      const {
        format,
        audience,
        salt,
        entry,
        private: privateMetadata,
      } = JSON.parse(record.metadata) as Metadata;
      if (format > ERASED_FORMAT) throw new ServerOutdated(`event ${seq} in format ${format}`);
      if (format !== FORMAT && format !== ERASED_FORMAT) throw new DamagedEvent(seq, 'names no format');
      events.push({ seq, type: record.type, audience, data: JSON.parse(record.data), salt });
      size += sizeOf(record);
      if (entry) {
        const { first, rules, at, session, previous, commitments, hash, seeds, command } = entry;
        if (first === seq - events.length + 1) {
          // prettier-ignore
          entries.push({ format, rules, seq, at, session, previous, commitments, hash, seeds, command, events, private: privateMetadata, size });
        } else if (first < from && first >= 1 && seq - events.length + 1 === from) cutFrom = first;
        else throw new DamagedEvent(seq, 'does not end the entry that the events before it began');
        events = [];
        size = 0;
      }
      seq++;
    }
  } catch (error) {
    if (error instanceof DamagedEvent || error instanceof ServerOutdated) return { entries, cutFrom, error };
    // The parser's own message may quote a secret, so it goes no further.
    return { entries, cutFrom, error: new DamagedEvent(seq, 'is not readable') };
  }
  return { entries, cutFrom, error: undefined };
}

import { sha256 } from '@ledger/dice';
import { configure } from 'safe-stable-stringify';
import { seedFor } from './draws.js';
import { FORMAT } from './entry.js';
import { ERASED, ERASED_FORMAT, isErased, keptDigest, NO_SALT } from './erasure.js';
import type { ExportedEntry, OpenEvent } from './shapes.js';

const stringify = configure({ deterministic: true, strict: true });

/** RFC 8785, which is what JSON.stringify writes once every object's keys are sorted by their UTF-16 code units. */
export const canonical = (value: unknown): string => stringify(value) ?? '';

export function eventDigest({ audience, data, salt, seq, type }: OpenEvent): string {
  const kept = type === ERASED ? keptDigest(data) : undefined;
  return kept ?? sha256(canonical({ audience, data, salt, seq, type }));
}

export interface SaltedCommand {
  readonly name: string;
  readonly by: string;
  readonly input: object;
  readonly salt: string;
}

export function commandDigest({ by, input, name, salt }: SaltedCommand): string {
  const kept = salt === NO_SALT ? keptDigest(input) : undefined;
  return kept ?? sha256(canonical({ by, input, name, salt }));
}

type Header = Omit<ExportedEntry, 'hash' | 'command' | 'events' | 'seeds'>;

export function entryHash(header: Header, command: string, events: readonly string[]): string {
  const { at, commitments, format, previous, rules, seq, session } = header;
  // These keys are in canonical order already, and JSON.stringify is much the quicker.
  const sorted = { hidden: commitments.hidden, open: commitments.open };
  return sha256(
    JSON.stringify({ at, command, commitments: sorted, events, format, previous, rules, seq, session }),
  );
}

type Command = SaltedCommand | { readonly sealed: true; readonly digest: string };
type Events = ExportedEntry['events'];

const digestOfCommand = (command: Command) => ('sealed' in command ? command.digest : commandDigest(command));
const digestOfEvent = (event: Events[number]) => ('sealed' in event ? event.digest : eventDigest(event));

type Hashed = Header & { readonly command: Command; readonly events: Events };

/** An erased entry was hashed before it was erased. */
const asWritten = <Entry extends Hashed>(entry: Entry): Entry =>
  entry.format === ERASED_FORMAT && isErased(entry) ? { ...entry, format: FORMAT } : entry;

/** The hash that an entry's contents give. It is the same for every viewer. */
export function hashOfContents(entry: Hashed): string {
  return entryHash(asWritten(entry), digestOfCommand(entry.command), entry.events.map(digestOfEvent));
}

/** Whether an entry is what its own hash covers. */
export function isIntact(entry: Hashed & { readonly hash: string }): boolean {
  return entry.hash === hashOfContents(entry);
}

/** Seals an entry, but for one draw and its seed. Sealed parts become digests, so the entry's hash stays the same. */
export function sealedExcept(entry: ExportedEntry, keep?: OpenEvent): ExportedEntry {
  const kind = keep && seedFor(keep.audience);
  return {
    ...asWritten(entry),
    command: { sealed: true, digest: digestOfCommand(entry.command) },
    events: entry.events.map((event) =>
      event.seq === keep?.seq ? event : { seq: event.seq, sealed: true, digest: digestOfEvent(event) },
    ),
    seeds: kind && entry.seeds[kind] ? { [kind]: entry.seeds[kind] } : {},
  };
}

import { openSession, type RecordedEvent, type Seeds, spendSeeds, type State } from '@ledger/rulebook';
import { isRecord, redactableFields, type SaltedCommand } from '@ledger/witness';

export { firstSeqOf, FORMAT, GENESIS, reseeds, type SaltedCommand } from '@ledger/witness';

/** An entry without what was said in it, which is enough to tell who sees it. */
export interface Outline<Event = Pick<RecordedEvent, 'seq' | 'audience'>> {
  readonly seq: number;
  readonly command: { readonly name: string };
  readonly events: readonly Event[];
}

export interface SaltedEvent extends RecordedEvent {
  readonly salt: string;
}

/** The part of an entry that everyone sees. The entry's hash covers it. */
export interface Header {
  readonly format: number;
  readonly rules: number;
  /** The number of its last event. */
  readonly seq: number;
  readonly at: string;
  readonly session: number | null;
  readonly previous: string;
  /** The hashes of the seeds that later entries will use, for each seed that this one retires. */
  readonly commitments: Partial<Seeds>;
}

/** What is kept of a member's key. */
export interface StoredKey {
  readonly hash: string;
  /** There if the key was issued under an Idempotency-Key. With the caller's own key, it gives the key again. */
  readonly salt?: string | undefined;
}

/** Where a webhook is sent, and what its messages are signed with. */
export interface WebhookEndpoint {
  readonly url: string;
  readonly secret: string;
}

/** Never served, exported, hashed, logged or copied to a fork. */
export interface PrivateMetadata {
  readonly nextSeeds?: Partial<Seeds> | undefined;
  readonly key?: (StoredKey & { readonly member: string }) | undefined;
  /** The id that its endpoint is kept under, beside the campaign's stream. Earlier releases kept the endpoint itself here. */
  readonly webhook?: { readonly endpoint: string } | WebhookEndpoint | undefined;
  /** Two fingerprints. A redaction takes away the request's, with which its words could be guessed. */
  readonly idempotency?: { readonly key: string; readonly request?: string } | undefined;
}

/** One accepted command and its events. */
export interface Entry extends Header {
  readonly hash: string;
  /** The seeds that it retires. */
  readonly seeds: Partial<Seeds>;
  readonly command: SaltedCommand;
  readonly events: readonly SaltedEvent[];
  readonly private?: PrivateMetadata | undefined;
  /** How long its JSON is, in characters, if it has been stored or read. Reads and caches are bounded by it. */
  readonly size?: number;
}

/** The remark that any command may be sent with. */
export function noteOf(entry: Pick<Entry, 'command' | 'events'>): string | undefined {
  const input = inputOf(entry);
  return 'note' in input && typeof input.note === 'string' ? input.note : undefined;
}

/** The id of the extra key that a command was sent with. Format 1 has room for it only within `input`. */
export function viaOf({ input }: Pick<SaltedCommand, 'input'>): string | undefined {
  return 'via' in input && typeof input.via === 'string' ? input.via : undefined;
}

/** A recorded input as the rules were handed it. Words that can be redacted are in its events, until they are erased. */
export function inputOf({ command, events }: Pick<Entry, 'command' | 'events'>): object {
  const fields = redactableFields(command);
  if (!fields && !('via' in command.input)) return command.input;
  const { via: _via, redactable: _redactable, ...sent } = command.input as Record<string, unknown>;
  const words = (fields ? events : [])
    .flatMap(({ data }) => (isRecord(data) ? Object.entries(data) : []))
    .filter(([field]) => fields?.includes(field));
  return { ...sent, ...Object.fromEntries(words) };
}

/** Whether an entry is there only to retire seeds. That is no secret, since its first event is public. */
export const isPadding = ({ command }: Pick<Outline, 'command'>): boolean => command.name === spendSeeds.name;

/** The session that an entry names, given the state on each side of it. Those that start and end one belong to it. */
export function sessionBetween(before: State, after: State): number | null {
  return openSession(before) ?? openSession(after);
}

import { type ExportedEntry, isRecord, type OpenEvent } from './shapes.js';

/** The format of an erased entry, and of an export that has one. Its hash is still that of format 1. Readers refuse a newer one. */
export const ERASED_FORMAT = 2;

/** The event that stands in place of an erased one, and the event that names its entry later. */
export const ERASED = 'ledger.erased';
export const REDACTED = 'ledger.redacted';

/** What stands in place of an erased part's salt. With the salt, words could be guessed from their digest. */
export const NO_SALT = '0'.repeat(32);

/** From this rules version on, words that can be redacted are kept out of their command, which is then never erased. */
export const WORDS_APART_SINCE = 3;

/** The one type of event that can be redacted in an entry of an earlier rules version. */
export const NOTE_ADDED = 'note.added';

interface Events {
  readonly events: readonly object[];
}

export const isErased = ({ events }: Events): boolean =>
  events.some((event) => 'type' in event && event.type === ERASED);

/** The digest that an erased part has kept, as its `data` or `input`. */
export const keptDigest = (content: unknown): string | undefined =>
  isRecord(content) && typeof content.digest === 'string' ? content.digest : undefined;

/** The fields of a command's input that are recorded in its events instead. It has none unless it can be redacted. */
export function redactableFields({ input }: { readonly input: object }): readonly string[] | undefined {
  return 'redactable' in input && Array.isArray(input.redactable) ? input.redactable.map(String) : undefined;
}

/** The number of the entry that this one redacts, if it is a redaction and is not sealed. */
export function entryRedactedBy({ events }: Pick<ExportedEntry, 'events'>): number | undefined {
  const event = events.find((one): one is OpenEvent => 'type' in one && one.type === REDACTED);
  return isRecord(event?.data) && typeof event.data.entry === 'number' ? event.data.entry : undefined;
}

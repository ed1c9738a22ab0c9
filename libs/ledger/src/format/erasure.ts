import { type CommandDescription, isRecord, type RecordedEvent, SOME_WORDS } from '@ledger/rulebook';
import {
  ERASED,
  ERASED_FORMAT,
  isErased,
  NO_SALT,
  NOTE_ADDED,
  redactableFields,
  WORDS_APART_SINCE,
} from '@ledger/witness';
import { commandDigest, eventDigest } from './chain.js';
import { type Entry, inputOf } from './entry.js';
import { isSameEvent, isSameJson } from './same-events.js';

export { ERASED_FORMAT, isErased } from '@ledger/witness';

/** A redactable command's input as it is recorded: it names the fields that hold words, and leaves those to its events. */
export function withoutWords(input: object, { redactable = [] }: CommandDescription): object {
  const fields = [...redactable, 'note'];
  const given = Object.entries(input).filter(([, value]) => value !== undefined);
  return {
    ...Object.fromEntries(given.filter(([field]) => !fields.includes(field))),
    redactable: fields.filter((field) => given.some(([name]) => name === field)),
  };
}

/** Whether an entry has words that can be erased, or had until they were. */
export function isRedactable({ command, events: [event, ...others], rules }: Entry): boolean {
  if (rules >= WORDS_APART_SINCE) return redactableFields(command) !== undefined;
  return others.length === 0 && (event?.type === NOTE_ADDED || event?.type === ERASED);
}

/** Whether an event of a redactable command is one that a redaction erases. */
export function holdsWords({ type, data }: RecordedEvent, command: { readonly input: object }): boolean {
  const fields = redactableFields(command);
  return !fields || type === ERASED || (isRecord(data) && fields.some((field) => field in data));
}

/** An input with which an entry can be decided again, also if it has been erased. */
export function inputToDecideAgain(entry: Entry): object {
  const erased = (isErased(entry) && redactableFields(entry.command)) || [];
  return { ...inputOf(entry), ...Object.fromEntries(erased.map((field) => [field, SOME_WORDS])) };
}

/** Whether some decided events are an entry's own. In an erased one's place must be words for the same audience. */
export function areItsEvents({ command, events }: Entry, decided: readonly RecordedEvent[]): boolean {
  const isAlike = (event: RecordedEvent, other: RecordedEvent | undefined) =>
    event.type === ERASED
      ? other && holdsWords(other, command) && isSameJson(event.audience, other.audience)
      : isSameEvent(event, other);
  return events.length === decided.length && events.every((event, place) => isAlike(event, decided[place]));
}

/** An entry without its words, and with the same hash. Whatever would tell a right guess from a wrong one goes too. */
export function erase(entry: Entry): Entry {
  if (isErased(entry) || !isRedactable(entry)) return entry;
  const { command, events, private: own } = entry;
  return {
    ...entry,
    format: ERASED_FORMAT,
    command: redactableFields(command)
      ? command
      : { ...command, input: { digest: commandDigest(command) }, salt: NO_SALT },
    events: events.map((event) =>
      holdsWords(event, command)
        ? { ...event, type: ERASED, data: { digest: eventDigest(event) }, salt: NO_SALT }
        : event,
    ),
    private: own?.idempotency ? { ...own, idempotency: { key: own.idempotency.key } } : own,
  };
}

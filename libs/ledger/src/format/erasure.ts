import type { CommandDescription } from '@ledger/rulebook';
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
import type { Entry } from './entry.js';

export { ERASED_FORMAT, isErased } from '@ledger/witness';

/** A redactable command's input as it is recorded: it names the fields that hold words, and leaves those to its event. */
export function withoutWords(input: object, { redactable = [] }: CommandDescription): object {
  const fields = [...redactable, 'note'];
  const given = Object.entries(input).filter(([, value]) => value !== undefined);
  return {
    ...Object.fromEntries(given.filter(([field]) => !fields.includes(field))),
    redactable: fields.filter((field) => given.some(([name]) => name === field)),
  };
}

/** Whether an entry holds nothing but words, or did until they were erased. */
export function isRedactable({ command, events: [event, ...others], rules }: Entry): boolean {
  if (!event || others.length > 0) return false;
  if (rules >= WORDS_APART_SINCE) return redactableFields(command) !== undefined;
  return event.type === NOTE_ADDED || event.type === ERASED;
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
    events: events.map((event) => ({
      ...event,
      type: ERASED,
      data: { digest: eventDigest(event) },
      salt: NO_SALT,
    })),
    private: own?.idempotency ? { ...own, idempotency: { key: own.idempotency.key } } : own,
  };
}

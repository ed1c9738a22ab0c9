import { z } from 'zod';
import { isDraw } from '../format/draws.js';
import { listVisibleEvents } from '../format/entry.js';
import { ERASED, isErased, NO_SALT, redactableFields, WORDS_APART_SINCE } from '../format/erasure.js';
import { type ExportedEntry, Hash } from '../format/shapes.js';
import { Unsound } from './unsound.js';

const Remains = z.strictObject({ digest: Hash });

function hidden(detail: string): never {
  throw new Unsound('chain', detail);
}

/**
 * Checks that an entry which is erased, or may be one day, hides only words. A digest says nothing of an erased event's
 * type, so the proof is the command, which stays under its hash. That a later entry names it is the caller's to check.
 */
export function checkErasure(entry: ExportedEntry): void {
  const { command, events, commitments, rules } = entry;
  const isMarked = 'input' in command && redactableFields(command) !== undefined;
  const isCommandErased = 'input' in command && command.salt === NO_SALT && 'digest' in command.input;
  if (!isMarked && !isCommandErased && !isErased(entry)) return;

  const open = listVisibleEvents(entry);
  if (
    open.length < events.length ||
    open.some(isDraw) ||
    commitments.open ||
    (!isMarked && events.length > 1)
  )
    hidden('It has a draw or more than one event, and only words can be redacted.');
  if (!isErased(entry)) {
    if (isCommandErased) hidden('Its command is erased, and its event is not.');
    return;
  }
  if (
    open.some(({ type, salt, data }) => type === ERASED && (salt !== NO_SALT || !z.validate(Remains, data)))
  )
    hidden('Its erased event holds more than a digest.');
  if (!isCommandErased && !isMarked)
    hidden('It is erased, and its command is not one that only writes words.');
  if (isCommandErased && (rules >= WORDS_APART_SINCE || !z.validate(Remains, command.input)))
    hidden('Its command is erased, so nothing shows that it held only words.');
}

export const UNNAMED = 'It is erased, and no later entry redacts it.';

import { canonical, isDraw } from '@ledger/witness';
import type { Command } from '../definitions/command.js';
import type { RecordedEvent, State } from '../definitions/event.js';
import { readInput } from '../input/read-input.js';
import { isRecord, type Keyed } from '../keyed.js';
import { SOME_WORDS } from '../redaction.js';

interface Decided {
  readonly events: readonly RecordedEvent[];
  readonly state: State;
}

interface Decider {
  decide(input: object): Decided;
  evolve(state: State, event: RecordedEvent): State;
}

/**
 * Throws unless a redaction could erase all of a command's words, and leave its entry sound. So it is decided once more,
 * with the words that a verifier puts in place of erased ones.
 */
export function checkWordsCanBeErased(
  { input: type, redactable = [] }: Command,
  input: object,
  { events, state }: Decided,
  decider: Decider,
): void {
  const sent = input as Keyed<unknown>;
  const fields = [...redactable, 'note'].filter((field) => sent[field] !== undefined);
  const wordsIn = ({ data }: RecordedEvent) =>
    Object.entries(isRecord(data) ? data : {}).filter(([field]) => fields.includes(field));
  for (const field of fields) {
    const copies = events.flatMap(wordsIn).filter(([name]) => name === field);
    if (copies.length === 0 || copies.some(([, words]) => canonical(words) !== canonical(sent[field])))
      throw new Error(
        `It is redactable, so it must put ${field} in an event, as it was sent and under that name.`,
      );
  }
  if (
    events.some(
      (event) => isDraw(event) || (wordsIn(event).length > 0 && decider.evolve(state, event) !== state),
    )
  )
    throw new Error(
      'It is redactable, so it must not draw, and an event that has its words must change no state.',
    );

  const outline = (event: RecordedEvent) => (wordsIn(event).length > 0 ? event.audience : event);
  const erased = { ...input, ...Object.fromEntries(fields.map((field) => [field, SOME_WORDS])) };
  const otherwise = () => canonical(decider.decide(readInput(type, erased)).events.map(outline));
  let cause: unknown;
  try {
    if (otherwise() === canonical(events.map(outline))) return;
  } catch (error) {
    cause = error;
  }
  throw new Error('It is redactable, so all else that it does must be the same whatever its words are.', {
    cause,
  });
}

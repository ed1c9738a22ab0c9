import type { Entry, Event } from '@ledger/client';
import { visibleEvents } from './entries.js';

// An unseen entry "bears on" a command if it could have changed the user's mind about sending it. This decides only
// whether the page asks before it sends. The server's rules still decide whether the command is allowed.

export interface Action {
  readonly command: string;
  readonly input: Readonly<Record<string, unknown>>;
}

/** Whether a command means the same whatever has just happened. An undo, a redo, a disclosure, a star or a redaction names its entry. */
export const standsAlone = ({ command, input }: Action): boolean =>
  /^(dice\.roll|note\.add|trump\.say|handout\.create|character\.create|ledger\.(redo|disclose|star|redact))$/.test(
    command,
  ) ||
  (command === 'ledger.undo' && input.entry !== undefined);

const CHANGES_NOTHING =
  /^(dice\.|cards\.|note\.|trump\.(said|heard|overheard|listened-in)|member\.|ledger\.(blank|disclosed|starred)|session\.summarized)/;
const MAY_CHANGE_ANYTHING = /^(ledger\.(undone|redone|voided|input-corrected)|campaign\.)/;
const MOVES_PLAY_ON =
  /\.(tick-resolved|turn-began|round-(began|opened)|(conflict|encounter|scene|trial)-ended)$/;

const subjectOf = (name: string) => name.replace(/\..*/, '');

const textsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(textsIn);

function eventBearsOn({ type, data }: Event, { command, input }: Action, underPointer: boolean): boolean {
  if (command === 'ledger.undo') return true;
  if (CHANGES_NOTHING.test(type)) return false;
  if (MAY_CHANGE_ANYTHING.test(type)) return true;
  const named = textsIn(input);
  const isForEveryone = named.length === 0 || /^(clock|session|campaign)\./.test(command);
  if (subjectOf(type) === subjectOf(command) && (underPointer || isForEveryone || MOVES_PLAY_ON.test(type)))
    return true;
  // Players bid, declare and ante at the same time, so another character's bid is no reason to ask again.
  const about = 'character' in data && 'character' in input ? data.character : data;
  return textsIn(about).some((text) => named.includes(text));
}

/**
 * `underPointer` says that the entry was drawn between the user's aiming and their pressing, so that it may have put
 * another button in the place of the one that they meant.
 */
export const bearsOn = (entry: Entry, action: Action, underPointer: boolean): boolean =>
  visibleEvents(entry).some((event) => eventBearsOn(event, action, underPointer));

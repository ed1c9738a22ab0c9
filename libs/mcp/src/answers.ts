import { randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { markAsData, toSafeJson } from './marking.js';

/** The most characters of data in one answer. */
export const ANSWER_LIMIT = 16_000;

const MOST_CURSORS = 50;

export type More = (signal: AbortSignal) => Promise<Answer>;

export interface Answer {
  /** All that came from the ledger. As a string it is a piece of JSON that `toSafeJson` has made. */
  readonly data: object | string;
  /** Our own words to the assistant. They must hold nothing that came from the ledger. */
  readonly note?: string | undefined;
  readonly more?: More | undefined;
}

/** What comes after each of the latest answers that had more to give. */
export class Cursors {
  private readonly cache = new LRUCache<string, More>({ max: MOST_CURSORS });

  /** A cursor is random, so that one from before a restart finds nothing. */
  add(more: More): string {
    const cursor = randomBytes(4).toString('hex');
    this.cache.set(cursor, more);
    return cursor;
  }

  get(cursor: string): More | undefined {
    return this.cache.get(cursor);
  }
}

const sizeOf = (data: unknown) => toSafeJson(data).length;

/** Keeps as many items of the data's longest list as fit, if that is some and not all. */
function cutList(data: object, { note, more }: Answer): Answer | undefined {
  const [longest] = Object.entries(data)
    .filter((field): field is [string, unknown[]] => Array.isArray(field[1]))
    .sort(([, a], [, b]) => sizeOf(b) - sizeOf(a));
  if (!longest) return undefined;
  const [name, items] = longest;
  let room = ANSWER_LIMIT - sizeOf({ ...data, [name]: [] });
  const fitting = items.findIndex((item) => (room -= sizeOf(item) + 1) < 0);
  const count = Math.max(fitting, 1);
  if (count >= items.length) return undefined;
  const rest = { data: { [name]: items.slice(count) }, note, more };
  return { data: { ...data, [name]: items.slice(0, count) }, note, more: () => Promise.resolve(rest) };
}

function cutText(json: string, { note, more }: Answer): Answer {
  const end = json.slice(0, ANSWER_LIMIT).isWellFormed() ? ANSWER_LIMIT : ANSWER_LIMIT - 1;
  return {
    data: json.slice(0, end),
    note: [note, 'This JSON is cut short, and goes on in the next answer.'].filter(Boolean).join(' '),
    more: () => Promise.resolve({ data: json.slice(end), note, more }),
  };
}

/** An answer as the assistant reads it. One that is too long is cut between two items if it can be. */
export function formatAnswer(answer: Answer, cursors: Cursors): string {
  const { data, note, more } = answer;
  const json = typeof data === 'string' ? data : toSafeJson(data);
  if (json.length > ANSWER_LIMIT) {
    const shorter = typeof data === 'string' ? undefined : cutList(data, answer);
    return formatAnswer(shorter ?? cutText(json, answer), cursors);
  }
  const onward = more && `There is more. To read on, call more with {"cursor":"${cursors.add(more)}"}.`;
  return [markAsData(json), note, onward].filter(Boolean).join('\n');
}

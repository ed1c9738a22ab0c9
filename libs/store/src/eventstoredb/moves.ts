import type { Adapter } from '../adapter.js';
import type { Read } from '../arguments.js';
import { OutcomeUnknown, StoreUnavailable, WrongRevision } from '../errors.js';
import {
  appendSize,
  MAX_APPEND_BYTES,
  type NewRecord,
  newRecord,
  type StoredRecord,
} from '../event-store.js';

const BEGUN = 'move.begun';
const FINISHED = 'move.finished';
const LIST = '~moves';

/** The record that closes a copy which another replaces. No record of ours has such a type. */
export const MOVED = '~moved';

const COPY_LIMITS = { count: 500, bytes: 128 * 1024 };

/** EventStoreDB's own streams, whose records cannot be changed. */
export interface Streams extends Omit<Adapter, 'redact'> {
  /** Gives the records with the ids that they were appended with. */
  readWithIds(read: Read): Promise<{ records: readonly (StoredRecord & NewRecord)[]; more: boolean }>;
  /** Appends at any revision, so that it cannot lose a race. It fails as `append` does. */
  appendAtEnd(stream: string, record: NewRecord): Promise<void>;
}

interface Move {
  readonly from: string;
  readonly to: string;
}

/** A copy is named as its stream, and then `~`, which no stream's own name has. */
export const ownName = (copy: string): string => copy.replace(/~.*/, '');

/** Appends after `count` records, and says whether that won the race. It is no caller's append, so it is never in doubt. */
async function tryAppend(adapter: Streams, stream: string, count: number, records: readonly NewRecord[]) {
  try {
    await adapter.append({ stream, expectedRevision: count - 1, records, bytes: appendSize(records) });
    return true;
  } catch (error) {
    if (error instanceof WrongRevision) return false;
    throw error instanceof OutcomeUnknown ? new StoreUnavailable(error.message, { cause: error }) : error;
  }
}

/** Brings a copy up to the end of its original, from wherever it has got to. Several processes may do so at once. */
export async function copyRecords(
  adapter: Streams,
  { from, to }: Move,
  replacements: readonly StoredRecord[] = [],
  signal?: AbortSignal,
): Promise<void> {
  for (let isBehind = true; isBehind;) {
    signal?.throwIfAborted();
    const copied = ((await adapter.readLast(to))?.revision ?? -1) + 1;
    const { records, more } = await adapter.readWithIds({
      stream: from,
      fromRevision: copied,
      ...COPY_LIMITS,
    });
    if (records[0] && records[0].revision !== copied) throw new Error('A truncated stream cannot be copied.');
    const wanted = records
      .filter(({ type }) => type !== MOVED)
      .map((record) => ({ ...record, ...replacements.find(({ revision }) => revision === record.revision) }));
    // The record that took the read past its limit may be large.
    const fitting = appendSize(wanted) > MAX_APPEND_BYTES ? wanted.slice(0, -1) : wanted;
    if (fitting.length === 0) return;
    isBehind = !(await tryAppend(adapter, to, copied, fitting)) || more;
  }
}

/** The copies that have been made of a stream, which a stream beside it lists. */
export class Moves {
  private constructor(
    private readonly stream: string,
    private readonly begun: readonly Move[],
    private readonly finished: readonly Move[],
  ) {}

  static isList(name: string): boolean {
    return name.endsWith(LIST);
  }

  static async read(adapter: Streams, stream: string): Promise<Moves> {
    const all = Number.MAX_SAFE_INTEGER;
    const { records } = await adapter.read({
      stream: stream + LIST,
      fromRevision: 0,
      count: all,
      bytes: all,
    });
    const ofType = (wanted: string) =>
      records.filter(({ type }) => type === wanted).map(({ data }) => JSON.parse(data) as Move);
    return new Moves(stream, ofType(BEGUN), ofType(FINISHED));
  }

  static begin(adapter: Streams, stream: string, move: Move): Promise<void> {
    return Moves.add(adapter, stream, BEGUN, move);
  }

  /** Notes where the stream has gone, which the old copy will no longer say once it is deleted. */
  static finish(adapter: Streams, stream: string, move: Move): Promise<void> {
    return Moves.add(adapter, stream, FINISHED, move);
  }

  private static async add(adapter: Streams, stream: string, type: string, move: Move): Promise<void> {
    for (;;) {
      const { begun, finished } = await Moves.read(adapter, stream);
      if (finished.some(({ to }) => to === move.to)) return;
      if (await tryAppend(adapter, stream + LIST, begun.length + finished.length, [newRecord(type, move)]))
        return;
    }
  }

  get current(): string {
    return this.finished.at(-1)?.to ?? this.stream;
  }

  get copies(): string[] {
    return this.begun.map(({ to }) => to);
  }

  /** The copies that have been replaced, and the attempts to replace them that lost or were cut off. */
  get unused(): string[] {
    const replaced = new Set(this.finished.map(({ from }) => from));
    const attempts = this.begun.filter(({ from, to }) => replaced.has(from) && to !== this.current);
    return [...new Set([...replaced, ...attempts.map(({ to }) => to)])];
  }
}

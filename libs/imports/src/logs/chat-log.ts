import { createHash } from 'node:crypto';
import { PAST_ROLL_LIMITS, type PastRoll } from '@ledger/table';
import { fileTooLarge, type Skipped, Unusable } from '../files/refusals.js';
import { detach } from '../files/values.js';
import { LOG_LIMITS } from '../limits.js';
import { type Message, toPastRoll } from './message.js';

const BLOCK_BYTES = 1024 ** 2;

/** Marks a message that has no roll to import. */
const NO_ROLLS = -1;

/** Hashes an id that would not fit an event. Both tools' own ids fit, and are kept as they are. */
function toMessageId(given: string): string {
  const fits = given.length <= PAST_ROLL_LIMITS.messageId && /^[\w-]+$/.test(given);
  return fits ? detach(given) : createHash('sha256').update(given).digest('base64url').slice(0, 22);
}

/**
 * The rolls of one file. None may be written until all of the file has been read, so they are kept as JSON in large
 * buffers, where they take a third of the room that objects would.
 */
export class ChatLog {
  readonly skipped: Skipped[] = [];
  skippedInAll = 0;
  rolls = 0;

  /** For each message's id, its row in `columns`. */
  private readonly rows = new Map<string, number>();
  /** Where each message's JSON is in `blocks`, its time, and how many of its rolls are still to be imported. */
  private readonly columns: Record<'starts' | 'lengths' | 'times' | 'counts', number[]> = {
    starts: [],
    lengths: [],
    times: [],
    counts: [],
  };
  private readonly blocks: Buffer[] = [];
  private end = 0;

  get messages(): number {
    return this.rows.size;
  }

  /** A message with the id of an earlier one replaces it. */
  add(given: Message): void {
    const message = { ...given, id: toMessageId(given.id) };
    this.dropRolls(message.id);
    this.rows.set(message.id, this.append(message, this.readRolls(message)));
    for (const what of ['messages', 'rolls'] as const) {
      if (this[what] > LOG_LIMITS[what])
        fileTooLarge(`The log has more than ${LOG_LIMITS[what]} ${what}. Import it in parts.`);
    }
  }

  delete(given: string): void {
    const id = toMessageId(given);
    this.dropRolls(id);
    this.rows.delete(id);
  }

  /** Leaves out a message's rolls, and says how many that was. */
  dropRolls(id: string): number {
    const row = this.rows.get(id) ?? NO_ROLLS;
    if (row === NO_ROLLS) return 0;
    const count = this.columns.counts[row] ?? 0;
    this.columns.counts[row] = 0;
    this.rolls -= count;
    return count;
  }

  /** The ids of the messages that have a roll. */
  *ids(): Generator<string, undefined> {
    for (const [id, row] of this.rows) if (row !== NO_ROLLS) yield id;
  }

  /** A message's rolls that are still to be imported. */
  rollsIn(id: string): PastRoll[] {
    return this.readRow(this.rows.get(id) ?? NO_ROLLS);
  }

  /** Leaves out all of a message's rolls but these. They are some of its own, and so fit where those were. */
  keepRolls(id: string, rolls: readonly PastRoll[]): void {
    const row = this.rows.get(id) ?? NO_ROLLS;
    if (this.dropRolls(id) === 0 || rolls.length === 0) return;
    this.columns.lengths[row] = this.bytesOfRow(row).write(JSON.stringify(rolls));
    this.columns.counts[row] = rolls.length;
    this.rolls += rolls.length;
  }

  /** Each message's rolls, oldest first. */
  *inOrder(): Generator<readonly PastRoll[]> {
    const { times, counts } = this.columns;
    for (const row of [...times.keys()].sort((a, b) => (times[a] ?? 0) - (times[b] ?? 0)))
      if (counts[row] !== 0) yield this.readRow(row);
  }

  private bytesOfRow(row: number): Buffer {
    const start = this.columns.starts[row] ?? 0;
    const from = start % BLOCK_BYTES;
    const block = this.blocks[(start - from) / BLOCK_BYTES] ?? Buffer.alloc(0);
    return block.subarray(from, from + (this.columns.lengths[row] ?? 0));
  }

  private readRow(row: number): PastRoll[] {
    return this.columns.counts[row] ? (JSON.parse(this.bytesOfRow(row).toString()) as PastRoll[]) : [];
  }

  private readRolls(message: Message): PastRoll[] {
    const rolls: PastRoll[] = [];
    let unusable = 0;
    for (const read of message.rolls) {
      try {
        for (const roll of [read()].flat()) if (roll.dice.length > 0) rolls.push(toPastRoll(message, roll));
      } catch (error) {
        if (!(error instanceof Unusable)) throw error;
        this.skip(message, error.message);
        unusable++;
      }
      if (rolls.length + unusable > LOG_LIMITS.rollsInMessage) {
        this.skip(message, `It has more than ${LOG_LIMITS.rollsInMessage} rolls`);
        return [];
      }
    }
    return rolls;
  }

  private append(message: Message, rolls: readonly PastRoll[]): number {
    if (rolls.length === 0) return NO_ROLLS;
    const json = JSON.stringify(rolls);
    const length = Buffer.byteLength(json);
    if (length > LOG_LIMITS.rollBytesInMessage) {
      this.skip(message, 'Its rolls are too large');
      return NO_ROLLS;
    }
    if (this.end + length > this.blocks.length * BLOCK_BYTES) {
      this.end = this.blocks.length * BLOCK_BYTES;
      if (this.end >= LOG_LIMITS.rollBytes) fileTooLarge('The log has too many dice. Import it in parts.');
      this.blocks.push(Buffer.allocUnsafe(BLOCK_BYTES));
    }
    this.blocks.at(-1)?.write(json, this.end % BLOCK_BYTES);
    this.columns.starts.push(this.end);
    this.columns.lengths.push(length);
    this.columns.times.push(message.time ?? 0);
    this.end += length;
    this.rolls += rolls.length;
    return this.columns.counts.push(rolls.length) - 1;
  }

  private skip({ where }: Message, why: string): void {
    if (++this.skippedInAll <= LOG_LIMITS.skipsListed) this.skipped.push({ where: detach(where), why });
    if (this.skippedInAll > LOG_LIMITS.rolls)
      fileTooLarge(`The log has more than ${LOG_LIMITS.rolls} rolls that cannot be read.`);
  }
}

import { type CommandDescription, Refusal } from '@ledger/rulebook';
import { canonical, sha256 } from '../format/chain.js';
import { type Entry, inputOf, type PrivateMetadata } from '../format/entry.js';
import { isErased } from '../format/erasure.js';
import { readEntries, type EntrySource } from '../log/spans.js';

/** A key is honoured for at least this many later entries. */
export const IDEMPOTENCY_WINDOW = 10_000;

export type Fingerprint = Required<NonNullable<PrivateMetadata['idempotency']>>;

const short = (text: string) => sha256(text).slice(0, 32);

/** A key counts only within its scope: one sender's commands, or one sender's requests to one other route. */
export function fingerprint(scope: string, key: string, command: string, input: object): Fingerprint {
  return { key: short(`${scope} ${key}`), request: short(`${command} ${canonical(input)}`) };
}

/**
 * Whether a request with an entry's Idempotency-Key is the one that made it. Fields that are sealed from the GM are not
 * compared, or whoever held the sender's key could guess at them until the answer changed. Nor is a redacted input.
 */
export function isRepeatOf(
  entry: Entry,
  { request }: Fingerprint,
  { command: { name, sealedFields }, input }: { command: CommandDescription; input: object },
): boolean {
  if (isErased(entry)) return entry.command.name === name;
  if (!sealedFields) return entry.private?.idempotency?.request === request;
  const unsealed = (fields: object) =>
    canonical(Object.fromEntries(Object.entries(fields).filter(([field]) => !sealedFields.includes(field))));
  return entry.command.name === name && unsealed(inputOf(entry)) === unsealed(input);
}

export function idempotencyKeyReused(): Refusal {
  const detail =
    'You have used this Idempotency-Key for another command or body. Use a new key for each new command.';
  return new Refusal('key-reused', 'idempotency-key-reused', detail);
}

/** Which entry each recent key made. A key is stored in its entry, so the two commit together. */
export class IdempotencyKeys {
  /** Two generations, so that forgetting is one step rather than one for each entry. */
  private newer = new Map<string, number>();
  private older = new Map<string, number>();

  static async read(source: EntrySource, head: number): Promise<IdempotencyKeys> {
    const keys = new IdempotencyKeys();
    let left = IDEMPOTENCY_WINDOW + 1;
    for await (const entry of readEntries(source, { after: 0, upTo: head, newestFirst: true })) {
      const key = entry.private?.idempotency?.key;
      if (key !== undefined && !keys.older.has(key)) keys.older.set(key, entry.seq);
      if (--left === 0) break;
    }
    return keys;
  }

  findEntry({ key }: Fingerprint): number | undefined {
    return this.newer.get(key) ?? this.older.get(key);
  }

  note(entry: Entry): void {
    const key = entry.private?.idempotency?.key;
    if (key === undefined) return;
    if (this.newer.size >= IDEMPOTENCY_WINDOW)
      [this.older, this.newer] = [this.newer, new Map<string, number>()];
    this.newer.set(key, entry.seq);
  }
}

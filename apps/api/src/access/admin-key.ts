import { randomBytes, timingSafeEqual } from 'node:crypto';
import { linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { hashKey } from '@ledger/ledger';

export class AdminKey {
  private readonly hash: Buffer;

  constructor(key: string) {
    this.hash = Buffer.from(hashKey(key));
  }

  matches(keyHash: string): boolean {
    return timingSafeEqual(this.hash, Buffer.from(keyHash));
  }
}

/** The key in a file that only its owner can read, made on first use. Two servers that start at once get the same. */
export function adminKeyIn(path: string): string {
  const read = () => readFileSync(path, 'utf8').trim();
  try {
    const kept = read();
    if (kept) return kept;
    rmSync(path);
  } catch {
    // There is none yet. If the cause is another, writing one reports it.
  }
  mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}`;
  writeFileSync(draft, `admin_${randomBytes(24).toString('hex')}\n`, { mode: 0o600, flush: true });
  try {
    linkSync(draft, path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  } finally {
    rmSync(draft);
  }
  return read();
}

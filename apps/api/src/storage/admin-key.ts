import { randomBytes } from 'node:crypto';
import { linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';

/** Only its owner can read the file. Two servers that start at once get the same key. */
export function readOrCreateAdminKey(path: string): string {
  const read = () => readFileSync(path, 'utf8').trim();
  try {
    const kept = read();
    if (kept) return kept;
    rmSync(path, { force: true });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
  const temporary = `${path}.${process.pid}`;
  writeFileSync(temporary, `admin_${randomBytes(24).toString('hex')}\n`, { mode: 0o600, flush: true });
  try {
    linkSync(temporary, path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  } finally {
    rmSync(temporary);
  }
  return read();
}

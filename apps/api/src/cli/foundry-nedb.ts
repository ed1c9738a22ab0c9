import { open } from 'node:fs/promises';
import { isRecord } from '@ledger/rulebook';
import { tryParseJson } from '@ledger/witness';
import { noMessagesIn, type StoredMessage } from './foundry-leveldb.js';

const NOTHING_READ = { start: 0, bytes: Buffer.alloc(0) };

/** Reads the `messages.db` of Foundry 10 or earlier as it grows. NeDB appends a line for each change, and compacts it into a new file. */
export class NedbTail {
  /** The last whole line that was read, and where it starts. If that is no longer so, the file has been rewritten. */
  private last = NOTHING_READ;
  private inode = 0;

  constructor(readonly file: string) {}

  /** The messages that have been written since the last call, or all of them if the file is a new one. */
  async read(): Promise<StoredMessage[]> {
    const handle = await open(this.file);
    try {
      const { ino, size } = await handle.stat();
      const readFrom = async (position: number, length = Math.max(size - position, 0)) => {
        const { buffer, bytesRead } = await handle.read({ buffer: Buffer.alloc(length), position });
        return buffer.subarray(0, bytesRead);
      };
      const { start, bytes } = this.last;
      if (ino !== this.inode || !bytes.equals(await readFrom(start, bytes.length))) this.last = NOTHING_READ;
      this.inode = ino;
      const end = this.last.start + this.last.bytes.length;
      return this.takeLines(end, await readFrom(end));
    } finally {
      await handle.close();
    }
  }

  /** The last line for a message wins. If that deletes it, it is given as a message with nothing in it. */
  private takeLines(start: number, bytes: Buffer): StoredMessage[] {
    if (start === 0 && !/^\s*(\{|$)/.test(bytes.toString('utf8', 0, 100)))
      throw new Error(`${this.file} is not a Foundry world's messages.db, and only a world can be followed.`);

    const messages = new Map<string, string>();
    for (let from = 0, end; (end = bytes.indexOf('\n', from) + 1) > 0; from = end) {
      const json = bytes.toString('utf8', from, end).trim();
      // Like NeDB itself, this passes over a line that a crash has left unfinished.
      const record = tryParseJson(json);
      // Actors, items, scenes and the rest have names, and messages have none.
      if (start + from === 0 && isRecord(record) && 'name' in record) throw noMessagesIn(this.file);
      if (isRecord(record) && typeof record._id === 'string') messages.set(record._id, json);
      this.last = { start: start + from, bytes: Buffer.from(bytes.subarray(from, end)) };
    }
    return [...messages];
  }
}

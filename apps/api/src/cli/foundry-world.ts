import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { mayHoldRolls } from '@ledger/imports';
import { tryParseJson } from '@ledger/witness';
import { findMessages } from './foundry-folder.js';
import { findNewestLog, identify, readMessages, type StoredMessage } from './foundry-leveldb.js';
import { NedbTail } from './foundry-nedb.js';

async function describeLog(store: string) {
  const name = await findNewestLog(store);
  const file = name === undefined ? undefined : await identify(join(store, name));
  return { name, which: [store, name, file?.inode], file };
}

/** A running Foundry world's chat, read again and again at a cost that does not grow with its length. */
export class FoundryWorld {
  /** The digest of each message as it was last given. */
  private readonly digests = new Map<string, string>();
  /** LevelDB's log as it was just before the last read. */
  private log: Awaited<ReturnType<typeof describeLog>> | undefined;
  private tail: NedbTail | undefined;

  constructor(
    private readonly path: string,
    private readonly scratch: string,
  ) {}

  /** The messages with rolls that are new or have been edited since the last call. The first call gives them all. */
  async *changes(): AsyncGenerator<StoredMessage> {
    for await (const [id, json] of this.read()) {
      const digest = createHash('sha256').update(json).digest('base64url');
      if (this.digests.get(id) === digest) continue;
      this.digests.set(id, digest);
      if (mayHoldRolls(tryParseJson(json))) yield [id, json];
    }
  }

  /** It looks for the messages each time, since an upgrade of Foundry moves them. */
  private async *read(): AsyncGenerator<StoredMessage> {
    const entry = await stat(this.path).catch(() => {
      throw new Error(`There is no file or folder ${this.path}.`);
    });
    const found = entry.isDirectory() ? findMessages(this.path) : { file: this.path };
    yield* 'store' in found ? this.readStore(found.store) : await this.readFile(found.file);
  }

  private readFile(file: string): Promise<StoredMessage[]> {
    if (this.tail?.file !== file) this.tail = new NedbTail(file);
    return this.tail.read();
  }

  /**
   * As long as LevelDB writes to the same log, every change is in that log, which holds about 4 MB at most. Once it has
   * begun another, the end of the old one may be in any table, so the whole store is read.
   */
  private async *readStore(store: string): AsyncGenerator<StoredMessage> {
    const log = await describeLog(store);
    if (isDeepStrictEqual(log, this.log)) return;
    const isSameLog = isDeepStrictEqual(log.which, this.log?.which);
    yield* readMessages(store, this.scratch, isSameLog ? log.name : undefined);
    this.log = log;
  }
}

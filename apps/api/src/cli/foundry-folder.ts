import { createWriteStream, existsSync } from 'node:fs';
import { mkdtemp, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { withTemporaryPaths } from '@ledger/store';
import { noMessagesIn, readMessages } from './foundry-leveldb.js';

/** Where the messages may be, relative to the folder given. LevelDB `STORES` win over the older `FILES`. */
const STORES = ['CURRENT', 'messages/CURRENT', 'data/messages/CURRENT'];
const FILES = ['messages.db', 'data/messages.db', 'chat.db', 'data/chat.db'];

/** Finds the messages in a Foundry folder: a world, its `data`, or the LevelDB store itself. */
export function findMessages(folder: string): { store: string } | { file: string } {
  const found = (names: readonly string[]) => names.map((name) => join(folder, name)).find(existsSync);
  const current = found(STORES);
  if (current !== undefined) return { store: dirname(current) };
  const file = found(FILES);
  if (file !== undefined) return { file };
  throw new Error(`${folder} holds no Foundry messages. Give a world's folder, or its data/messages.`);
}

/** Lends a folder for copies of a store. Those hold every whisper, so it is removed however the command ends. */
export async function withScratch<T>(use: (scratch: string) => Promise<T>): Promise<T> {
  const scratch = await mkdtemp(resolve(tmpdir(), 'campaign-ledger-'));
  return withTemporaryPaths([scratch], () => use(scratch));
}

/** Gives `use` a file with the messages of a Foundry folder. */
export async function withMessagesOf<T>(folder: string, use: (file: string) => Promise<T>): Promise<T> {
  const found = findMessages(folder);
  if ('file' in found) return use(found.file);
  return withScratch(async (scratch) => {
    const file = join(scratch, 'messages.jsonl');
    await pipeline(async function* () {
      for await (const [, json] of readMessages(found.store, scratch)) yield `${json}\n`;
    }, createWriteStream(file));
    if ((await stat(file)).size === 0) throw noMessagesIn(folder);
    return use(file);
  });
}

import { chmod, copyFile, mkdtemp, readdir, stat } from 'node:fs/promises';
import { createWriteStream, existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { withTemporaryPaths } from '@ledger/store';
import type { ClassicLevel } from 'classic-level';

/** Where the messages may be, relative to the folder given. LevelDB `STORES` win over the older `FILES`. */
const STORES = ['CURRENT', 'messages/CURRENT', 'data/messages/CURRENT'];
const FILES = ['messages.db', 'data/messages.db', 'chat.db', 'data/chat.db'];

const LEVELDB_FILE = /^(CURRENT|MANIFEST-\d+|\d+\.(ldb|sst|log))$/;

async function* linesIn(store: ClassicLevel): AsyncGenerator<string> {
  // Keys are "!messages!ID", and the next character after "!" is the quotation mark.
  for await (const message of store.values({ gt: '!messages!', lt: '!messages"' })) yield `${message}\n`;
}

/** The package is optional, since it has no binary for some machines. */
function loadLevelDb() {
  return import('classic-level').catch((cause: unknown) => {
    throw new Error(
      `Reading a Foundry folder needs the package classic-level, which does not load on ${process.platform} ${process.arch}. ` +
        'On Windows for ARM, install with the x64 build of Node. Or run this command on another computer.',
      { cause },
    );
  });
}

/** Opening LevelDB rewrites it, and needs a lock that a running Foundry holds. So this opens a copy. */
async function writeLines(folder: string, scratch: string, file: string): Promise<void> {
  for (const name of (await readdir(folder)).filter((one) => LEVELDB_FILE.test(one))) {
    await copyFile(join(folder, name), join(scratch, name));
    await chmod(join(scratch, name), 0o600);
  }
  const { ClassicLevel } = await loadLevelDb();
  const store = new ClassicLevel(scratch, { createIfMissing: false });
  try {
    await store.open();
    await pipeline(linesIn(store), createWriteStream(file));
  } catch (error) {
    const { cause = error } = error as Error;
    const why = cause instanceof Error ? cause.message.replaceAll(scratch, folder) : String(cause);
    throw new Error(`Cannot read ${folder} (${why}). Stop Foundry, and copy the whole folder again.`, {
      cause: error,
    });
  } finally {
    await store.close();
  }
}

/** Gives `use` a file with the messages of a Foundry folder: a world, its `data`, or the LevelDB store itself. */
export async function withMessagesOf<T>(folder: string, use: (file: string) => Promise<T>): Promise<T> {
  const found = (names: readonly string[]) => names.map((name) => join(folder, name)).find(existsSync);
  const current = found(STORES);
  if (current === undefined) {
    const file = found(FILES);
    if (file === undefined)
      throw new Error(`${folder} holds no Foundry messages. Give a world's folder, or its data/messages.`);
    return use(file);
  }
  const scratch = await mkdtemp(resolve(tmpdir(), 'campaign-ledger-'));
  // The copy holds every whisper, so it must be removed however the command ends.
  return withTemporaryPaths([scratch], async () => {
    const file = join(scratch, 'messages.jsonl');
    await writeLines(join(current, '..'), scratch, file);
    if ((await stat(file)).size === 0)
      throw new Error(`${folder} holds no chat messages. Give the world's data/messages.`);
    return use(file);
  });
}

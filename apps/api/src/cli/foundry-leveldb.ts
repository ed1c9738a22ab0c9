// Opening a LevelDB store rewrites it, and needs a lock that a running Foundry holds. So only copies are opened here.
import { chmod, copyFile, mkdtemp, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';

const LEVELDB_FILE = /^(CURRENT|MANIFEST-\d+|\d+\.(ldb|sst|log))$/;
const isLog = (name: string) => name.endsWith('.log');

const RETRY_MS = 50;

/** A message's id, and its JSON. */
export type StoredMessage = readonly [id: string, json: string];

/** LevelDB deletes files as it compacts, so any may be gone by the time that it is read. */
function ignoreMissing(error: unknown): undefined {
  if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
  throw error;
}

/** What tells a file from another of its name, and from itself after a write. */
export async function identify(path: string) {
  const found = await stat(path).catch(ignoreMissing);
  return found && { inode: found.ino, size: found.size, modified: found.mtimeMs };
}

/** The write-ahead log, to which LevelDB appends every change until it starts another. */
export async function findNewestLog(folder: string): Promise<string | undefined> {
  const logs = (await readdir(folder)).filter((name) => LEVELDB_FILE.test(name) && isLog(name));
  return logs.sort((a, b) => parseInt(a) - parseInt(b)).at(-1);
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

async function copyPrivately(from: string, to: string): Promise<void> {
  await copyFile(from, to);
  await chmod(to, 0o600);
}

/** Any start of a log is a sound one, so a log that grows meanwhile does not count as a change. */
async function listFiles(folder: string): Promise<Map<string, unknown>> {
  const files = new Map<string, unknown>();
  for (const name of (await readdir(folder)).filter((one) => LEVELDB_FILE.test(one))) {
    const file = await identify(join(folder, name));
    files.set(name, isLog(name) ? file?.inode : file);
  }
  return files;
}

/**
 * Copies a store as it was at one moment, which is so if its files were the same before and after. Otherwise the copy may
 * be torn, and what has changed is copied again. Tables never change, so each try is shorter than the first.
 */
async function copyStore(folder: string, copy: string): Promise<void> {
  let copied = new Map<string, unknown>();
  for (;;) {
    const files = await listFiles(folder);
    for (const name of copied.keys()) if (!files.has(name)) await rm(join(copy, name), { force: true });
    for (const [name, file] of files)
      if (isLog(name) || !isDeepStrictEqual(file, copied.get(name)))
        await copyPrivately(join(folder, name), join(copy, name)).catch(ignoreMissing);
    if (isDeepStrictEqual(files, await listFiles(folder))) return;
    copied = files;
    await sleep(RETRY_MS);
  }
}

/** Makes a store that has only one log. LevelDB replays any log that is newer than its own, up to the last whole record. */
async function copyLog(folder: string, log: string, copy: string): Promise<void> {
  const empty = new (await loadLevelDb()).ClassicLevel(copy);
  await empty.open();
  await empty.close();
  await copyPrivately(join(folder, log), join(copy, '999999.log')).catch(ignoreMissing);
}

export const noMessagesIn = (path: string) =>
  new Error(`${path} holds no chat messages. Give the world's data/messages.`);

/** The messages of a store, read from a copy in `scratch`. With `log`, only those that were written to that log. */
export async function* readMessages(
  folder: string,
  scratch: string,
  log?: string,
): AsyncGenerator<StoredMessage> {
  const { ClassicLevel } = await loadLevelDb();
  const copy = await mkdtemp(join(scratch, 'copy-'));
  let holdsOnlyOthers: boolean;
  try {
    await (log === undefined ? copyStore(folder, copy) : copyLog(folder, log, copy));
    const store = new ClassicLevel(copy, { createIfMissing: false });
    try {
      await store.open();
      // Keys are "!messages!ID", and the next character after "!" is the quotation mark.
      holdsOnlyOthers = (await store.keys({ limit: 1 }).all()).length > 0;
      for await (const [key, json] of store.iterator({ gt: '!messages!', lt: '!messages"' })) {
        holdsOnlyOthers = false;
        yield [key.slice('!messages!'.length), json];
      }
    } finally {
      await store.close();
    }
  } catch (error) {
    const { cause = error } = error as Error;
    const why = cause instanceof Error ? cause.message.replaceAll(copy, folder) : String(cause);
    throw new Error(
      `Cannot read ${folder} (${why}). If it is a copy, stop Foundry and copy it again whole.`,
      {
        cause: error,
      },
    );
  } finally {
    await rm(copy, { recursive: true, force: true });
  }
  if (holdsOnlyOthers && log === undefined) throw noMessagesIn(folder);
}

import { closeSync, openSync, readSync } from 'node:fs';
import { APPLICATION_ID } from './schema.js';

/** Places in a SQLite file's header. */
const HEADER = { length: 100, writeVersion: 18, applicationId: 68 };
/** The write version of a file that is not in WAL mode. A backup is not, and a file that a server has opened is. */
const NOT_WAL = 1;

/** Closing any descriptor of a file drops this process's locks on it, so the file must not be open in SQLite. */
export function withFile(path: string, flags: string, work: (descriptor: number) => unknown): void {
  const descriptor = openSync(path, flags);
  try {
    work(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function readHeader(file: string): Buffer {
  const header = Buffer.alloc(HEADER.length);
  withFile(file, 'r', (descriptor) => readSync(descriptor, header));
  return header;
}

export const isStore = (file: string): boolean =>
  readHeader(file).readUInt32BE(HEADER.applicationId) === APPLICATION_ID;

export const isBackup = (file: string): boolean =>
  isStore(file) && readHeader(file)[HEADER.writeVersion] === NOT_WAL;

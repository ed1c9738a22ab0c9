import type { Call, CallOptions } from './connection.js';

/** A file's content. A stream can be read only once, so a call that sends one is not retried. */
export type Upload = string | Blob | Uint8Array<ArrayBuffer> | ReadableStream<Uint8Array>;

interface ImportOptions extends CallOptions {
  /** Answer with what would be made, and write nothing. */
  readonly dryRun?: boolean | undefined;
}

export interface PartyImportOptions extends ImportOptions {
  /** The kind of those whose kind the file does not settle. By default they are hidden NPCs. */
  readonly guessed?: 'pc' | 'npc' | undefined;
  /** The kind of each character named, whatever the file says. */
  readonly kinds?: Readonly<Record<string, 'pc' | 'npc'>> | undefined;
  readonly only?: 'pc' | 'npc' | undefined;
  /** A text file's code page, such as `windows-1252`, if it is not UTF-8 and has no byte order mark. */
  readonly encoding?: string | undefined;
}

export interface LogImportOptions extends ImportOptions {
  /** Whom speakers stand for: a character's id, `member:` and a member's id, or null for nobody. */
  readonly speakers?: Readonly<Record<string, string | null>> | undefined;
  /** For a log that is still being written: `start` with all of it, and then `changes` with its new and edited messages. */
  readonly follow?: 'start' | 'changes' | undefined;
}

function toForm(files: readonly File[]): FormData {
  const form = new FormData();
  for (const file of files) form.append('file', file);
  return form;
}

const isList = (content: Upload | readonly File[]): content is readonly File[] => Array.isArray(content);

export function importCall(
  content: Upload | readonly File[],
  { signal, ...query }: ImportOptions & Pick<LogImportOptions, 'follow'>,
): Omit<Call, 'path'> {
  const upload = isList(content) ? toForm(content) : content;
  const onlyReads = query.dryRun === true;
  const uploadType = 'application/octet-stream';
  const noTimeout = query.follow !== 'changes';
  return { method: 'POST', upload, uploadType, query, signal, noTimeout, onlyReads };
}

import { createReadStream } from 'node:fs';
import { buffer, text } from 'node:stream/consumers';
import { decode } from '@ledger/text';

/** Far more than any receipt, recap, evidence or witness's state. */
const MOST_MEGABYTES = 16;

export async function readSmallFile(path: string): Promise<string> {
  const limit = MOST_MEGABYTES * 1024 * 1024;
  const bytes = await buffer(createReadStream(path, { end: limit }));
  if (bytes.length > limit) throw new Error(`${path} is larger than ${MOST_MEGABYTES} MB.`);
  return text(decode([bytes]));
}

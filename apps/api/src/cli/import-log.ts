import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { type IncomingMessage, request as http } from 'node:http';
import { request as https } from 'node:https';
import { text } from 'node:stream/consumers';
import { parsePastedAddress, unquote } from '@ledger/client';
import { campaignOfKey } from '@ledger/ledger';
import { counted } from '@ledger/rulebook';
import { tryParseJson } from '@ledger/witness';
import type { LogImport } from '../imports/imports.shapes.js';
import { withMessagesOf } from './foundry-folder.js';

export interface ImportLogOptions {
  readonly url: string;
  readonly key: string;
  readonly speaker?: Readonly<Record<string, string | null>>;
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

/** Shows an upload's progress: on a terminal in one line, and anywhere else in a line for each quarter. */
function progressLine(size: number) {
  const { isTTY } = process.stderr;
  let [sent, shown] = [0, -1];
  const write = (line: string) => process.stderr.write(isTTY ? `\r\x1b[K${line}` : `${line}\n`);
  return {
    add(bytes: number) {
      const percent = Math.floor((100 * (sent += bytes)) / size);
      const step = isTTY ? percent : Math.floor(percent / 25);
      if (step === shown) return;
      shown = step;
      write(
        `Sent ${percent}% of ${(size / 1e6).toFixed(1)} MB${percent === 100 ? '; the server is at work' : ''}`,
      );
    },
    clear: () => isTTY && write(''),
  };
}

/** The options, with an address and a key that may have been pasted made clean. */
export function cleanOptions(given: ImportLogOptions): ImportLogOptions {
  const key = unquote(given.key);
  if (campaignOfKey(key) === '')
    throw new Error("--key must be a GM's key, which starts with the campaign's id and a dot.");
  return { ...given, key, url: parsePastedAddress(given.url) };
}

function buildUrl({ url, key, speaker, dryRun }: ImportLogOptions): URL {
  const address = new URL(`${url}/v1/campaigns/${campaignOfKey(key)}/imports/log`);
  if (dryRun) address.searchParams.set('dryRun', 'true');
  if (speaker) address.searchParams.set('speakers', JSON.stringify(speaker));
  return address;
}

/** Uploads with `node:http`, since `fetch` gives up after five minutes without an answer, which a long log can take. */
async function send(file: string, address: URL, key: string): Promise<LogImport> {
  const { size } = await stat(file);
  const progress = progressLine(size);
  const headers = {
    authorization: `Bearer ${key}`,
    'content-type': 'application/octet-stream',
    'content-length': size,
  };
  const request = (address.protocol === 'https:' ? https : http)(address, { method: 'POST', headers });
  const source = createReadStream(file).on('error', (error) => request.destroy(error));
  source.on('data', ({ length }) => progress.add(length)).pipe(request);
  try {
    const [response] = (await once(request, 'response').catch((error: unknown) => {
      const why =
        error instanceof Error ? error.message || String((error as NodeJS.ErrnoException).code) : '';
      throw new Error(
        `The file did not reach ${address.origin}, or no answer came (${why}). Sending it again is safe.`,
      );
    })) as [IncomingMessage];
    // A refusal may come before the whole file has gone.
    request.on('error', () => undefined);
    const answer = tryParseJson(await text(response)) as LogImport | { detail?: string } | undefined;
    if (answer instanceof Object && 'rolls' in answer) return answer;
    throw new Error(
      answer?.detail ?? `${address.origin} answered ${response.statusCode ?? 0}, and is not a ledger.`,
    );
  } finally {
    progress.clear();
    source.destroy();
    request.destroy();
  }
}

export function describeSpeaker({ name, rolls, character, member }: LogImport['speakers'][number]): string {
  const whom = character ?? (member === undefined ? 'nobody here' : `member:${member}`);
  return `${name}: ${counted(rolls, 'roll')}, as ${whom}`;
}

export const listSkipped = ({ skipped, skippedInAll }: LogImport): string[] => [
  ...skipped.map(({ where, why }) => `Skipped ${where}: ${why}`),
  ...(skippedInAll > skipped.length ? [`Skipped ${skippedInAll - skipped.length} more`] : []),
];

export function summarise(answer: LogImport, { dryRun = false, withFormat = true } = {}): string {
  const { format, messages, rolls, alreadyImported, secret, speakers } = answer;
  const source = counted(messages, 'message') + (withFormat ? ` (${format})` : '');
  return [
    `${dryRun ? 'Would import' : 'Imported'} ${counted(rolls, 'roll')} from ${source}`,
    ...(alreadyImported > 0 ? [`Already there: ${alreadyImported}`] : []),
    ...(secret > 0 ? [`For the GM alone: ${secret}`] : []),
    ...speakers.map(describeSpeaker),
    ...listSkipped(answer),
  ].join('\n  ');
}

/** Sends a chat log, or the messages in a Foundry folder, to a campaign. */
export async function importLog(path: string, given: ImportLogOptions): Promise<void> {
  const options = cleanOptions(given);
  const address = buildUrl(options);
  const found = await stat(path).catch(() => {
    throw new Error(`There is no file or folder ${path}.`);
  });
  const sendFile = (file: string) => send(file, address, options.key);
  const answer = found.isDirectory() ? await withMessagesOf(path, sendFile) : await sendFile(path);
  console.log(options.json ? JSON.stringify(answer) : summarise(answer, { dryRun: options.dryRun }));
}

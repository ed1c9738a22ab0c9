import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { type IncomingMessage, request as http } from 'node:http';
import { request as https } from 'node:https';
import { text } from 'node:stream/consumers';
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

export function checkTarget({ url, key }: ImportLogOptions): void {
  if (campaignOfKey(key.trim()) === '')
    throw new Error("--key must be a GM's key, which starts with the campaign's id and a dot.");
  if (!/^https?:\/\/[^/]/i.test(url.trim())) throw new Error('--url must start with http:// or https://.');
}

function buildUrl({ url, key, speaker, dryRun }: ImportLogOptions): URL {
  const address = new URL(
    `${url.replace(/[?#].*/, '').replace(/\/+$/, '')}/v1/campaigns/${campaignOfKey(key)}/imports/log`,
  );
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

export function summarise(answer: LogImport, dryRun: boolean): string[] {
  const { format, messages, rolls, alreadyImported, secret, speakers, skipped, skippedInAll } = answer;
  const whom = ({ character, member }: LogImport['speakers'][number]) =>
    character ?? (member === undefined ? 'nobody here' : `member:${member}`);
  return [
    `${dryRun ? 'Would import' : 'Imported'} ${counted(rolls, 'roll')} from ${counted(messages, 'message')} (${format})`,
    ...(alreadyImported > 0 ? [`  Already there: ${alreadyImported}`] : []),
    ...(secret > 0 ? [`  For the GM alone: ${secret}`] : []),
    ...speakers.map((speaker) => `  ${speaker.name}: ${counted(speaker.rolls, 'roll')}, as ${whom(speaker)}`),
    ...skipped.map(({ where, why }) => `  Skipped ${where}: ${why}`),
    ...(skippedInAll > skipped.length ? [`  Skipped ${skippedInAll - skipped.length} more`] : []),
  ];
}

/** Sends a chat log, or the messages in a Foundry folder, to a campaign. */
export async function importLog(path: string, given: ImportLogOptions): Promise<void> {
  checkTarget(given);
  const options = { ...given, url: given.url.trim(), key: given.key.trim() };
  const address = buildUrl(options);
  const found = await stat(path).catch(() => {
    throw new Error(`There is no file or folder ${path}.`);
  });
  const sendFile = (file: string) => send(file, address, options.key);
  const answer = found.isDirectory() ? await withMessagesOf(path, sendFile) : await sendFile(path);
  console.log(options.json ? JSON.stringify(answer) : summarise(answer, options.dryRun === true).join('\n'));
}

import { createHash } from 'node:crypto';
import type { Identity } from '../../receipts/identity.js';
import { typed } from '@ledger/projections';
import { packageVersion } from '../../version.js';
import { formatEntry } from './discord-lines.js';
import { lastingRefusal } from './discord-refusals.js';
import { executeUrl } from './discord-url.js';
import type { Backlog, Cursor, EntriesMessage, Format } from './format.js';
import { splitLine } from './split-line.js';

const MAX_CONTENT = 2000;

/** Discord asks for a URL and a version, in this form. The project has no site, so the URL is a reserved one. */
const USER_AGENT = `DiscordBot (https://campaign-ledger.invalid, ${packageVersion()})`;

const toBody = (content: string) => ({ content, allowed_mentions: { parse: [] } });

const hashLines = (seq: number, lines: readonly string[]) =>
  createHash('sha256')
    .update(JSON.stringify([seq, lines]))
    .digest('base64url');

interface Line {
  readonly text: string;
  readonly entry: number;
  /** Where the webhook is after it. */
  readonly cursor: Cursor;
}

/** The backlog's lines, each short enough for a message. */
async function* splitIntoLines(backlog: Backlog, identity: Identity): AsyncGenerator<Line> {
  const { from } = backlog;
  for await (const entry of backlog.entries) {
    const lines = (await formatEntry(entry, backlog.reader(), identity)).flatMap((line) =>
      splitLine(line, MAX_CONTENT),
    );
    // A change of rights may have added or removed lines since the entry was cut off. Then it starts again.
    const digest = hashLines(entry.seq, lines);
    const sent = from.digest === digest ? (from.lines ?? 0) : 0;
    for (const [index, text] of lines.entries()) {
      if (index < sent) continue;
      const isLast = index === lines.length - 1;
      const cursor: Cursor = isLast ? { seq: entry.seq } : { seq: entry.seq - 1, lines: index + 1, digest };
      yield { text, entry: entry.seq, cursor };
    }
  }
}

/** If its words are refused, it is halved until the line is found, and a notice takes that line's place. */
function toMessage(lines: readonly Line[]): EntriesMessage[] {
  const last = lines.at(-1);
  if (!last) return [];
  const { entry, cursor } = last;
  const message = {
    id: `${cursor.seq}_${cursor.lines ?? 0}`,
    body: toBody(lines.map(({ text }) => text).join('\n')),
    cursor,
    completes: lines.findLast((line) => line.cursor.lines === undefined)?.entry,
  };
  const half = Math.floor(lines.length / 2);
  const notice = toBody(`*Discord would not post a line of entry ${entry}. It is on the campaign's page.*`);
  const replacements = () =>
    half > 0 ? [lines.slice(0, half), lines.slice(half)].flatMap(toMessage) : [{ ...message, body: notice }];
  return [{ ...message, replacements }];
}

/** Discord's "Execute Webhook": sentences for people to read, in as few chat messages as will hold them. */
export const discord: Format = {
  gatherMs: 1000,

  async *messages(backlog, identity) {
    let lines: Line[] = [];
    let length = 0;
    for await (const line of splitIntoLines(backlog, identity)) {
      if (length + line.text.length > MAX_CONTENT) {
        yield* toMessage(lines);
        [lines, length] = [[], 0];
      }
      lines.push(line);
      length += line.text.length + 1;
    }
    yield* toMessage(lines);
  },

  test: ({ name }) => toBody(`This is a test. What happens in **${typed(name)}** is posted here.`),

  post: ({ body }, { url }) => ({
    url: executeUrl(url),
    headers: { 'user-agent': USER_AGENT },
    body: JSON.stringify(body),
  }),

  lastingRefusal,
};

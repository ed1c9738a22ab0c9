import { createHash } from 'node:crypto';
import type { Identity } from '../../receipts/identity.js';
import { typed } from '@ledger/projections';
import { packageVersion } from '../../version.js';
import { formatEntry } from './discord-lines.js';
import { executeUrl } from './discord-url.js';
import type { Backlog, Cursor, EntriesMessage, Format } from './format.js';
import { splitLine } from './split-line.js';

const MAX_CONTENT = 2000;

/** Discord asks for a name of this form. */
const USER_AGENT = `DiscordBot (campaign-ledger, ${packageVersion()})`;

const toBody = (content: string) => ({ content, allowed_mentions: { parse: [] } });

const hashLines = (seq: number, lines: readonly string[]) =>
  createHash('sha256')
    .update(JSON.stringify([seq, lines]))
    .digest('base64url');

/** The backlog's lines, each short enough for a message, with where the webhook is after it. */
async function* splitIntoLines(backlog: Backlog, identity: Identity) {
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
      yield { text, cursor };
    }
  }
}

/** Discord's "Execute Webhook": sentences for people to read, in as few chat messages as will hold them. */
export const discord: Format = {
  gatherMs: 1000,

  async *messages(backlog, identity) {
    let content = '';
    let cursor = backlog.from;
    let completes: number | undefined;
    const message = (): EntriesMessage => ({
      id: `${cursor.seq}_${cursor.lines ?? 0}`,
      body: toBody(content),
      cursor,
      completes,
    });
    for await (const line of splitIntoLines(backlog, identity)) {
      if (content !== '' && content.length + 1 + line.text.length > MAX_CONTENT) {
        yield message();
        content = '';
      }
      content += content === '' ? line.text : `\n${line.text}`;
      cursor = line.cursor;
      if (cursor.lines === undefined) completes = cursor.seq;
    }
    if (content !== '') yield message();
  },

  test: ({ name }) => toBody(`This is a test. What happens in **${typed(name)}** is posted here.`),

  post: ({ body }, { url }) => ({
    url: executeUrl(url),
    headers: { 'user-agent': USER_AGENT },
    body: JSON.stringify(body),
  }),
};

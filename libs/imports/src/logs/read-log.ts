import type { Tool } from '@ledger/table';
import type { Bytes } from '@ledger/text';
import { HtmlReader } from '../files/html.js';
import { readRecords } from '../files/json.js';
import { badFile, fileTooLarge, unknownFormat } from '../files/refusals.js';
import { decodeUnicode, openText, type TextFile } from '../files/text.js';
import { LOG_LIMITS } from '../limits.js';
import { ChatLog } from './chat-log.js';
import type { LOG_FORMATS } from './formats.js';
import { isFoundryMessage, readFoundryMessage } from './foundry-messages.js';
import { MsgdataReader } from './roll20-msgdata.js';
import { RenderedMessages } from './roll20-rendered.js';

export interface ReadLog {
  readonly format: (typeof LOG_FORMATS)[number];
  readonly tool: Tool;
  readonly log: ChatLog;
}

const INSTEAD =
  'From Roll20, open the chat archive, choose "Show on One Page" and save it as an HTML page. From Foundry, send ' +
  "the world's data/messages.db, or give its data/messages folder to campaign-ledger import-log.";

/** Reads a Roll20 archive. If it has its messages both rendered and in `msgdata`, the latter is the fuller copy. */
async function readRoll20(file: TextFile): Promise<ReadLog> {
  let [log, format]: [ChatLog, ReadLog['format']] = [new ChatLog(), 'roll20-rendered'];
  const rendered = new RenderedMessages();
  const msgdata = new MsgdataReader((message) => {
    if (format !== 'roll20-msgdata') [log, format] = [new ChatLog(), 'roll20-msgdata'];
    log.add(message);
  });
  const html = new HtmlReader({
    wants: (attributes) =>
      Boolean(attributes['data-messageid']) && /\bmessage\b/.test(attributes.class ?? ''),
    onElement: (element) => format === 'roll20-rendered' && log.add(rendered.read(element)),
    onScript: (text) => msgdata.write(text),
  });
  for await (const chunk of decodeUnicode(file)) html.write(chunk);
  msgdata.end();
  if (log.messages === 0 && !msgdata.found)
    unknownFormat('This web page holds no Roll20 chat, or is cut off before it.', INSTEAD);
  html.checkWhole();
  return { format: log.messages > 0 ? format : 'roll20-msgdata', tool: 'roll20', log };
}

/** Reads a list of messages, or NeDB: JSON Lines in which a later line replaces or deletes an earlier one. */
async function readFoundry(file: TextFile): Promise<ReadLog> {
  const log = new ChatLog();
  let records = 0;
  await readRecords(file, (record, line) => {
    if (++records > 2 * LOG_LIMITS.messages) fileTooLarge(`The log has too many records.`, line);
    if (record.$$deleted === true && typeof record._id === 'string') log.delete(record._id);
    else if ('$$indexCreated' in record || '$$indexRemoved' in record) return;
    else if (isFoundryMessage(record)) log.add(readFoundryMessage(record, line));
    else if ('prototypeToken' in record || 'items' in record)
      unknownFormat('This file holds Foundry actors, which are imported as a party.', INSTEAD);
    else if (log.messages === 0)
      unknownFormat(`The JSON on line ${line} is not a Foundry chat message.`, INSTEAD);
    else badFile(`The record on line ${line} is not a chat message.`, line);
  });
  return { format: file.start.startsWith('[') ? 'foundry-array' : 'foundry-lines', tool: 'foundry', log };
}

/** Reads a chat log of any known format, which it tells from the content. It refuses a bad one whole. */
export async function readLog(bytes: Bytes): Promise<ReadLog> {
  const file = await openText(bytes, INSTEAD);
  if (file.start === '') unknownFormat('The file is blank.', INSTEAD);
  if (file.start.startsWith('<')) return readRoll20(file);
  if (/^(\{|\[\s*([[{\]]|$))/.test(file.start)) return readFoundry(file);
  if (/^\[\d/.test(file.start))
    unknownFormat(`This looks like Foundry's "Export Chat Log", which leaves out the dice.`, INSTEAD);
  return unknownFormat(
    'This is not a chat log that can be read: it starts with neither HTML nor JSON.',
    INSTEAD,
  );
}

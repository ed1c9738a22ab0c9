import { isRecord } from '@ledger/rulebook';
import { JsonReader } from '../files/json.js';
import { badFile } from '../files/refusals.js';
import type { Message } from './message.js';
import { readRoll20Message } from './roll20-messages.js';

const OPENING = /\bmsgdata\s{0,9}=\s{0,9}["']/;
const LONGEST_OPENING = 32;

/** Finds `msgdata = "BASE64"` in a page's scripts, and reads the messages in it as the chunks arrive. */
export class MsgdataReader {
  private stage: 'before' | 'inside' | 'after' = 'before';
  /** What the last chunk left over: perhaps the start of the opening, or up to three digits of base 64. */
  private rest = '';
  private readonly utf8 = new TextDecoder();
  private readonly json: JsonReader;

  constructor(onMessage: (message: Message) => void) {
    this.json = new JsonReader({
      level: 2,
      within: "the archive's msgdata",
      onValue(value, _, id) {
        if (isRecord(value) && typeof id === 'string') onMessage(readRoll20Message(id, value));
        else if (value !== null) badFile("The archive's msgdata holds something other than messages.");
      },
    });
  }

  get found(): boolean {
    return this.stage !== 'before';
  }

  write(script: string): void {
    if (this.stage === 'inside') this.decode(script);
    if (this.stage !== 'before') return;
    const text = this.rest + script;
    const opening = OPENING.exec(text);
    this.rest = opening ? '' : text.slice(-LONGEST_OPENING);
    if (!opening) return;
    this.stage = 'inside';
    this.decode(text.slice(opening.index + opening[0].length));
  }

  end(): void {
    if (this.stage === 'inside')
      badFile(
        "The file is cut off inside the archive's msgdata. Let the page load fully, and save it again.",
      );
  }

  private decode(script: string): void {
    const closing = script.search(/["']/);
    // A backslash may come before a slash, and an editor may have wrapped the line.
    const digits = this.rest + (closing < 0 ? script : script.slice(0, closing)).replace(/[\s\\]+/g, '');
    if (/[^\w+/=-]/.test(digits)) badFile("The archive's msgdata is not base 64.");
    const whole = closing < 0 ? digits.length - (digits.length % 4) : digits.length;
    this.rest = digits.slice(whole);
    this.json.write(this.utf8.decode(Buffer.from(digits.slice(0, whole), 'base64'), { stream: true }));
    if (closing < 0) return;
    this.stage = 'after';
    this.json.end();
  }
}

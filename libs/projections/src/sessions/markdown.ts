import { isolate } from '@ledger/rulebook';

/** Keeps text as text in Markdown, on one line, and keeps it from pinging a chat's members or becoming a link. */
export function plain(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>~|&#$]/g, '\\$&')
    .replace(/^([-+=])/, '\\$1')
    .replace(/^(\d+)([.)])/, '$1\\$2')
    .replace(/@(?=\w)/g, '@\u200b')
    .replace(/(?<=\bwww)(?=\.)|(?<=:)(?=\/\/)/gi, '\u200b');
}

/** A name, a title or a note that a player typed, for a line of Markdown that it must not reorder. */
export const typed = (text: string): string => isolate(plain(text));

/** Someone's own text, as a paragraph for each of its lines. */
export const paragraphs = (text: string): string[] =>
  text.split('\n').flatMap((line) => (line.trim() === '' ? [] : typed(line.trim())));

/** Many times what an evening's play comes to. */
export const MAX_SECTION_LENGTH = 200_000;

/** A heading and a list under it. The list stops taking lines when it is full, and then says so. */
export class Section {
  private readonly lines: string[] = [];
  private length = 0;
  /** Whether a line has been turned away. */
  isCut = false;

  constructor(private readonly title: string) {}

  /** `whenCut` is what to say in the line's place, if it is the first that finds no room. */
  add(line: string, whenCut = 'The rest is left out.'): void {
    if (this.isCut) return;
    this.isCut = this.length >= MAX_SECTION_LENGTH;
    this.length += line.length;
    this.lines.push(this.isCut ? `- *This is too long for a recap. ${whenCut}*` : `- ${line}`);
  }

  /** Its paragraphs. An empty section has none, unless it has something to say for that. */
  blocks(whenEmpty?: string): string[] {
    const body = this.lines.length === 0 ? whenEmpty : this.lines.join('\n');
    return body === undefined ? [] : [`## ${this.title}`, body];
  }
}

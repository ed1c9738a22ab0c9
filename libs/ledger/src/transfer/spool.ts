import type { Entry } from '../format/entry.js';
import { readLines } from '../proof/lines.js';
import { TemporaryFile } from '../proof/temporary-file.js';

const BUFFER_LENGTH = 64 * 1024;

/** Holds an import's verified entries on disk until the whole file has passed. */
export class Spool {
  private readonly file = new TemporaryFile();
  private buffered = '';

  async add(line: string): Promise<void> {
    this.buffered += `${line}\n`;
    if (this.buffered.length >= BUFFER_LENGTH) await this.flush();
  }

  async *entries(): AsyncGenerator<Entry> {
    await this.flush();
    for await (const { text } of readLines(this.file.bytes())) yield JSON.parse(text) as Entry;
  }

  close(): Promise<void> {
    return this.file.close();
  }

  private async flush(): Promise<void> {
    await this.file.append(this.buffered);
    this.buffered = '';
  }
}

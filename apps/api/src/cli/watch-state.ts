import { rename, writeFile } from 'node:fs/promises';
import { type Memory, memoryIn, tryParseJson } from '@ledger/witness';
import { readSmallFile } from './small-file.js';

/** The file in which `watch` keeps its memory. */
export class StateFile {
  private saved: string | undefined;

  constructor(readonly path: string) {}

  /** Throws if the file cannot be read, since starting afresh would forget the history that was seen. */
  async load(): Promise<Memory | undefined> {
    const text = await readSmallFile(this.path).catch((error: unknown) => {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
      return '';
    });
    if (text.trim() === '') return undefined;
    const memory = memoryIn(tryParseJson(text));
    if (memory) return memory;
    throw new Error(`${this.path} is not a watch's state, or it is damaged. Name another file with --state.`);
  }

  /** Replaces the file in one step, so that a crash leaves the old memory or the new. */
  async save(memory: Memory): Promise<void> {
    const text = `${JSON.stringify(memory)}\n`;
    if (text === this.saved) return;
    const temporary = `${this.path}.${process.pid}`;
    await writeFile(temporary, text, { flush: true });
    await rename(temporary, this.path);
    this.saved = text;
  }
}

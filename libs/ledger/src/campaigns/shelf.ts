import type { Cache } from '@ledger/store';
import { LRUCache } from 'lru-cache';
import type { Chapter } from '../history/event-index.js';
import type { SavedMarks } from '../history/marks.js';
import type { Checkpoints, Moment } from '../history/timeline.js';
import type { Head } from './head.js';

export interface Snapshot {
  readonly head: Head;
  readonly marks: SavedMarks;
}

/** The server's caches, shared by its campaigns: bounded in memory, and backed by a file. Losing any changes no answer. */
export class Caches {
  readonly moments = new LRUCache<string, Moment>({ max: 512 });
  readonly chapters = new LRUCache<string, Chapter>({ max: 128 });

  constructor(readonly file: Cache) {}
}

/** One campaign's share of the caches. Whoever takes something from it checks its hash against the chain. */
export class Shelf implements Checkpoints {
  constructor(
    private readonly caches: Caches,
    private readonly stream: string,
  ) {}

  get(page: number, version: string): Moment | undefined {
    const key = `${this.stream}/page/${page}/${version}`;
    return this.caches.moments.get(key) ?? (this.caches.file.get(key) as Moment | undefined);
  }

  set(page: number, version: string, moment: Moment): void {
    const key = `${this.stream}/page/${page}/${version}`;
    this.caches.moments.set(key, moment);
    this.caches.file.set(key, moment);
  }

  snapshot(): Snapshot | undefined {
    return this.caches.file.get(`${this.stream}/head`) as Snapshot | undefined;
  }

  keepSnapshot(snapshot: Snapshot): void {
    this.caches.file.set(`${this.stream}/head`, snapshot);
  }

  async chapter(number: number, isOurs: (stored: Chapter) => Promise<boolean>): Promise<Chapter | undefined> {
    const key = `${this.stream}/chapter/${number}`;
    const held = this.caches.chapters.get(key);
    if (held) return held;
    const stored = this.caches.file.get(key) as Chapter | undefined;
    if (!stored || !(await isOurs(stored))) return undefined;
    this.caches.chapters.set(key, stored);
    return stored;
  }

  keepChapter(number: number, chapter: Chapter, { whole }: { readonly whole: boolean }): void {
    const key = `${this.stream}/chapter/${number}`;
    this.caches.chapters.set(key, chapter);
    if (whole) this.caches.file.set(key, chapter);
  }
}

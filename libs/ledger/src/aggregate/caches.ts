import type { Cache } from '@ledger/store';
import { LRUCache } from 'lru-cache';
import type { StateAt } from '../history/timeline.js';

const MEGABYTE = 1024 * 1024;

/** The server's caches, shared by its campaigns: bounded in memory, and backed by a file. Losing any changes no answer. */
export class Caches {
  /** Each is counted at about the length of the JSON that it does not share with another. */
  readonly checkpoints = new LRUCache<string, StateAt>({ max: 512, maxSize: 24 * MEGABYTE });

  constructor(readonly file: Cache) {}
}

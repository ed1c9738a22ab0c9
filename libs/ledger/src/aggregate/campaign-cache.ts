import type { Rulebook } from '@ledger/rulebook';
import type { SavedHistoryIndex } from '../history/history-index.js';
import type { Caches } from './caches.js';
import { CheckpointCache } from './checkpoint-cache.js';
import type { Head } from './head.js';
import { patchedState, patchText, splitPatchText } from './stored-patches.js';
import { type Summary, summarize } from './summary.js';

/** All that an aggregate needs in order to go on from a head without reading what came before it. */
export interface Snapshot {
  readonly head: Head;
  readonly history: SavedHistoryIndex;
}

/** Raise it whenever the same entries would give another snapshot or other checkpoints. The cache file is then emptied. */
export const SNAPSHOT_VERSION = 4;

/** One campaign's share of the caches. Whoever takes something from it checks its hash against the chain. */
export class CampaignCache {
  readonly checkpoints: CheckpointCache;

  constructor(
    private readonly caches: Caches,
    private readonly stream: string,
    private readonly rulebook: Rulebook,
  ) {
    this.checkpoints = new CheckpointCache(caches, stream, rulebook.patches);
  }

  async snapshot(): Promise<Snapshot | undefined> {
    const json = this.get('head');
    if (json === undefined) return undefined;
    const { header, steps } = splitPatchText(json);
    const { head, history } = header as Snapshot;
    const state = await patchedState(this.rulebook.patches, {}, steps);
    return { head: { ...head, state }, history };
  }

  saveSnapshot({ head, history }: Snapshot): void {
    const header: Snapshot = { head: { ...head, state: {} }, history };
    this.set('head', patchText(header, this.rulebook.patches.between({}, head.state)));
    this.set('summary', JSON.stringify(summarize(head, this.rulebook)));
  }

  summary(): Summary | undefined {
    const json = this.get('summary');
    return json === undefined ? undefined : (JSON.parse(json) as Summary);
  }

  private get(name: string): string | undefined {
    return this.caches.file.get(this.keyOf(name));
  }

  private set(name: string, json: string): void {
    this.caches.file.set(this.keyOf(name), json);
  }

  private keyOf(name: string): string {
    return `${this.stream}/${name}`;
  }
}

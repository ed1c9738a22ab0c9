import type { State, StatePatches } from '@ledger/rulebook';
import { Lock } from '../concurrency/lock.js';
import type { Checkpoints, StateAt } from '../history/timeline.js';
import type { Caches } from './caches.js';
import { patchedState, patchText, splitPatchText } from './stored-patches.js';

/** The length of the JSON of the last whole state, and of the patches since. */
interface Sizes {
  readonly whole: number;
  readonly patches: number;
}

interface Identity {
  readonly version: string;
  readonly hash: string;
}

/** A block's row in the cache file. The file keeps one for each block: the last version of it that was persisted. */
interface Row extends Identity {
  readonly seq: number;
  /** The checkpoint of the block before, if the patch is on that. Without it the patch is the whole state. */
  readonly base?: (Identity & Sizes) | undefined;
}

/** A smaller state is always written whole, which is quicker to read back than a run of patches. */
const PATCH_ABOVE = 64 * 1024;
/** What reading one more row costs, in the same measure as a patch's length. */
const ROW_COST = 4096;
/** A checkpoint that was folded shares most of its memory with the one before it. */
const UNSHARED = 1 / 16;

/** While checkpoints are sparse, one in this many is written, which is enough for a deep undo to start from. */
const SPARSE = 64;

/**
 * One campaign's checkpoints. A large state is stored as a patch on the block before, and whole again once the patches
 * add up to its own size. So writing follows what changed, and reading costs at most twice the state.
 */
export class CheckpointCache implements Checkpoints {
  isSparse = false;
  /** What this process knows the file to hold for a block; `null` if it is a patch on a row that has gone. */
  private readonly inFile = new Map<number, (Identity & Sizes) | null>();
  private wholeSize: number | undefined;
  /** Loads take turns, so that many readers of the past hold one large state in the making, and not one each. */
  private readonly loading = new Lock();

  constructor(
    private readonly caches: Caches,
    private readonly stream: string,
    private readonly patches: StatePatches,
  ) {}

  get(block: number, version: string): StateAt | undefined | Promise<StateAt | undefined> {
    return (
      this.inMemory(block, version) ??
      (this.mayBeInFile(block, version)
        ? this.loading.run(async () => this.inMemory(block, version) ?? this.load(block, version))
        : undefined)
    );
  }

  set(block: number, version: string, checkpoint: StateAt): void {
    this.remember(block, version, checkpoint, (this.wholeSize ?? 0) * UNSHARED);
  }

  persist(block: number, version: string, versionBefore: string): void {
    if (this.isSparse && block % SPARSE !== 0) return;
    const checkpoint = this.inMemory(block, version);
    if (!checkpoint || this.findRow(block, version, checkpoint)) return;
    const before = this.inMemory(block - 1, versionBefore);
    const known = before && this.findRow(block - 1, versionBefore, before);
    const base = known && known.whole > PATCH_ABOVE && known.patches < known.whole ? known : undefined;
    const written = (from: State, on?: Row['base']) => {
      const patch = this.patches.between(from, checkpoint.state);
      const row: Row = { version, seq: checkpoint.seq, hash: checkpoint.hash, base: on };
      return { row, json: patchText(row, patch) };
    };
    const patched = base && before && written(before.state, base);
    // Two states that were read back apart share nothing, so the patch between them saves no room.
    const { row, json } = patched && patched.json.length < base.whole / 2 ? patched : written({});
    this.caches.file.set(this.rowKey(block), json);
    this.noteRow(block, row, json.length);
  }

  private mayBeInFile(block: number, version: string): boolean {
    const known = this.inFile.get(block);
    return known === undefined || known?.version === version;
  }

  /** Reads back to a whole state or to a checkpoint in memory, and applies the patches from there. */
  private async load(block: number, version: string): Promise<StateAt | undefined> {
    const newest = this.readRow(block);
    if (newest?.version !== version) return undefined;
    const rows = [newest];
    let start: StateAt | undefined;
    for (let { base } = newest; base; base = rows.at(-1)?.base) {
      const previous = block - rows.length;
      start = this.inMemory(previous, base.version);
      if (start?.hash === base.hash) break;
      start = undefined;
      const row = this.readRow(previous);
      if (row?.version !== base.version || row.hash !== base.hash) {
        for (let broken = previous + 1; broken <= block; broken++) this.inFile.set(broken, null);
        return undefined;
      }
      rows.push(row);
    }
    const inOrder = rows.reverse().flatMap(({ steps }) => steps);
    const state = await patchedState(this.patches, start?.state ?? {}, inOrder);
    const checkpoint = { seq: newest.seq, hash: newest.hash, state };
    this.remember(block, version, checkpoint, this.wholeSize ?? 0);
    return checkpoint;
  }

  private readRow(block: number): (Row & { readonly steps: readonly string[] }) | undefined {
    const json = this.caches.file.get(this.rowKey(block));
    this.inFile.delete(block);
    if (json === undefined) return undefined;
    const { header, steps } = splitPatchText(json);
    const row = { ...(header as Row), steps };
    this.noteRow(block, row, json.length);
    return row;
  }

  private noteRow(block: number, { version, hash, base }: Row, size: number): void {
    this.wholeSize = base?.whole ?? size;
    const patches = base ? base.patches + size + ROW_COST : 0;
    this.inFile.set(block, { version, hash, whole: this.wholeSize, patches });
  }

  private findRow(block: number, version: string, { hash }: StateAt): (Identity & Sizes) | undefined {
    const known = this.inFile.get(block);
    return known?.version === version && known.hash === hash ? known : undefined;
  }

  private inMemory(block: number, version: string): StateAt | undefined {
    return this.caches.checkpoints.get(`${this.rowKey(block)}/${version}`);
  }

  private remember(block: number, version: string, checkpoint: StateAt, size: number): void {
    this.caches.checkpoints.set(`${this.rowKey(block)}/${version}`, checkpoint, {
      size: Math.ceil(size) + 1,
    });
  }

  private rowKey(block: number): string {
    return `${this.stream}/block/${block}`;
  }
}

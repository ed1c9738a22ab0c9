import { Refusal, type Rulebook, type World } from '@ledger/rulebook';
import { type EventStore, StoreUnavailable } from '@ledger/store';
import type { Entry } from '../format/entry.js';
import { Damage } from '../format/records.js';
import { EntryLog } from '../history/entry-log.js';
import { EventIndex } from '../history/event-index.js';
import { Marks } from '../history/marks.js';
import { entryAt } from '../history/pages.js';
import { isReversal, Timeline } from '../history/timeline.js';
import { pacer } from '../pace.js';
import { Turns } from '../turns.js';
import { IdempotencyKeys } from '../writing/idempotency.js';
import { EMPTY, type Head, headAfter } from './head.js';
import { type Caches, Shelf, type Snapshot } from './shelf.js';

export interface Surroundings {
  readonly rulebook: Rulebook;
  readonly store: EventStore;
  readonly caches: Caches;
  readonly now: () => Date;
  /** The source of seeds and salts: so many bytes, as hex. */
  readonly randomHex: (bytes: number) => string;
}

/** An entry that this server appended, with the world that deciding it gave. */
export interface Appended {
  readonly entry: Entry;
  readonly world: World;
}

/** A snapshot is saved this often, and less often as it grows, so that saving costs each event the same. */
const SNAPSHOT_EVERY = { events: 1024, perMark: 1 / 8 };

/** One campaign's stream, folded up to its head. Only durable entries ever reach it. */
export class Projection {
  head: Head;
  /** Set while a stored event cannot be read. The head stays just before it. */
  damage: Damage | undefined;
  readonly timeline: Timeline;
  readonly index: EventIndex;

  private readonly turns = new Turns();
  private readonly watchers = new Set<() => void>();
  private idempotencyKeys: IdempotencyKeys | undefined;
  private waitingRefresh: Promise<void> | undefined;
  private stopFollowing: (() => void) | undefined;
  private savedAt: number;

  private constructor(
    private readonly surroundings: Surroundings,
    readonly log: EntryLog,
    private readonly shelf: Shelf,
    snapshot: Snapshot | undefined,
    /** Only a campaign that is being founded may have no events. */
    private readonly founding: boolean,
  ) {
    this.head = snapshot?.head ?? EMPTY;
    this.savedAt = this.head.seq;
    this.timeline = new Timeline(surroundings.rulebook, log, new Marks(snapshot?.marks), shelf);
    this.index = new EventIndex(surroundings.rulebook, log, shelf);
  }

  static async open(surroundings: Surroundings, stream: string, founding = false): Promise<Projection> {
    const log = new EntryLog(surroundings.store, stream);
    const shelf = new Shelf(surroundings.caches, stream);
    const snapshot = shelf.snapshot();
    const entry = snapshot && (await entryAt(log, snapshot.head.seq).catch(ignoreDamage));
    const projection = new Projection(
      surroundings,
      log,
      shelf,
      entry?.hash === snapshot?.head.hash ? snapshot : undefined,
      founding,
    );
    await projection.refresh();
    return projection;
  }

  get watched(): boolean {
    return this.watchers.size > 0;
  }

  checkUndamaged(): void {
    if (this.damage) throw damaged(this.damage);
  }

  /** Takes in every entry that any server had acknowledged by now. Callers who arrive together share one read. */
  refresh(): Promise<void> {
    return (this.waitingRefresh ??= this.turns.take(() => {
      this.waitingRefresh = undefined;
      return this.moveHead(() => this.catchUp());
    }));
  }

  /** Takes in entries that this server has just appended, unless a refresh has met them first. */
  accept(appended: readonly Appended[]): Promise<void> {
    return this.turns.take(() =>
      this.moveHead(async () => {
        for (const { entry, world } of appended)
          if (entry.seq > this.head.seq) await this.absorb(entry, world);
      }),
    );
  }

  /** Read from the log on first use, which spares campaigns that are only being looked at. */
  async idempotency(): Promise<IdempotencyKeys> {
    return (
      this.idempotencyKeys ??
      this.turns.take(
        async () => (this.idempotencyKeys ??= await IdempotencyKeys.read(this.log, this.head.seq)),
      )
    );
  }

  /** Calls `onMove` whenever the head has moved, through this server or another. Returns the function that stops it. */
  watch(onMove: () => void): () => void {
    this.watchers.add(onMove);
    // If the store is away, it gives another hint once it is back.
    this.stopFollowing ??= this.surroundings.store.follow(
      this.log.stream,
      () => void this.refresh().catch(() => 0),
    );
    return () => {
      this.watchers.delete(onMove);
      if (this.watched) return;
      this.stopFollowing?.();
      this.stopFollowing = undefined;
    };
  }

  saveSnapshot(): void {
    const { marks } = this.timeline;
    if (this.savedAt === this.head.seq || marks.upTo !== this.head.seq) return;
    this.shelf.keepSnapshot({ head: this.head, marks: marks.save() });
    this.savedAt = this.head.seq;
  }

  private async moveHead(move: () => Promise<void>): Promise<void> {
    const from = this.head;
    try {
      await move();
    } finally {
      const due = SNAPSHOT_EVERY.events + this.timeline.marks.size * SNAPSHOT_EVERY.perMark;
      if (this.head.seq - this.savedAt >= due) this.saveSnapshot();
      if (this.head !== from) for (const onMove of this.watchers) onMove();
    }
  }

  private async catchUp(): Promise<void> {
    const pace = pacer();
    try {
      for await (const entries of this.log.storedAfter(this.head.seq)) {
        for (const entry of entries) {
          const reversing = this.absorb(entry);
          if (reversing) await reversing;
        }
        await pace();
      }
      if (this.head.seq === 0 && !this.founding) throw new Damage(1, 'is missing');
      this.damage = undefined;
    } catch (error) {
      if (error instanceof StoreUnavailable) throw error;
      this.damage =
        error instanceof Damage ? error : new Damage(this.head.seq + 1, 'cannot be folded', { cause: error });
    }
  }

  /** Gives a promise only for a reversal, which may have to read older entries. */
  private absorb(entry: Entry, world?: World): Promise<void> | undefined {
    if (entry.previous !== this.head.hash) throw new Damage(entry.seq, 'does not follow the entry before it');
    this.log.recent.add(entry);
    if (isReversal(entry))
      return this.timeline.reverse(this.head, entry).then((moment) => this.arrive(entry, moment));
    this.arrive(entry, this.timeline.advance(this.head, entry, world));
    return undefined;
  }

  private arrive(entry: Entry, moment: { readonly world: World }): void {
    this.head = headAfter(this.head, entry, moment);
    this.idempotencyKeys?.note(entry);
  }
}

function ignoreDamage(error: unknown): undefined {
  if (!(error instanceof Damage)) throw error;
}

export function damaged({ message, seq }: Damage): Refusal {
  return new Refusal(
    'unavailable',
    'campaign-damaged',
    `${message} The campaign's /verification says more; whoever runs the server can restore it from a backup.`,
    { entry: seq },
  );
}

import {
  type MissingRules,
  type RecordedEvent,
  type Rulebook,
  rulesMissing,
  type State,
} from '@ledger/rulebook';
import { type EventStore, StoreUnavailable, StreamDeleted } from '@ledger/store';
import { isIntact } from '../format/chain.js';
import type { Entry } from '../format/entry.js';
import { damaged, DamagedEvent, ServerOutdated } from '../format/errors.js';
import { EntryLog } from '../log/entry-log.js';
import type { RedactionQueue } from '../log/redaction-queue.js';
import { EntryTimes } from '../history/entry-times.js';
import { HistoryIndex } from '../history/history-index.js';
import { entryAt } from '../log/spans.js';
import { isReversal } from '../history/reversals.js';
import { Timeline } from '../history/timeline.js';
import { Lock } from '../concurrency/lock.js';
import type { ProjectionDaemon } from '../projections/daemon.js';
import type { DatabasePool } from '../projections/database-pool.js';
import { ProjectionRunner } from '../projections/runner.js';
import type { Caches } from './caches.js';
import { IdempotencyKeys } from './idempotency.js';
import { EMPTY_HEAD, type Head, headAfter } from './head.js';
import { CampaignCache, type Snapshot } from './campaign-cache.js';

export interface Dependencies {
  readonly rulebook: Rulebook;
  readonly store: EventStore;
  readonly caches: Caches;
  readonly databases: DatabasePool;
  readonly daemon: ProjectionDaemon;
  readonly redactionQueue: RedactionQueue;
  /** When it changes, every projection is rebuilt, as if its own version had changed. */
  readonly codeVersion: string;
  /** Aborts when the server stops, to end the work in the background. */
  readonly closing: AbortSignal;
  readonly now: () => Date;
  /** The source of seeds and salts: so many bytes, as hex. */
  readonly randomHex: (bytes: number) => string;
}

/** An entry that this server appended, with the state that deciding it gave. */
export interface Appended {
  readonly entry: Entry;
  readonly state: State;
}

/** What need not stop a request that only passes entries on, such as an export or a verification. */
export interface Tolerance {
  readonly evenIfDamaged?: boolean | undefined;
  readonly evenIfRulesMissing?: boolean | undefined;
}

/** A snapshot is saved this often, and less often as it grows, so that saving costs each event the same. */
const SNAPSHOT_EVERY = { events: 1024, perIndexItem: 1 / 8 };

/** After so many events, catching up leaves most checkpoints for later, since a reader may be waiting for the head. */
const LONG_CATCH_UP = 4096;

/** One campaign's stream, folded up to its head. Only durable entries ever reach it. */
export class Aggregate {
  head: Head;
  /** Set while a stored event cannot be read. The head stays just before it. */
  damage: DamagedEvent | undefined;
  /** Set while the next entry is a later release's. The head stays just before it. */
  outdated: ServerOutdated | undefined;
  /** The outside games that it has played and this server lacks. The head passes over their events, so keys and rights hold. */
  missingRules: readonly MissingRules[] = [];
  /** Once set, nothing more is read, written or saved. */
  isDeleted = false;
  /** Whether its projections are kept up in the background. They are not for a campaign that is only being listed. */
  isFollowed = false;
  readonly timeline: Timeline;
  readonly projections: ProjectionRunner;

  private readonly lock = new Lock();
  private readonly subscribers = new Set<() => void>();
  private idempotencyKeys: IdempotencyKeys | undefined;
  private waitingRefresh: Promise<void> | undefined;
  private stopFollowing: (() => void) | undefined;
  private savedAt: number;

  private constructor(
    private readonly dependencies: Dependencies,
    readonly log: EntryLog,
    private readonly cache: CampaignCache,
    snapshot: Snapshot | undefined,
    /** Only a campaign that is being created may have no events. */
    private readonly creating: boolean,
  ) {
    this.head = snapshot?.head ?? EMPTY_HEAD;
    this.savedAt = this.head.seq;
    this.missingRules = dependencies.rulebook.outside.missingFrom(this.head.state);
    this.timeline = new Timeline(
      dependencies.rulebook,
      log,
      new HistoryIndex(dependencies.rulebook, snapshot?.history),
      cache.checkpoints,
    );
    log.withoutRedacted = this.timeline.history.redactions.applyTo;
    this.projections = new ProjectionRunner(dependencies.databases, this, dependencies.codeVersion);
  }

  static async open(dependencies: Dependencies, stream: string, creating = false): Promise<Aggregate> {
    const log = new EntryLog(dependencies.store, stream);
    const cache = new CampaignCache(dependencies.caches, stream, dependencies.rulebook);
    const snapshot = await cache.snapshot();
    const entry = snapshot && (await entryAt(log, snapshot.head.seq).catch(ignoreUnreadable));
    const aggregate = new Aggregate(
      dependencies,
      log,
      cache,
      entry?.hash === snapshot?.head.hash ? snapshot : undefined,
      creating,
    );
    await aggregate.refresh();
    return aggregate;
  }

  get stream(): string {
    return this.log.stream;
  }

  get hasSubscribers(): boolean {
    return this.subscribers.size > 0;
  }

  /** An outdated server answers nothing about a campaign: what it cannot read may have revoked a key or closed a sheet. */
  checkReadable({ evenIfDamaged, evenIfRulesMissing }: Tolerance = {}): void {
    if (this.isDeleted) throw new StreamDeleted(this.log.stream);
    if (this.outdated) throw this.outdated;
    if (this.damage && !evenIfDamaged) throw damaged(this.damage);
    if (this.missingRules.length > 0 && !evenIfRulesMissing) throw rulesMissing(this.missingRules);
  }

  /** Takes in every entry that any server had acknowledged by now. Callers who arrive together share one read. */
  refresh(): Promise<void> {
    return (this.waitingRefresh ??= this.lock.run(() => {
      this.waitingRefresh = undefined;
      return this.updateHead(() => this.catchUp());
    }));
  }

  /** Takes in entries that this server has just appended, unless a refresh has met them first. */
  accept(appended: readonly Appended[]): Promise<void> {
    return this.lock.run(() =>
      this.updateHead(async () => {
        for (const { entry, state } of appended)
          if (entry.seq > this.head.seq) await this.apply(entry, state);
      }),
    );
  }

  /** Read from the log on first use, which spares campaigns that are only being looked at. */
  async idempotency(): Promise<IdempotencyKeys> {
    return (
      this.idempotencyKeys ??
      this.lock.run(
        async () => (this.idempotencyKeys ??= await IdempotencyKeys.read(this.log, this.head.seq)),
      )
    );
  }

  times(): Promise<EntryTimes> {
    return EntryTimes.read(this.log, this.head, this.timeline.history.setBacks, this.dependencies.now());
  }

  /** Calls `onMove` whenever the head has moved, through any server, or can move no more. Returns the function that stops it. */
  subscribe(onMove: () => void): () => void {
    this.subscribers.add(onMove);
    // If the store is away, it gives another hint once it is back.
    this.stopFollowing ??= this.dependencies.store.follow(
      this.log.stream,
      () => void this.refresh().catch(() => 0),
    );
    return () => {
      this.subscribers.delete(onMove);
      if (this.hasSubscribers) return;
      this.stopFollowing?.();
      this.stopFollowing = undefined;
    };
  }

  markDeleted(): void {
    this.isDeleted = true;
    for (const onMove of this.subscribers) onMove();
  }

  saveSnapshot(): void {
    if (this.isDeleted) return;
    const { history } = this.timeline;
    if (this.savedAt === this.head.seq || history.upTo !== this.head.seq) return;
    this.cache.saveSnapshot({ head: this.head, history: history.save() });
    this.savedAt = this.head.seq;
  }

  private async updateHead(move: () => Promise<void>): Promise<void> {
    const from = this.head;
    try {
      await move();
    } finally {
      if (this.head !== from)
        this.missingRules = this.dependencies.rulebook.outside.missingFrom(this.head.state);
      const due = SNAPSHOT_EVERY.events + this.timeline.history.size * SNAPSHOT_EVERY.perIndexItem;
      if (this.head.seq - this.savedAt >= due) this.saveSnapshot();
      if (this.isFollowed) this.dependencies.daemon.notify(this.projections);
      if (this.head !== from || this.outdated) for (const onMove of this.subscribers) onMove();
    }
  }

  private async catchUp(): Promise<void> {
    const { checkpoints } = this.cache;
    const from = this.head.seq;
    try {
      for await (const entries of this.log.storedAfter(from)) {
        checkpoints.isSparse = !this.creating && this.head.seq - from > LONG_CATCH_UP;
        for (const entry of entries) {
          checkKnown(entry, this.head.state, this.dependencies.rulebook);
          const reversing = this.apply(entry);
          if (reversing) await reversing;
        }
      }
      if (this.head.seq === 0 && !this.creating) throw new DamagedEvent(1, 'is missing');
      this.damage = this.outdated = undefined;
    } catch (error) {
      if (error instanceof StreamDeleted) this.markDeleted();
      if (error instanceof StoreUnavailable || error instanceof StreamDeleted) throw error;
      this.damage = this.outdated = undefined;
      if (error instanceof ServerOutdated) this.outdated = error;
      else
        this.damage =
          error instanceof DamagedEvent
            ? error
            : new DamagedEvent(this.head.seq + 1, 'cannot be folded', { cause: error });
    } finally {
      // If this is cut short, a read of the past folds from an earlier checkpoint, and saves those that it passes.
      const span = { after: from, upTo: this.head.seq };
      if (checkpoints.isSparse)
        this.timeline.checkpoint(span, this.dependencies.closing).catch(() => undefined);
      checkpoints.isSparse = false;
    }
  }

  /** Gives a promise only for a reversal, which may have to read older entries. */
  private apply(entry: Entry, state?: State): Promise<void> | undefined {
    if (entry.previous !== this.head.hash)
      throw new DamagedEvent(entry.seq, 'does not follow the entry before it');
    this.log.recent.add(entry);
    if (isReversal(entry))
      return this.timeline.reverse(this.head, entry).then((folded) => this.advanceHead(entry, folded));
    this.advanceHead(entry, this.timeline.advance(this.head, entry, state));
    return undefined;
  }

  private advanceHead(entry: Entry, folded: { readonly state: State }): void {
    this.timeline.history.noteTime(entry, this.head.at);
    this.head = headAfter(this.head, entry, folded);
    this.idempotencyKeys?.note(entry);
    if (this.timeline.history.redactions.latest === entry.seq)
      this.log.recent.replace(this.log.withoutRedacted);
  }
}

/** The entry of a later release, or of a game that is missing, still matches its hash, which tells it from one whose version or type has been damaged. */
function checkKnown(entry: Entry, state: State, rulebook: Rulebook): void {
  const { version, events } = rulebook;
  const unknown = entry.events.find(({ type }) => !events.has(type));
  if (entry.rules <= version && !unknown) return;
  if (!isIntact(entry)) throw new DamagedEvent(unknown?.seq ?? entry.seq, 'cannot be folded');
  const needsRelease = (event: RecordedEvent) =>
    !events.has(event.type) && !rulebook.isOfMissingGame(state, event);
  if (entry.rules <= version && !entry.events.some(needsRelease)) return;
  // The type of a sealed event is a secret, so the message does not name it.
  throw new ServerOutdated(`entry ${entry.seq}, under rules version ${entry.rules}`);
}

function ignoreUnreadable(error: unknown): undefined {
  if (!(error instanceof DamagedEvent || error instanceof ServerOutdated)) throw error;
}

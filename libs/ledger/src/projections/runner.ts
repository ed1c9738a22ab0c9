import { type Database, retryWhileLocked } from '@ledger/store';
import { paced } from '../concurrency/event-loop.js';
import { type Entry, GENESIS } from '../format/entry.js';
import type { Timeline } from '../history/timeline.js';
import { readEntries, entryAt } from '../log/spans.js';
import { type Cursor, loadCursor, resetTables, saveCursor } from './cursors.js';
import { databaseName, type DatabasePool } from './database-pool.js';
import type { Projection } from './projection.js';

/** A batch ends at so many events, or so many characters of JSON. */
const BATCH = { events: 1024, size: 1024 * 1024 };

/** What the runner needs of the campaign that it follows. */
interface Source {
  readonly stream: string;
  readonly timeline: Timeline;
  readonly head: Cursor;
  refresh(): Promise<void>;
  checkReadable(): void;
}

/**
 * Keeps one campaign's projections up with its log. Each has a cursor, which is committed together with its rows. So
 * after a kill it goes on where it stopped, and servers that share a file never handle an entry twice.
 */
export class ProjectionRunner {
  /** The last cursor that was found to be on this chain, which spares reading its entry again. */
  private onChain = GENESIS;

  constructor(
    private readonly pool: DatabasePool,
    readonly campaign: Source,
    private readonly codeVersion: string,
  ) {}

  /**
   * Waits for a projection to reach a position, and then runs a query on one state of its tables, at `cursor`. The
   * campaign's other queries wait meanwhile, so long work must be split into several.
   */
  async query<T>(
    projection: Projection,
    position: number,
    run: (db: Database, cursor: number) => T | Promise<T>,
    signal?: AbortSignal,
  ): Promise<T> {
    for (;;) {
      const answered = await this.pool.use(this.database, async (db) => {
        signal?.throwIfAborted();
        this.campaign.checkReadable();
        db.exec('BEGIN');
        const cursor = await this.cursor(db, projection);
        return cursor && cursor.seq >= position && { result: await run(db, cursor.seq) };
      });
      if (answered) return answered.result;
      await this.advance([projection], position);
    }
  }

  /** Moves on the projections that are furthest behind by one batch, towards a position. Gives how far all have come. */
  advance(projections: readonly Projection[], position: number): Promise<number> {
    return this.pool.use(this.database, (db) => this.handleBatch(db, projections, position));
  }

  private get database(): string {
    return databaseName(this.campaign.stream, this.campaign.timeline.history.redactions.latest);
  }

  private async handleBatch(db: Database, projections: readonly Projection[], position: number) {
    this.campaign.checkReadable();
    await retryWhileLocked(() => db.exec('BEGIN IMMEDIATE'));
    const cursors: number[] = [];
    for (const projection of projections) {
      const cursor = await this.cursor(db, projection);
      if (!cursor) resetTables(db, projection, this.codeVersion);
      cursors.push(cursor?.seq ?? 0);
    }
    const after = Math.min(position, ...cursors);
    // The batch stops at the next cursor, so that from there on the projections share their reads of the log.
    const entries = await this.readBatch(after, Math.min(position, ...cursors.filter((seq) => seq > after)));
    const last = entries.at(-1);
    if (last) {
      const batch = { after, upTo: last.seq, timeline: this.campaign.timeline };
      for (const projection of projections.filter((_, index) => cursors[index] === after)) {
        await projection.handle({ ...batch, entries: paced(entries) }, db);
        saveCursor(db, projection, last);
      }
      this.onChain = last.hash;
    }
    db.exec('COMMIT');
    return last?.seq ?? position;
  }

  /** Gives nothing for a cursor that is off the chain, as when the store has been restored from a backup. */
  private async cursor(db: Database, projection: Projection): Promise<Cursor | undefined> {
    const { campaign } = this;
    const cursor = loadCursor(db, projection, this.codeVersion);
    if (!cursor || [GENESIS, this.onChain, campaign.head.hash].includes(cursor.hash)) return cursor;
    // Another server may have written the file, and be ahead of this one.
    if (cursor.seq > campaign.head.seq) await campaign.refresh();
    const entry = cursor.seq <= campaign.head.seq && (await entryAt(campaign.timeline.source, cursor.seq));
    if (!entry || entry.hash !== cursor.hash) return undefined;
    this.onChain = cursor.hash;
    return cursor;
  }

  private async readBatch(after: number, upTo: number): Promise<Entry[]> {
    const { source, rulebook } = this.campaign.timeline;
    const entries: Entry[] = [];
    let size = 0;
    for await (const entry of readEntries(source, { after, upTo })) {
      entries.push({ ...entry, events: entry.events.map(rulebook.upcast) });
      size += entry.size ?? 0;
      if (entry.seq - after >= BATCH.events || size >= BATCH.size) break;
    }
    return entries;
  }
}

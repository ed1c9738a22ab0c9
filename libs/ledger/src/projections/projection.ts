import { type Audience, EVERYONE } from '@ledger/rulebook';
import type { Database } from '@ledger/store';
import type { Entry } from '../format/entry.js';
import type { Timeline } from '../history/timeline.js';
import type { Span } from '../log/spans.js';

/** The next entries of a campaign, undone ones too. */
export interface EntryBatch extends Span {
  /** Their events are upcast. */
  readonly entries: AsyncIterable<Entry>;
  readonly timeline: Timeline;
}

/**
 * A read model: tables that are made from a campaign's entries, and that can be made again at any time. A row records
 * its entry and whom its event was addressed to. Who may see it today is worked out for each request, by `select`.
 */
export interface Projection {
  /** One word. The name of each of its tables starts with it. */
  readonly name: string;
  /** Raise it whenever the same entries would give other rows. The tables are then rebuilt. */
  readonly version: number;
  /** Each table's definition: what follows its name in `CREATE TABLE` or `CREATE VIRTUAL TABLE`. */
  readonly tables: Readonly<Record<string, string>>;
  /** Writes a batch's rows. They are committed together with the projection's cursor. */
  handle(batch: EntryBatch, db: Database): Promise<void>;
}

/** An audience as a column holds it: as JSON, or as null for everyone. */
export const encodeAudience = (audience: Audience): string | null =>
  audience === EVERYONE ? null : JSON.stringify(audience);

export const decodeAudience = (column: string | null): Audience =>
  column === null ? EVERYONE : (JSON.parse(column) as Audience);

// The only file that knows the SQLite driver. @photostructure/sqlite has the API of `node:sqlite`, which Node 20 lacks
// and Node 22 warns of, and its binaries come in its package. It is pinned because its next version needs Node 22.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from '@photostructure/sqlite';
import { describeError } from '../reasons.js';

/** What a parameter or a column can hold. A BLOB is read as a Uint8Array, not as a Buffer. */
export type SqlValue = string | number | bigint | Uint8Array | null;

export interface Statement<Parameters extends SqlValue[], Row> {
  run(...parameters: Parameters): { changes: number; lastInsertRowid: number | bigint };
  get(...parameters: Parameters): Row | undefined;
  all(...parameters: Parameters): Row[];
  iterate(...parameters: Parameters): Iterable<Row>;
}

interface DatabaseOptions {
  /** How long to wait for another connection's lock. The wait stops the event loop, so the default is not to. */
  readonly lockWaitMs?: number;
  readonly readOnly?: boolean;
}

/** One connection to a SQLite file, or to `:memory:`. */
export class Database {
  private readonly connection: DatabaseSyncInstance;
  /** The driver's statements, by their SQL. Nothing else holds on to one, so that `close` can free them all. */
  private readonly statements = new Map<string, StatementSyncInstance>();

  constructor(
    private readonly path: string,
    { lockWaitMs = 0, readOnly = false }: DatabaseOptions = {},
  ) {
    this.connection = new DatabaseSync(path, { timeout: lockWaitMs, readOnly });
  }

  get inTransaction(): boolean {
    return this.connection.isTransaction;
  }

  exec(sql: string): this {
    this.connection.exec(sql);
    return this;
  }

  /** Rows are objects by column name, or with `arrays` are arrays, which are quicker to make. */
  prepare<Parameters extends SqlValue[] = SqlValue[], Row = unknown>(
    sql: string,
    { arrays = false } = {},
  ): Statement<Parameters, Row> {
    const key = `${String(arrays)} ${sql}`;
    const compiled = (): StatementSyncInstance => this.statements.get(key) ?? this.compile(key, sql, arrays);
    compiled();
    return {
      run: (...parameters) => compiled().run(...parameters),
      get: (...parameters) => compiled().get(...parameters) as Row | undefined,
      all: (...parameters) => compiled().all(...parameters) as Row[],
      iterate: (...parameters) => compiled().iterate(...parameters) as Iterable<Row>,
    };
  }

  /** The first column of the first row, as of `PRAGMA user_version`. */
  value(sql: string): SqlValue | undefined {
    return this.prepare<[], SqlValue[]>(sql, { arrays: true }).get()?.[0];
  }

  /** The size of the file, less its free pages. */
  usedBytes(): number {
    const pragma = (name: string): number => Number(this.value(`PRAGMA ${name}`));
    return (pragma('page_count') - pragma('freelist_count')) * pragma('page_size');
  }

  /** Commits what `work` did, or rolls it back if it throws. `IMMEDIATE` takes the write lock at once. */
  transaction<T>(work: () => T, mode: 'DEFERRED' | 'IMMEDIATE' = 'DEFERRED'): T {
    this.exec(`BEGIN ${mode}`);
    try {
      const result = work();
      this.exec('COMMIT');
      return result;
    } finally {
      if (this.inTransaction) this.exec('ROLLBACK');
    }
  }

  /**
   * The files are released by the next turn of the event loop. SQLite keeps them open until every statement is freed,
   * and the driver frees one only when it is garbage collected.
   */
  close(): void {
    if (!this.connection.isOpen) return;
    if (this.inTransaction) this.exec('ROLLBACK');
    const holdsFiles = this.statements.size > 0 && this.path !== ':memory:';
    if (holdsFiles) this.checkpoint();
    this.connection.close();
    this.statements.clear();
    if (holdsFiles) collectGarbage();
  }

  /** Moves the newest commits from the `-wal` file to the main one, for a caller that copies it in this same turn. */
  private checkpoint(): void {
    try {
      this.exec('PRAGMA wal_checkpoint(PASSIVE)');
    } catch {
      // The commits stay in the `-wal` file, where the next connection finds them.
    }
  }

  private compile(key: string, sql: string, arrays: boolean): StatementSyncInstance {
    const statement = this.connection.prepare(sql);
    statement.setReturnArrays(arrays);
    this.statements.set(key, statement);
    return statement;
  }
}

function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
}

export const isSqliteError = (error: unknown): boolean =>
  typeof error === 'object' && error !== null && 'code' in error && error.code === 'ERR_SQLITE_ERROR';

/** Whether another connection holds a lock that was needed. Every kind of SQLITE_BUSY has this message. */
export function isLocked(error: unknown): boolean {
  return describeError(error).endsWith('database is locked');
}

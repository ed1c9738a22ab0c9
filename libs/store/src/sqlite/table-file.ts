import { randomUUID } from 'node:crypto';
import { addAbortListener, once } from 'node:events';
import { type FileHandle, open } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { describeError } from '../reasons.js';
import { withTemporaryPaths } from '../temporary-paths.js';
import type { SqlValue } from './database.js';

export interface TableDefinition {
  readonly name: string;
  readonly columns: readonly { readonly name: string; readonly type: 'INTEGER' | 'NUMERIC' | 'TEXT' }[];
  /** The columns of each index. */
  readonly indexes?: readonly (readonly string[])[];
}

/** Statements in order, each with the parameters of each time that it is run. */
export interface Batch {
  readonly statements: ReadonlyMap<string, readonly (readonly SqlValue[])[]>;
  readonly isLast: boolean;
}

/** About how many characters go to the worker at a time. Copying them holds up the server's thread. */
const BATCH_LENGTH = 64 * 1024;

const quoted = (name: string) => `"${name.replaceAll('"', '""')}"`;

/** Fills a new SQLite file. Rows gather until {@link isFull}, and one batch is written while the next gathers. */
export class TableFile {
  private readonly statements = new Map<string, (readonly SqlValue[])[]>();
  private readonly indexes: string[] = [];
  private length = 0;
  private writing: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly worker: Worker,
    private readonly failure: AbortSignal,
  ) {}

  /**
   * Has `fill` make a file in the temporary folder. What it gives is open for reading and no longer has a name, so it
   * is gone once it is closed.
   */
  static make(signal: AbortSignal, fill: (file: TableFile) => Promise<void>): Promise<FileHandle> {
    const path = resolve(tmpdir(), `campaign-ledger-${randomUUID()}.sqlite`);
    return withTemporaryPaths([path], async () => {
      const handle = await open(path, 'wx+', 0o600);
      const failure = new AbortController();
      const worker = new Worker(new URL('./table-file-worker.js', import.meta.url), { workerData: path });
      worker.on('error', (error) => failure.abort(error));
      addAbortListener(signal, () => failure.abort(signal.reason));
      try {
        const file = new TableFile(worker, failure.signal);
        await fill(file);
        await file.finish();
        return handle;
      } catch (error) {
        await handle.close();
        throw error;
      } finally {
        await worker.terminate();
      }
    });
  }

  /** Whether an error of {@link make} is the disk's. */
  static couldNotWrite(error: unknown): boolean {
    const isFromTheSystem = error instanceof Error && 'syscall' in error;
    return isFromTheSystem || /disk is full|disk I\/O error/.test(describeError(error));
  }

  get isFull(): boolean {
    return this.length >= BATCH_LENGTH;
  }

  /** Gives the function that adds a row to the new table. */
  create({ name, columns, indexes = [] }: TableDefinition): (row: readonly SqlValue[]) => void {
    const table = quoted(name);
    this.add(
      `CREATE TABLE ${table} (${columns.map((one) => `${quoted(one.name)} ${one.type}`).join(', ')})`,
      [],
    );
    for (const index of indexes) {
      const indexName = quoted(`${name} by ${index.join(', ')}`);
      this.indexes.push(`CREATE INDEX ${indexName} ON ${table} (${index.map(quoted).join(', ')})`);
    }
    const insert = `INSERT INTO ${table} VALUES (${columns.map(() => '?').join()})`;
    return (row) => this.add(insert, row);
  }

  /** For a table that has no index. */
  drop(name: string): void {
    this.add(`DROP TABLE IF EXISTS ${quoted(name)}`, []);
  }

  /** Hands over the rows so far, once the worker has written those before. */
  async flush(isLast = false): Promise<void> {
    await this.written();
    this.worker.postMessage({ statements: this.statements, isLast } satisfies Batch);
    this.statements.clear();
    this.length = 0;
    this.writing = once(this.worker, 'message', { signal: this.failure }).catch(() => undefined);
  }

  private add(sql: string, row: readonly SqlValue[]): void {
    if (!this.statements.get(sql)?.push(row)) this.statements.set(sql, [row]);
    for (const value of row) this.length += typeof value === 'string' ? value.length + 8 : 8;
  }

  private async finish(): Promise<void> {
    for (const sql of this.indexes) this.add(sql, []);
    await this.flush(true);
    await this.written();
  }

  private async written(): Promise<void> {
    await this.writing;
    this.failure.throwIfAborted();
  }
}

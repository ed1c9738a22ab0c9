import { paced } from '@ledger/ledger';
import { Refusal } from '@ledger/rulebook';
import type { SqlValue, TableDefinition, TableFile } from '@ledger/store';
import type { z } from 'zod';
import type { ListShape, ReadItems } from '../lists/answer-list.js';
import { type Column, columnsOf, uniqueNames, valueAt } from '../lists/columns.js';

function toSql(value: unknown, { type }: Column): SqlValue {
  if (value === undefined || value === null) return null;
  if (typeof value === 'string') return value;
  return type === 'TEXT' ? JSON.stringify(value) : Number(value);
}

/** Writes items into the tables of a file, with the columns that their CSV has. */
export class Tables {
  private readonly nameOf = uniqueNames();

  constructor(private readonly file: TableFile) {}

  /** Gives the function that adds a row. Await {@link drained} between rows. */
  async create<Shape extends z.ZodType>(
    name: string,
    item: Shape,
    indexes: TableDefinition['indexes'] = [],
  ): Promise<(row: z.infer<Shape>) => void> {
    return this.inserter({ name: this.nameOf([name]), columns: await columnsOf(item), indexes });
  }

  /** A list that its game refuses to this viewer, or fails to make, gets no table. The others still do. */
  async writeList(shape: ListShape, open: () => Promise<ReadItems> | ReadItems): Promise<void> {
    const name = this.nameOf([shape.name]);
    try {
      const readItems = await open();
      const insert = this.inserter({ name, columns: await columnsOf(shape.item, readItems) });
      for await (const item of paced(readItems())) {
        insert(item);
        await this.drained();
      }
    } catch (error) {
      if (!(error instanceof Refusal) || error.kind === 'unavailable') throw error;
      this.file.drop(name);
    }
  }

  /** Waits for the file to catch up, if it has to. */
  drained(): Promise<void> | undefined {
    return this.file.isFull ? this.file.flush() : undefined;
  }

  private inserter(table: Omit<TableDefinition, 'columns'> & { readonly columns: readonly Column[] }) {
    const insert = this.file.create(table);
    return (item: unknown) =>
      insert(table.columns.map((column) => toSql(valueAt(item, column.path), column)));
  }
}

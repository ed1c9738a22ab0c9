import { paced } from '@ledger/ledger';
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
    return this.inserter(name, await columnsOf(item), indexes);
  }

  async writeList(shape: ListShape, readItems: ReadItems): Promise<void> {
    const insert = this.inserter(shape.name, await columnsOf(shape.item, readItems), []);
    for await (const item of paced(readItems())) {
      insert(item);
      await this.drained();
    }
  }

  /** Waits for the file to catch up, if it has to. */
  drained(): Promise<void> | undefined {
    return this.file.isFull ? this.file.flush() : undefined;
  }

  private inserter(name: string, columns: readonly Column[], indexes: TableDefinition['indexes'] = []) {
    const insert = this.file.create({ name: this.nameOf([name]), columns, indexes });
    return (item: unknown) => insert(columns.map((column) => toSql(valueAt(item, column.path), column)));
  }
}

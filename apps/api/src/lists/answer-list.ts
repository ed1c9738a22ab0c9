import type { Readable } from 'node:stream';
import type { List } from '@ledger/ledger';
import type { FastifyReply } from 'fastify';
import type { z } from 'zod';
import { offerFile } from '../auth/campaign-context.js';
import { type FormatQuery, MAX_LIMIT } from '../http/queries.js';
import { columnsOf, valueAt } from './columns.js';
import { asCsv } from './csv.js';

export interface ListShape {
  /** Its file or its table is named after this. */
  readonly name: string;
  readonly item: z.ZodType;
}

interface Paged<Cursor> {
  readonly after?: Cursor;
  readonly limit?: number;
}

type ReadPage<Query, Cursor> = (query: Query) => Promise<List<unknown, Cursor>> | List<unknown, Cursor>;

/** Reads a list's items from its first page on, as often as is needed. */
export type ReadItems = () => AsyncIterable<unknown>;

export async function* firstOf<T>(
  items: AsyncIterable<T> | Iterable<T>,
  limit = Infinity,
): AsyncGenerator<T> {
  let left = limit;
  for await (const item of items) {
    yield item;
    if (--left === 0) return;
  }
}

/** A whole list, or as much as `limit` says. The first page is read now, so that a refusal comes before any of a file. */
export async function wholeList<Cursor, Query extends Paged<Cursor>>(
  query: Query,
  readPage: ReadPage<Query, Cursor>,
): Promise<ReadItems> {
  const limit = query.limit ?? MAX_LIMIT;
  const first = await readPage({ ...query, limit });
  async function* items() {
    for (let page = first; ; page = await readPage({ ...query, limit, after: page.next })) {
      yield* page.items;
      if (page.next === null) return;
    }
  }
  return () => firstOf(items(), query.limit);
}

/** Some items as CSV, in the columns of their shape. They are read twice only if that has a record. */
export async function itemsAsCsv(item: z.core.$ZodType, readItems: ReadItems): Promise<Readable> {
  const columns = await columnsOf(item, readItems);
  const names = columns.map(({ name }) => name);
  return asCsv(names, readItems(), (one) => columns.map(({ path }) => valueAt(one, path)));
}

/** Answers with some items as a CSV file. */
export async function answerCsv(
  reply: FastifyReply,
  shape: ListShape,
  readItems: ReadItems,
): Promise<Readable> {
  const csv = await itemsAsCsv(shape.item, readItems);
  offerFile(reply, 'text/csv; charset=utf-8', `${shape.name.replaceAll('/', '-')}.csv`);
  return csv;
}

/** Answers with one page of a list, or with all of it as CSV. `readPage` must show the same moment each time. */
export async function answerList<Cursor, Query extends Paged<Cursor> & Pick<FormatQuery, 'format'>>(
  reply: FastifyReply,
  query: Query,
  shape: ListShape,
  readPage: ReadPage<Query, Cursor>,
): Promise<List<unknown, Cursor> | Readable> {
  if (query.format !== 'csv') return readPage(query);
  return answerCsv(reply, shape, await wholeList(query, readPage));
}

import { text } from 'node:stream/consumers';
import { fieldsOf, type Rulebook } from '@ledger/rulebook';
import { z } from 'zod';
import { firstOf, itemsAsCsv } from '../../lists/answer-list.js';
import { valueAt } from '../../lists/columns.js';
import { asCsv } from '../../lists/csv.js';
import type { Route } from '../routes.js';
import { WRITTEN_ROWS } from './written.js';

type Rows = readonly [shape: z.core.$ZodType, rows: readonly unknown[]];

/** The operations that take no `limit`, and yet have a row for each item of a field. */
const LISTED_FIELDS: Readonly<Record<string, string>> = {
  getAwaited: 'awaited',
  getBackups: 'items',
  getDiff: 'changes',
  getLuck: 'rollers',
};

/** A list has a row for each item, and any other view is one row. */
function findRows({ id, query, response = z.never() }: Route, rulebook: Rulebook, json: unknown): Rows {
  const shape = typeof response === 'function' ? response(rulebook) : response;
  const field = query && fieldsOf(query).has('limit') ? 'items' : LISTED_FIELDS[id];
  if (field === undefined || !(shape instanceof z.ZodObject)) return [shape, [json]];
  const list: unknown = shape.shape[field];
  const items = valueAt(json, [field]);
  return list instanceof z.ZodArray && Array.isArray(items) ? [list.element, items] : [shape, [json]];
}

/** The CSV that goes with an operation's example in JSON, from the code that writes the real files. */
export async function csvExample(route: Route, rulebook: Rulebook, json: unknown): Promise<string> {
  const written = WRITTEN_ROWS[route.id];
  if (written) return text(asCsv(Object.keys(written[0] ?? {}), firstOf(written), Object.values));
  const [shape, rows] = findRows(route, rulebook, json);
  return text(await itemsAsCsv(shape, () => firstOf(rows)));
}

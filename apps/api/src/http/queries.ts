import type { At } from '@ledger/ledger';
import { type FieldType, line, oneOf, OptionalField, seq, whole } from '@ledger/rulebook';
import { isISO8601 } from 'class-validator';
import { z } from 'zod';

export const MAX_LIMIT = 1000;
export const DEFAULT_LIMIT = 100;

const ZONED_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)$/;
const number = seq(0);

/** A position in a ledger, or a time. A time needs its zone, since the server's may not be the table's. */
export const seqOrTime: FieldType = {
  schema: () => ({ anyOf: [number.schema(), { type: 'string', format: 'date-time' }] }),
  fromText: (typed) => number.fromText?.(typed),
  clean: (value) =>
    typeof value === 'string'
      ? value
          .trim()
          .toUpperCase()
          .replace(/^(.{10}) /, '$1T')
          .replace(/ (\d\d:?\d\d)$/, '+$1') // A query string turns an unescaped plus into a space.
      : value,
  validate(value) {
    const isTime = typeof value === 'string' && ZONED_TIME.test(value) && isISO8601(value, { strict: true });
    if (isTime ? !Number.isNaN(Date.parse(value)) : number.validate(value) === undefined) return undefined;
    return 'must be a seq, or an ISO time with its zone, such as 2026-03-07T19:30:00Z';
  },
};

export type SeqOrTime = number | string;

export function parseAt(given: SeqOrTime | undefined): At | undefined {
  return typeof given === 'string' ? new Date(given) : given;
}

const limit = whole(1, MAX_LIMIT);

/** The `after` of a list whose cursor is text. */
export const TextCursor = () => OptionalField(line(), 'The `next` of the page before');

const SeqCursor = () => OptionalField(seq(0), 'The `next` of the page before');

export const Order = () => OptionalField(oneOf(['asc', 'desc']), '`desc` for newest first');

export class AtQuery {
  @OptionalField(seqOrTime, 'The moment to show: a seq or an ISO time. The present by default')
  at?: SeqOrTime;
}

export const FormatField = OptionalField(
  oneOf(['json', 'csv']),
  'CSV has flat columns and is not paged: without `limit` it holds every match',
);

/** For an answer that can also be had as CSV. */
export class FormatQuery extends AtQuery {
  @FormatField format?: 'json' | 'csv';
}

export class LimitedQuery extends FormatQuery {
  @OptionalField(limit, `The most items to give; ${DEFAULT_LIMIT} by default`) limit?: number;
}

/** For a list whose cursor is text, such as an id. */
export class TextCursorQuery {
  @TextCursor() after?: string;
  @OptionalField(limit, 'The most items to give') limit?: number;
  @FormatField format?: 'json' | 'csv';
}

/** For a list whose cursor is a number, such as a seq. */
export class SeqListQuery extends LimitedQuery {
  @SeqCursor() after?: number;
}

export class NumberedQuery extends LimitedQuery {
  @SeqCursor() after?: number;
  @Order() order?: 'asc' | 'desc';
}

export function toPaging<Cursor>(query: { after?: Cursor; limit?: number; order?: string }) {
  return { after: query.after, limit: query.limit ?? DEFAULT_LIMIT, newestFirst: query.order === 'desc' };
}

export function listShape(item: z.ZodType, cursor: z.ZodType = z.string()): z.ZodType {
  return z.strictObject({
    items: z.array(item),
    next: cursor.nullable().describe('Pass it as `after` for the next page; null on the last'),
  });
}

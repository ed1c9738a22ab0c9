import { isRecord } from '@ledger/rulebook';
import type { TableDefinition } from '@ledger/store';
import { z } from 'zod';

type Shape = z.core.$ZodType;
type ColumnType = TableDefinition['columns'][number]['type'];

/** A field of a list's items that has a cell of its own. A list or a record is one cell, as JSON. */
interface Field {
  readonly path: readonly string[];
  readonly type: ColumnType;
  /** For a record, such as a sheet's resources: the fields of each of its values. */
  readonly ofEachKey?: readonly Field[];
}

export interface Column extends Omit<Field, 'ofEachKey'> {
  readonly name: string;
}

/** The most columns for the keys of records. A table of SQLite holds 2,000, and a spreadsheet's tab not many more. */
const MOST_KEYED_COLUMNS = 1000;

/** What a value can be, other than null. */
function alternativesOf(shape: Shape): Shape[] {
  if (shape instanceof z.ZodUnion) return shape.options.flatMap(alternativesOf);
  if (shape instanceof z.ZodPipe) return alternativesOf(shape.out);
  if (shape instanceof z.ZodNull) return [];
  const isWrapper = !(shape instanceof z.ZodArray) && 'unwrap' in shape;
  return isWrapper ? alternativesOf((shape as z.ZodOptional).unwrap()) : [shape];
}

function typeOf(shape: Shape): ColumnType {
  if (shape instanceof z.ZodNumber) return shape.format?.includes('int') ? 'INTEGER' : 'NUMERIC';
  if (shape instanceof z.ZodBoolean) return 'INTEGER';
  const values = shape instanceof z.ZodLiteral ? [...shape.values] : [''];
  return values.every((value) => typeof value === 'boolean' || Number.isInteger(value)) ? 'INTEGER' : 'TEXT';
}

/** Objects are opened up, and those of a union share their fields. `within` stops at a shape that holds itself. */
function fieldsOf(shapes: readonly Shape[], path: readonly string[], within: readonly Shape[]): Field[] {
  const alternatives = shapes.flatMap(alternativesOf);
  const [first] = alternatives;
  if (alternatives.some((one) => within.includes(one))) return [{ path, type: 'TEXT' }];
  const inside = [...within, ...alternatives];
  if (first && alternatives.every((one) => one instanceof z.ZodObject)) {
    const members = new Map<string, Shape[]>();
    for (const [name, member] of alternatives.flatMap((one) => Object.entries<Shape>(one.shape)))
      members.set(name, [...(members.get(name) ?? []), member]);
    if (members.size > 0)
      return [...members].flatMap(([name, all]) => fieldsOf(all, [...path, name], inside));
  }
  if (first instanceof z.ZodRecord && !(first.valueType instanceof z.ZodUnknown) && alternatives.length === 1)
    return [{ path, type: 'TEXT', ofEachKey: fieldsOf([first.valueType], [], inside) }];
  const types = new Set(alternatives.map(typeOf));
  return [
    { path, type: types.has('TEXT') || !first ? 'TEXT' : types.has('NUMERIC') ? 'NUMERIC' : 'INTEGER' },
  ];
}

export function valueAt(item: unknown, path: readonly string[]): unknown {
  let value = item;
  for (const step of path) value = isRecord(value) && Object.hasOwn(value, step) ? value[step] : undefined;
  return value;
}

/** Gives names that SQL takes without quotes, such as `hit_points_max`. One that is taken gets a number. */
export function uniqueNames(): (parts: readonly string[]) => string {
  const taken = new Set<string>();
  return (parts) => {
    const words = parts
      .join('_')
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1_$2')
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, '_');
    const wanted = words || 'value';
    let name = wanted;
    for (let number = 2; taken.has(name); number++) name = `${wanted}_${number}`;
    taken.add(name);
    return name;
  };
}

/** The fields for the keys that the items' records have. Where there are too many, the commonest keys get them. */
async function keyedFields(records: readonly Field[], items: AsyncIterable<unknown>): Promise<Field[]> {
  const counted = records.map((record) => ({ record, counts: new Map<string, number>() }));
  for await (const item of items) {
    for (const { record, counts } of counted) {
      const value = valueAt(item, record.path);
      for (const key of isRecord(value) ? Object.keys(value) : [])
        counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  const keys = counted.flatMap(({ record, counts }) =>
    Array.from(counts, ([key, count]) => ({ record, key, count })),
  );
  let room = MOST_KEYED_COLUMNS;
  const kept = new Set(
    keys
      .toSorted((a, b) => b.count - a.count)
      .filter(({ record }) => (room -= record.ofEachKey?.length ?? 0) >= 0),
  );
  return keys
    .filter((one) => kept.has(one))
    .flatMap(({ record: { path, ofEachKey = [] }, key }) =>
      ofEachKey.map((field) => ({ path: [...path, key, ...field.path], type: field.type })),
    );
}

/**
 * The flat columns of a list. Those of its shape come first, so they keep their places however play goes. Then come
 * columns for the keys of its records, such as `resources_gold_current`. Only a list with records is read for that.
 */
export async function columnsOf(item: Shape, readItems?: () => AsyncIterable<unknown>): Promise<Column[]> {
  const fields = fieldsOf([item], [], []);
  const records = fields.filter(({ ofEachKey }) => ofEachKey);
  const keyed = records.length > 0 && readItems ? await keyedFields(records, readItems()) : [];
  const nameOf = uniqueNames();
  return [...fields, ...keyed].map(({ path, type }) => ({ name: nameOf(path), path, type }));
}

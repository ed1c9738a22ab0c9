import { Readable } from 'node:stream';
import { z } from 'zod';
import { columnsOf, valueAt } from './columns.js';

const described = async (shape, items = []) =>
  (await columnsOf(shape, () => Readable.from(items))).map(({ name, type }) => `${name} ${type}`);

it('opens up objects, joins those of a union, and leaves the rest to one cell', async () => {
  const shape = z.object({
    hitPoints: z.object({ max: z.int(), share: z.number() }).nullable().optional(),
    sent: z.union([z.object({ by: z.string() }), z.object({ sealed: z.literal(true) })]),
    sides: z.union([z.int(), z.literal('F')]),
    tags: z.array(z.object({ name: z.string() })).readonly(),
    input: z.record(z.string(), z.unknown()),
  });
  expect(await described(shape, [{ input: { a: 1 } }])).toEqual([
    'hit_points_max INTEGER',
    'hit_points_share NUMERIC',
    'sent_by TEXT',
    'sent_sealed INTEGER',
    'sides TEXT',
    'tags TEXT',
    'input TEXT',
  ]);
});

it('stops at a shape that holds itself, and names a bare value', async () => {
  const Node = z.object({ id: z.int(), next: z.lazy(() => Node).nullable() });
  expect(await described(Node)).toEqual(['id INTEGER', 'next TEXT']);
  expect(await described(z.int())).toEqual(['value INTEGER']);
});

it('keeps apart keys that SQL would take for one name, and reads none from a prototype', async () => {
  const shape = z.object({ skills: z.record(z.string(), z.int()) });
  const items = [{ skills: { Lore: 1, lore: 2, 'a"; b': 3, 剣: 4 } }, { skills: { constructor: 5 } }];
  const columns = await columnsOf(shape, () => Readable.from(items));
  expect(columns.slice(1).map(({ name, path }) => [name, valueAt(items[0], path)])).toEqual([
    ['skills_lore', 1],
    ['skills_lore_2', 2],
    ['skills_a_b', 3],
    ['skills_剣', 4],
    ['skills_constructor', undefined],
  ]);
});

it('gives the commonest keys the columns when there are too many', async () => {
  const rare = Array.from({ length: 1500 }, (_, index) => ({ stats: { [`rare${index}`]: 1 } }));
  const common = { stats: { gold: 1 } };
  const columns = await described(z.object({ stats: z.record(z.string(), z.int()) }), [
    ...rare,
    common,
    common,
  ]);
  expect([columns.length, columns.at(-1)]).toEqual([1001, 'stats_gold INTEGER']);
});

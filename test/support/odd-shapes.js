// A game for `--rules` whose author names no shape, and uses those of Zod's that our own games do not.
import { view, z } from 'campaign-ledger/rules';

const Weather = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('clear-sky') }),
  z.strictObject({ kind: z.literal('storm'), force: z.int().min(8).max(12) }),
]);

const Room = z.strictObject({
  name: z.string(),
  get rooms() {
    return z.array(Room);
  },
});

const shape = z.strictObject({
  weather: Weather,
  forecast: z.array(Weather.nullable()),
  // Zod is not told of these two discriminators.
  omen: z.union([
    z.strictObject({ sign: z.literal('bird'), count: z.int() }),
    z.strictObject({ sign: z.literal('comet') }),
  ]),
  tide: z.union([
    z.strictObject({ state: z.enum(['rising', 'falling']), rate: z.number().gt(0).lt(1) }),
    z.strictObject({ state: z.literal('slack') }),
  ]),
  haul: z.union([z.strictObject({ fish: z.int() }), z.strictObject({ boot: z.string() })]),
  // Whatever fits the second fits the first.
  sighting: z.union([z.object({ what: z.string() }), z.object({ what: z.string(), when: z.iso.date() })]),
  depth: z.union([z.int().multipleOf(5), z.literal('bottomless'), z.null()]),
  flag: z.literal([1, 'none']),
  position: z.tuple([z.number(), z.string()]),
  berth: z.string().regex(/^[A-Z]{2}-\d{3}$/),
  port: z.string().regex(/^\p{Lu}\p{Ll}+$/u),
  keeper: z.email(),
  watches: z.record(z.enum(['day', 'night']), z.string().min(30)),
  grains: z.int(),
  house: Room,
  log: z.json(),
  rumour: z.unknown().describe('Anything at all'),
});

const almanac = view({
  path: 'almanac',
  summary: 'One of each shape',
  shape,
  show: () => ({
    weather: { kind: 'storm', force: 9 },
    forecast: [{ kind: 'clear-sky' }, null],
    omen: { sign: 'comet' },
    tide: { state: 'rising', rate: 0.5 },
    haul: { boot: 'left' },
    sighting: { what: 'a sail', when: '2026-03-14' },
    depth: 'bottomless',
    flag: 1,
    position: [51.5, 'north'],
    berth: 'AB-123',
    port: 'Åbo',
    keeper: 'keeper@example.com',
    watches: { day: 'd'.repeat(30), night: 'n'.repeat(30) },
    grains: 5_000_000_000,
    house: { name: 'Lighthouse', rooms: [{ name: 'Lamp room', rooms: [] }] },
    log: [1, { calm: true }],
    rumour: 'mermaids',
  }),
});

const sky = view({
  path: 'sky',
  summary: 'A union at the top',
  shape: Weather,
  show: () => ({ kind: 'clear-sky' }),
});

export default { name: 'odd', title: 'Odd shapes', definitions: [almanac, sky] };

import { z } from 'zod';

/** Plain data that nothing may change, however deep. */
export type Frozen<T> = T extends readonly (infer Item)[]
  ? readonly Frozen<Item>[]
  : T extends object
    ? { readonly [K in keyof T]: Frozen<T[K]> }
    : T;

/** The data that a shape describes. Events and views are each defined by one shape, which OpenAPI also reads. */
export type Data<Shape extends z.ZodType> = Frozen<z.infer<Shape>>;

export const Id = z.string();

export const Seq = z.int().min(1);

const hex = (digits: number) =>
  z.string().regex(new RegExp(`^[0-9a-f]{${digits}}$`), `must be ${digits} hex digits`);

export const Hash = hex(64);
const Salt = hex(32);
export const SeedPair = z.strictObject({ open: Hash.optional(), hidden: Hash.optional() });
export type SeedPair = Data<typeof SeedPair>;

export const Instant = z.iso.datetime({ precision: 3 });

export const EntryRef = z.strictObject({ seq: z.int().min(0), hash: Hash }).meta({ id: 'Position' });
export type EntryRef = Data<typeof EntryRef>;

export const Audience = z
  .union([
    z.literal('everyone'),
    z.strictObject({
      gm: z.literal(true).optional(),
      members: z.array(Id).optional(),
      characters: z.array(Id).optional().describe('Whoever plays these characters today'),
      sheets: z.array(Id).optional().describe("Whoever may read these characters' sheets today"),
    }),
  ])
  .meta({ id: 'Audience', description: 'Who may see an event' });
export type Audience = Data<typeof Audience>;

export const EVERYONE = 'everyone' satisfies Audience;

export const SealedEvent = z
  .strictObject({ seq: Seq, sealed: z.literal(true), digest: Hash })
  .meta({ id: 'SealedEvent', description: 'An event that you may not see' });

export const SealedCommand = z
  .strictObject({ sealed: z.literal(true), digest: Hash })
  .meta({ id: 'SealedCommand', description: 'The command of an entry that you may not see all of' });

export const OpenCommand = z
  .strictObject({ name: z.string(), by: Id, input: z.record(z.string(), z.unknown()), salt: Salt })
  .meta({ id: 'SentCommand' });

export const OpenEvent = z.strictObject({
  seq: Seq,
  type: z.string(),
  data: z.unknown(),
  audience: Audience,
  salt: Salt,
});
export type OpenEvent = Data<typeof OpenEvent>;

/** An entry as one viewer may see it, with nothing derived: a line of an export. */
export const ExportedEntry = z.strictObject({
  seq: Seq.describe('The number of its last event'),
  at: Instant,
  session: z.int().nullable(),
  hash: Hash,
  command: z.union([OpenCommand, SealedCommand]),
  events: z.array(z.union([OpenEvent, SealedEvent])).min(1),
  previous: Hash,
  format: z.int(),
  rules: z.int().min(1),
  seeds: SeedPair.describe('The seeds that it retires, as far as you may see them'),
  commitments: SeedPair.describe('The hashes of the seeds that replace them'),
});
export type ExportedEntry = Data<typeof ExportedEntry>;

/** Zod's own option, which its types leave out. Without it, every one of a million bad items gets a report. */
const STOP_AT_FIRST_ISSUE = { abortEarly: true } as z.core.ParseContext<z.core.$ZodIssue>;

export function findFirstIssue(shape: z.ZodType, value: unknown): z.core.$ZodIssue | undefined {
  return shape.safeParse(value, STOP_AT_FIRST_ISSUE).error?.issues[0];
}

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Gives undefined for text that is not JSON. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

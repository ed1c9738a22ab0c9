import { LOG_FORMATS, LOG_LIMITS, PARTY_FORMATS, PARTY_LIMITS } from '@ledger/imports';
import { CharacterId, type Data, Id, Seq } from '@ledger/rulebook';
import { z } from 'zod';

const Skipped = z.strictObject({ where: z.string(), why: z.string() }).meta({ id: 'Skipped' });

const entry = Seq.nullable().describe(
  'The entry to undo, with `cascade`, to take the import back. null if nothing was written',
);

const Speaker = z
  .strictObject({
    name: z.string(),
    rolls: z.int(),
    character: CharacterId.optional(),
    member: Id.optional(),
  })
  .meta({ id: 'Speaker' });

export const LogImport = z
  .strictObject({
    format: z.enum(LOG_FORMATS),
    messages: z.int().describe('In the file, with dice or without'),
    rolls: z.int().describe('The new rolls with dice, which are what is imported'),
    alreadyImported: z.int().describe('Rolls of the file that the campaign has already'),
    secret: z.int().describe("How many of the new rolls are the GM's alone"),
    followed: z
      .int()
      .optional()
      .describe('With `follow`: how many of the new rolls count as play. The others are past rolls'),
    disclosed: z
      .int()
      .optional()
      .describe('With `follow`: how many secret entries are shown to everyone, since their messages now are'),
    from: z.iso.datetime().nullable().describe('The time of the oldest new roll'),
    to: z.iso.datetime().nullable().describe('The time of the newest'),
    speakers: z
      .array(Speaker)
      .describe(
        `Who made the new rolls, and whom they stand for: the ${LOG_LIMITS.speakersListed} who rolled most`,
      ),
    skipped: z.array(Skipped).describe(`The first ${LOG_LIMITS.skipsListed} rolls that could not be read`),
    skippedInAll: z.int(),
    entry,
  })
  .meta({ id: 'LogImport' });
export type LogImport = Data<typeof LogImport>;

export const PartyImport = z
  .strictObject({
    format: z.enum(PARTY_FORMATS).describe('`mixed` is for several files, of both formats'),
    characters: z.array(CharacterId).describe("The new characters. A dry run gives a hidden NPC's alias"),
    sheets: z
      .array(
        z.strictObject({
          id: CharacterId,
          name: z.string(),
          kind: z.enum(['pc', 'npc']),
          hidden: z.boolean().describe('Whether the players learn nothing of this NPC until it is revealed'),
          guessed: z
            .boolean()
            .describe('The file does not settle the kind. Choose it with `kinds` or `guessed`'),
          player: Id.nullable(),
          hitPoints: z.strictObject({ current: z.int(), max: z.int(), temporary: z.int() }).nullable(),
          xp: z.int(),
          level: z.int(),
          stats: z.record(z.string(), z.int()),
          resources: z.record(z.string(), z.int()).describe('How much of each, such as coins or spell slots'),
          maxima: z.record(z.string(), z.int()).describe('The maximum of each resource that has one'),
          fields: z.record(z.string(), z.string()).describe('Text, such as the class'),
          items: z.array(z.strictObject({ name: z.string(), quantity: z.int() })),
          notes: z
            .array(z.strictObject({ about: z.string(), text: z.string() }))
            .describe("Which of these numbers may not be what the file's own sheet shows, and why"),
        }),
      )
      .describe('What each of them starts with'),
    skipped: z
      .array(Skipped)
      .describe(`The first ${PARTY_LIMITS.skipsListed} sheets, rows or columns that were left out`),
    skippedInAll: z.int(),
    entry,
  })
  .meta({ id: 'PartyImport' });
export type PartyImport = Data<typeof PartyImport>;

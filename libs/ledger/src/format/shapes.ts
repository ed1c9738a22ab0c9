import { Audience, type Data, Id, type Keyed, Seq } from '@ledger/rulebook';
import { EntryRef, type ExportedEntry, Instant, type OpenEvent, type SealedEvent } from '@ledger/witness';
import { z } from 'zod';

export {
  EntryRef,
  ExportedEntry,
  findFirstIssue,
  Hash,
  Instant,
  OpenCommand,
  OpenEvent,
  SealedCommand,
  SealedEvent,
} from '@ledger/witness';

export const ExportHeader = z.strictObject({
  ledger: z.literal('campaign-ledger'),
  format: z.int().min(1),
  campaign: Id,
  head: EntryRef,
});
export type ExportHeader = Data<typeof ExportHeader>;

export const SeenBy = z
  .union([z.literal('everyone'), z.strictObject({ gm: z.boolean(), members: z.array(Id) })])
  .meta({
    id: 'SeenBy',
    description:
      'Who can see the event today, as far as you know, if its audience is not everyone. No hash covers it',
  });
export type SeenBy = Data<typeof SeenBy>;

export const Via = Id.optional().describe(
  'The id of the extra key that sent the command, if one did and you see all of its entry',
);

export const Padding = z
  .literal(true)
  .optional()
  .describe('It tells of nothing that happened at the table, so leave it out of what you show');

/** An entry as the API serves it. */
export interface ShownEntry extends Omit<ExportedEntry, 'events'> {
  readonly undone: boolean;
  readonly correctedBy?: readonly number[];
  readonly redactedBy?: number;
  readonly restated?: readonly (ListedEvent & { readonly seenBy?: SeenBy })[];
  readonly resync?: true;
  readonly starred?: true | undefined;
  readonly via?: string | undefined;
  readonly padding?: true;
  readonly events: readonly (
    | Data<typeof SealedEvent>
    | (OpenEvent & {
        readonly text: string;
        readonly seenBy?: SeenBy;
        readonly padding?: true;
        readonly echo?: true;
        readonly upcast?: Keyed<unknown>;
      })
  )[];
}

/** An event on its own, as `/events` lists it. */
export const ListedEvent = z.strictObject({
  seq: Seq,
  entry: Seq,
  at: Instant,
  session: z.int().nullable(),
  type: z.string(),
  text: z.string(),
  data: z.unknown(),
  audience: Audience,
  by: Id.nullable().describe('The member who sent the command; null unless you see all of its entry'),
  via: Via,
  padding: Padding,
  note: z.string().optional().describe("The command's note, if it has one and you see all of its entry"),
});
export type ListedEvent = Data<typeof ListedEvent>;

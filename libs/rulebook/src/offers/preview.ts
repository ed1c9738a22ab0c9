import { z } from 'zod';
import { Balances } from '../definitions/account.js';
import { type Data, Id, Seq } from '../shapes.js';

const BalanceChange = z
  .strictObject({
    character: Id,
    name: z.string().describe("The character's"),
    of: z.string().describe('The account, as a statement takes it'),
    before: Balances.nullable().describe('null if the character has no such number'),
    after: Balances.nullable(),
  })
  .meta({ id: 'BalanceChange' });

const EntryChange = z
  .strictObject({
    entry: Seq,
    before: z.array(z.string()).describe('The sentences that would go'),
    after: z.array(z.string()).describe('Those that would come'),
  })
  .meta({ id: 'EntryChange' });

/** What a correction would do, or the undo or redo of one. */
export const CorrectionPreview = z.strictObject({
  balances: z.array(BalanceChange).describe('Each number that a correction would change today'),
  restated: z.array(EntryChange).describe('The first 50 entries that it would make come out otherwise'),
});
export type CorrectionPreview = Data<typeof CorrectionPreview>;

import { SPENDING_A_SEED } from '../deciding/events.js';
import { command } from '../definitions/command.js';
import { listOf } from '../input/compound-types.js';
import { RequiredField } from '../input/field.js';
import { oneOf } from '../input/field-types.js';

export const SEED_KINDS = ['open', 'hidden'] as const;
export type SeedKind = (typeof SEED_KINDS)[number];

class SpendInput {
  @RequiredField(listOf(oneOf(SEED_KINDS), { min: 1, max: SEED_KINDS.length, unique: true }), 'Which')
  seeds!: readonly SeedKind[];
}

/** The format retires the open seed only by a public draw, and the hidden one only by a secret. These are the least of each. */
export const spendSeeds = command({
  name: 'ledger.spend-seeds',
  summary: 'Retire seeds that a restore may have brought back, before anything is drawn from them',
  input: SpendInput,
  sender: { role: 'admin' },
  permanent: true,
  internal: true,
  decide({ seeds }, context) {
    if (seeds.includes('open')) context.pile(SPENDING_A_SEED, [], 0).draw();
    if (seeds.includes('hidden')) context.pad(1);
  },
});

import { z } from 'zod';
import { cardsDrawn } from '../deciding/events.js';
import { command } from '../definitions/command.js';
import { event, isEventOf, type RecordedEvent } from '../definitions/event.js';
import { listOf } from '../input/compound-types.js';
import { RequiredField } from '../input/field.js';
import { oneOf } from '../input/field-types.js';
import { listed } from '../phrases.js';

export const SEED_KINDS = ['open', 'hidden'] as const;
export type SeedKind = (typeof SEED_KINDS)[number];

/** The audit lists this event, since a dishonest host could spend a seed to avoid a roll that it had foreseen. */
export const seedsSpent = event({
  type: 'ledger.seeds-spent',
  summary: 'A server replaces seeds that it did not make, before it draws from them',
  audit: 'reseeding',
  shape: z.strictObject({ seeds: z.array(z.enum(SEED_KINDS)) }),
  minor: true,
  text: ({ seeds }) =>
    `The server replaces the ${listed(seeds)} ${seeds.length > 1 ? 'seeds' : 'seed'} of the dice`,
});

const PURPOSE = 'spend-seed';

/** Whether an event is a draw of no cards, made only to use a seed up. */
export const spendsSeed = (recorded: RecordedEvent): boolean =>
  isEventOf(cardsDrawn, recorded) && recorded.data.purpose === PURPOSE;

class SpendInput {
  @RequiredField(listOf(oneOf(SEED_KINDS), { min: 1, max: SEED_KINDS.length, unique: true }), 'Which')
  seeds!: readonly SeedKind[];
}

/**
 * Retires seeds by using them up. Only a public draw uses the open seed, and only a sealed event the hidden one, so
 * this draws no cards and emits one blank.
 */
export const spendSeeds = command({
  name: 'ledger.spend-seeds',
  summary: 'Retire seeds that a restore may have brought back, before anything is drawn from them',
  input: SpendInput,
  sender: { role: 'admin' },
  permanent: true,
  internal: true,
  decide({ seeds }, context) {
    context.emit(seedsSpent, { seeds });
    if (seeds.includes('open')) context.pile(PURPOSE, [], 0).draw();
    if (seeds.includes('hidden')) context.pad(1);
  },
});

import {
  badField,
  type Data,
  flag,
  GM_ONLY,
  listOf,
  Modifier,
  ModifierInput,
  nested,
  OptionalField,
  signed,
  type ViewContext,
  z,
} from '@ledger/rules';
import { repeatedName } from '../wording.js';

export const Factor = z
  .strictObject({ ...Modifier.shape, unseen: z.boolean() })
  .meta({ id: 'EthnisFactor', description: 'A circumstance that adds to a Target' });
export type Factor = Data<typeof Factor>;

export class FactorInput extends ModifierInput {
  @OptionalField(flag, 'Hidden from the players until the Target is revealed') unseen?: boolean;
}

export const factors = listOf(nested(FactorInput), { max: 20 });

/** Separates the seen Factors from the unseen, so that gaps in one list cannot give the unseen ones away. */
export function sortFactors(typed: readonly FactorInput[] = []): { seen: Factor[]; unseen: Factor[] } {
  const twice = repeatedName(typed.map(({ reason }) => reason));
  if (twice !== undefined) badField('factors', `names "${twice}" twice`);
  const all = typed.map(({ reason, value, unseen = false }) => ({ reason, value, unseen }));
  return { seen: all.filter(({ unseen }) => !unseen), unseen: all.filter(({ unseen }) => unseen) };
}

export function factorsText(all: readonly Factor[]): string {
  return all.map(({ reason, value }) => `${reason} ${signed(value)}`).join(', ');
}

/** The secret half of a Target, fixed before any card is played. `seq` is the sealed event that holds it. */
export interface Commitment {
  readonly target: number;
  readonly unseen: readonly Factor[];
  readonly seq: number;
}

export const commitmentFields = { target: z.int().describe('Before Factors'), unseen: z.array(Factor) };

export const difficultyFields = {
  target: z
    .int()
    .optional()
    .describe("Before Factors. The Narrator's alone until a card is played against it"),
  factors: z.array(Factor),
  sealed: z
    .boolean()
    .optional()
    .describe('Given with the Target: whether it and the unseen Factors are still kept from the players'),
};

/** As much of a Target and its Factors as a viewer may know. */
export function showDifficulty(context: ViewContext, seen: readonly Factor[], committed: Commitment | null) {
  return committed && context.sees(GM_ONLY, committed.seq)
    ? {
        target: committed.target,
        factors: [...seen, ...committed.unseen],
        sealed: !context.isDisclosed(committed.seq),
      }
    : { factors: seen };
}

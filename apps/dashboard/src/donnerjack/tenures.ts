import type { Schemas } from '@ledger/client';

type Provenance = Schemas['DonnerjackPersona']['provenance'];

export interface Tenure {
  /** null while it was lost. */
  readonly holder: Provenance[number] | null;
  readonly from: number;
  readonly to: number;
}

/** Who had a Persona over each stretch of the ledger, up to `now`. `losses` are the positions at which it was lost. */
export function tenuresOf(provenance: Provenance, losses: readonly number[], now: number): Tenure[] {
  const changes = [
    ...provenance.map((holder) => ({ holder, from: holder.seq })),
    ...losses.map((from) => ({ holder: null, from })),
  ].sort((one, other) => one.from - other.from);
  return changes.map((change, index) => ({
    ...change,
    to: changes[index + 1]?.from ?? Math.max(now, change.from) + 1,
  }));
}

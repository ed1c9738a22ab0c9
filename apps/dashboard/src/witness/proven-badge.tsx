import { Badge } from '../components/index.js';
import { useWitness } from './use-witness.js';

/** Marks an entry whose draws were sent from this device, and are proven to it. */
export function ProvenBadge({ seq }: { seq: number }) {
  const isProven = useWitness(
    ({ alarm, rolls }) => !alarm && rolls.newest.some(([one, proven]) => one === seq && proven),
  );
  return isProven ? (
    <span title="These faces follow from this device’s own randomness, and a seed that the host had fixed before">
      <Badge tone="good">Proven</Badge>
    </span>
  ) : null;
}

import type { Schemas } from '@ledger/client';
import { Badge } from '../components/index.js';
import { isolate } from '../isolate.js';
import { signed } from '../wording.js';

/** As much of a Target and its Factors as the viewer knows. */
export function Factors({
  of: { target, factors, sealed, known = [] },
}: {
  of: Pick<Schemas['EthnisObstacle'], 'target' | 'factors' | 'sealed' | 'known'>;
}) {
  return (
    <span class="chips">
      {target !== undefined && (
        <Badge tone={sealed ? 'secret' : undefined}>
          Target {target}
          {sealed && ', unseen'}
        </Badge>
      )}
      {factors.map(({ reason, value, unseen }) => (
        <Badge key={reason} tone={unseen && sealed ? 'secret' : undefined}>
          {isolate(reason)} {signed(value)}
          {unseen && sealed && (known.includes(reason) ? ', revealed before an undo' : ', unseen')}
        </Badge>
      ))}
    </span>
  );
}

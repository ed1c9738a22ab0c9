import type { Schemas } from '@ledger/client';
import { Badge, List, Panel } from '../components/index.js';
import { FormButton, SendButton } from '../forms/index.js';
import { isolate, signed } from '../wording.js';

type Obstacle = Schemas['EthnisObstacle'];

/** The values that an obstacle's form starts from. A Factor that the players have read must not be saved as unseen. */
const termsOf = ({ name, target, factors, sealed }: Obstacle) => ({
  name,
  target,
  factors: factors.map((factor) => ({ ...factor, unseen: factor.unseen && sealed })),
});

export function Obstacles({ obstacles }: { obstacles: readonly Obstacle[] }) {
  return (
    <Panel title="Obstacles" tools={<FormButton command="ethnis.set-obstacle" upFront={['factors']} />}>
      <List
        of={obstacles}
        empty="Nothing stands in the way. An obstacle’s Target is fixed in secret before a card is played."
      >
        {(one) => (
          <li key={one.id} aria-label={one.name}>
            <strong>{one.name}</strong>
            <span class="grow">
              <Factors of={one} />
            </span>
            {one.sealed && one.factors.some(({ unseen }) => unseen) && (
              <FormButton command="ethnis.reveal-factor" given={{ obstacle: one.id }} />
            )}
            <FormButton
              command="ethnis.set-obstacle"
              title="Edit obstacle"
              given={{ id: one.id }}
              start={termsOf(one)}
              upFront={['factors']}
            >
              Edit
            </FormButton>
            <SendButton command="ethnis.remove-obstacle" input={{ obstacle: one.id }}>
              Remove
            </SendButton>
          </li>
        )}
      </List>
    </Panel>
  );
}

/** As much of a Target and its Factors as the viewer knows. */
export function Factors({ of }: { of: Pick<Obstacle, 'target' | 'factors' | 'sealed' | 'known'> }) {
  const { target, factors, sealed, known = [] } = of;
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

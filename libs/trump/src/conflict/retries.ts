import { aside, IdMap, type Modifier, Reason, slice, type State, z } from '@ledger/rules';
import { breachResolved } from '../barriers/events.js';
import type { Target } from '../cards/state.js';
import { modifier } from '../d20/rolls.js';
import { contestResolved } from './events.js';

/** The things that get harder with each failure. */
type Retried = 'force-contact' | 'deep' | 'total' | 'breach';

const NO_FAILURES = { byId: IdMap.empty<number>() };

const failures = slice('trump.failures', NO_FAILURES);

const keyOf = (attempt: Retried, attacker: string, { subject, place }: Target) =>
  `${attempt} ${attacker} ${subject ?? `at ${place?.toLowerCase() ?? ''}`}`;

export const failuresAt = (state: State, attempt: Retried, attacker: string, target: Target): number =>
  failures.of(state).byId.get(keyOf(attempt, attacker, target)) ?? 0;

export const retryPenalty = (failed: number, each: number): Modifier[] =>
  modifier(`try ${failed + 1}`, failed * each);

const record = ({ byId }: typeof NO_FAILURES, key: string, success: boolean) => ({
  byId: success ? byId.remove(key) : byId.set(key, (byId.get(key) ?? 0) + 1),
});

export const contestsCount = failures.on(contestResolved, (state, data) => {
  const attempt = data.action === 'force-contact' ? data.action : data.to;
  if (!attempt) return state;
  return record(state, keyOf(attempt, data.attacker, { subject: data.defender, place: null }), data.success);
});

export const breachesCount = failures.on(breachResolved, (state, data) =>
  record(state, keyOf('breach', data.character, data), data.success),
);

export const sceneEnded = failures.event({
  type: 'trump.scene-ended',
  summary: 'Every retry count goes back to 0, and unused aid is gone',
  shape: z.strictObject({ reason: Reason }),
  minor: true,
  text: ({ reason }) => `The scene ends${aside(reason)}`,
  evolve: () => NO_FAILURES,
});

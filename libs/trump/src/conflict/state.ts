import {
  type Audience,
  characterOf,
  type Data,
  Id,
  type InputContext,
  type Named,
  refuse,
  sortedById,
  type State,
  z,
} from '@ledger/rules';
import { byId } from '../by-id.js';
import { type Health, isDown } from '../d20/health.js';
import type { Score } from '../d20/rolls.js';
import { noForcingTheUnconscious, onlyTheAble } from '../rule-changes.js';

export const FOCUSES = ['trump', 'physical'] as const;
export type Focus = (typeof FOCUSES)[number];

export const CONTEST_ACTIONS = [
  'force-contact',
  'deepen',
  'lower',
  'dominate',
  'escape',
  'attack',
  'jam',
] as const;
export type ContestAction = (typeof CONTEST_ACTIONS)[number];

/** The attacker's side of a contest, kept from the defender until they have chosen their own. */
interface SealedAttack extends Score {
  readonly damage: string | null;
  /** Set if only the GM sees the damage's formula and dice. */
  readonly secretDamage?: true;
  readonly jamDc: number | null;
  readonly audience: Audience;
  /** The events to disclose at the end. The contests of one jam share the first, which is the roll. */
  readonly events: readonly number[];
}

export const Aim = z.strictObject({
  contact: Id.nullable().describe('The contact it is fought in, or that a forcing would open'),
  to: z.enum(['deep', 'total']).nullable().describe('The level that a deepening aims for'),
  levels: z.int().nullable().describe('How many levels a lowering or an escape aims for'),
});

export interface Contest extends Named, Data<typeof Aim> {
  readonly action: ContestAction;
  readonly attacker: string;
  readonly defender: string;
  readonly focus: Focus;
  readonly audience: Audience;
  /** `null` where consent made a roll needless. */
  readonly attack: SealedAttack | null;
}

export const contests = byId('trump.contests', {
  alias: ({ alias }: Contest) => alias,
  side: ({ attacker, defender }: Contest) => [attacker, defender],
  contact: ({ contact }: Contest) => contact,
  action: ({ action }: Contest) => action,
});

export const openContests = (state: State): Contest[] => sortedById(contests.of(state).values());

export const contestsOf = (state: State, character: string): Contest[] =>
  sortedById(contests.of(state).where('side', character));

export const findContest = contests.find;

export const contestIn = (state: State, contact: string): Contest | undefined =>
  contests.of(state).where('contact', contact)[0];

export function checkNoContestIn(state: State, contact: string): void {
  const open = contestIn(state, contact);
  if (open)
    refuse(
      'contest-open',
      `${characterOf(state, open.defender).label} must first resist or yield in the open contest.`,
    );
}

/** Whether a defender's health puts them beyond an action. Only total contact reaches the unconscious, and nothing the dead. */
export function isOutOfReach({ rules }: InputContext, action: ContestAction, health: Health): boolean {
  if (action === 'force-contact') return isDown(health) && rules.has(noForcingTheUnconscious);
  return action === 'jam' && health === 'dead' && rules.has(onlyTheAble);
}

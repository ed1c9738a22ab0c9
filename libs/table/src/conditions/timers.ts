import { type CommandContext, IdMap, idMapSlice, policy, type State } from '@ledger/rulebook';
import { clockAdvanced, gameTime, ROUND } from '../clock.js';
import { encounter, timerKey, type Turn } from '../encounter/state.js';
import { timedConditions } from '../rule-changes.js';
import { conditionAdded, conditionRemoved, conditionRenewed, type TimedCondition } from './events.js';

export const RAN_OUT = 'it ran out';

type Given = Pick<TimedCondition, 'character' | 'condition'>;

/** When a timed condition ends on the game clock. One that is given in a fight also has a turn, for as long as the fight lasts. */
export interface Expiry extends Given {
  readonly endsAt: number;
  /** The seconds that it was given for. */
  readonly duration: number;
  /** The rounds that it was given for, which a game with shorter ones counts in its own. */
  readonly rounds?: number;
  /** The turn that it ends with, if that comes sooner, of someone who was in no fight when it was given. */
  readonly until?: Pick<Turn, 'turn' | 'edge'>;
}

type Expiries = IdMap<Expiry, 'character' | 'turn'>;

export const expiries = idMapSlice<Expiry, 'character' | 'turn'>(
  'expiries',
  IdMap.empty({ character: ({ character }: Expiry) => character, turn: ({ until }: Expiry) => until?.turn }),
);

function setExpiry(all: Expiries, given: TimedCondition, _event: unknown, state: State): Expiries {
  const { character, condition, seconds: duration, until } = given;
  if (duration === undefined) return all.remove(timerKey(given));
  const rounds = until?.edge === 'start' ? 1 : given.rounds;
  return all.set(timerKey(given), {
    character,
    condition,
    duration,
    endsAt: gameTime(state) + duration,
    ...(rounds !== undefined && { rounds }),
    ...(until?.round === null && { until: { turn: until.turn, edge: until.edge } }),
  });
}

export const expiryIsSet = expiries.on(conditionAdded, setExpiry);
export const expiryIsRenewed = expiries.on(conditionRenewed, setExpiry);
export const expiryIsCleared = expiries.on(conditionRemoved, (all, removed) => all.remove(timerKey(removed)));

export function runOut(context: CommandContext, { character, condition }: Given): void {
  context.emit(conditionRemoved, { character, condition, reason: RAN_OUT });
}

/** Ends the conditions whose time is up. One that waits for a turn has until the end of that round. */
export function endExpired(context: CommandContext): void {
  const { timers } = encounter.of(context.state);
  for (const expiry of expiries.of(context.state).values())
    if (gameTime(context.state) >= expiry.endsAt + (timers.has(timerKey(expiry)) ? ROUND : 0))
      runOut(context, expiry);
}

/** Ends the conditions that have waited for this turn since before its holder was in the fight. */
export function endAwaiting(context: CommandContext, turn: string, edge: Turn['edge']): void {
  for (const expiry of expiries.of(context.state).where('turn', turn))
    if (expiry.until?.edge === edge) runOut(context, expiry);
}

/** For a game whose rounds are shorter than a fight's: ends a character's conditions that have had their rounds. */
export function endShorterRounds(context: CommandContext, character: string, roundSeconds: number): void {
  for (const expiry of expiries.of(context.state).where('character', character)) {
    const { endsAt, duration, rounds = Infinity } = expiry;
    const isCountedByAFight = encounter.of(context.state).timers.has(timerKey(expiry));
    if (!isCountedByAFight && gameTime(context.state) >= endsAt - duration + rounds * roundSeconds)
      runOut(context, expiry);
  }
}

export const timeEndsConditions = policy({
  since: timedConditions,
  follows: [clockAdvanced],
  decide: (_events, context) => endExpired(context),
});

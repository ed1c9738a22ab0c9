import { type CommandContext, listed } from '@ledger/rulebook';
import { conditionRemoved } from '../characters/condition-events.js';
import { characterOf } from '../state.js';
import { encounterEnded, encounterLeft, turnBegan } from './events.js';
import { encounter, turnAfter } from './state.js';

/** Begins a turn, and ends the timed conditions that are due now or were due in a skipped turn. */
export function beginTurn(context: CommandContext, { round, turn }: { round: number; turn: string }): void {
  context.emit(turnBegan, { character: turn, round });
  for (const timer of encounter.of(context.state).timers.values()) {
    const { character, condition } = timer;
    if (timer.round < round || (timer.round === round && timer.turn === turn))
      context.emit(conditionRemoved, { character, condition, reason: 'it ran out' });
  }
}

export function skipToNextRound(context: CommandContext): void {
  const { round, turn, order } = encounter.of(context.state);
  if (round === null) return;
  if (turn !== order.at(-1)) context.quote('warning', 'Not everyone has had their turn in this round');
  beginTurn(context, turnAfter(order, round, order.at(-1) ?? ''));
}

export function endIfFighting(context: CommandContext, reason: string | null): void {
  const { round, timers } = encounter.of(context.state);
  if (round === null) return;
  if (timers.size > 0)
    context.quote('warning', () => {
      const left = timers
        .values()
        .map((one) => `${characterOf(context.state, one.character).label} is ${one.condition}`);
      return `What has not run out stays until you remove it: ${listed(left)}`;
    });
  context.emit(encounterEnded, { reason });
}

/** If it is the leaver's turn, the next begins. The fight ends with the last to leave. */
export function leaveIfFighting(context: CommandContext, character: string, reason: string | null): void {
  const { round, turn, order } = encounter.of(context.state);
  if (round === null || !order.includes(character)) return;
  context.emit(encounterLeft, { character, reason });
  if (order.length === 1) endIfFighting(context, null);
  else if (turn === character) beginTurn(context, turnAfter(order, round, turn));
}

import { type CommandContext, flag, GmField, ReasonInput, refuse, Title } from '@ledger/rulebook';
import { boughtInPeace } from '../rule-changes.js';
import { conflict } from './state.js';

export const REFUSALS = ['in-conflict'] as const;

/** Input for an instant action, which is refused during a conflict unless the GM forces it. */
export class PeacetimeInput extends ReasonInput {
  @Title('Even inside a conflict')
  @GmField(flag, 'Do it at once, though ticks are being counted')
  force?: boolean;
}

export function checkPeace(context: CommandContext, { force }: PeacetimeInput, act: string): void {
  if (!force && conflict.of(context.state).underWay) {
    refuse(
      'in-conflict',
      `Nobody can ${act} at once inside a conflict. Declare that you manifest, unhaque or bind a Persona, which takes a tick, or wait until the conflict ends.`,
    );
  }
}

/** Refuses a player during a conflict. The GM overrules that by sending the command for them. */
export function checkPlayerAtPeace({ sender, state }: CommandContext, why: string): void {
  if (sender.role !== 'gm' && conflict.of(state).underWay) refuse('in-conflict', why);
}

/** Algorithms and Personae are bought at character generation or advancement, and the GM says when those are. */
export function checkMayBuy(context: CommandContext, what: string): void {
  if (context.rules.has(boughtInPeace))
    checkPlayerAtPeace(
      context,
      `${what} is bought at creation or advancement. Wait until the conflict ends, or ask the GM.`,
    );
}

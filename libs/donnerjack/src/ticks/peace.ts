import {
  type CommandContext,
  flag,
  GmField,
  namedIn,
  reaction,
  ReasonInput,
  refuse,
  rest,
  Title,
} from '@ledger/rules';
import { isInPlay, nameOf } from '../aions/state.js';
import { boughtInPeace, downGods } from '../rule-changes.js';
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

/** A conflict takes in every god in play, whoever has declared, so refusing a rest tells nothing. */
export const noRestInConflict = reaction(rest, (input, context): undefined => {
  const { state, sender, rules } = context;
  if (!rules.has(downGods) || !conflict.of(state).underWay) return;
  for (const god of namedIn(input).filter((id) => isInPlay(state, id))) {
    const name = nameOf(state, god);
    if (sender.role !== 'gm') refuse('cannot-rest', `${name} cannot rest in the middle of a conflict.`);
    context.quote('warning', `${name} is still in the conflict`);
  }
});

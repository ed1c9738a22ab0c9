import { CommandInput, OptionalField, refuse, seq, type State } from '@ledger/rules';
import { conflict } from './state.js';

export const REFUSALS = ['wrong-tick'] as const;

/** Input for a command that is meant for one tick, and must not land in the next if it arrives late or twice. */
export class TickInput extends CommandInput {
  @OptionalField(seq(), 'The tick that it is meant for. In any other it is refused')
  tick?: number;
}

export function checkTick(state: State, { tick: meant }: TickInput): void {
  const { tick, underWay } = conflict.of(state);
  if (meant === undefined || meant === tick) return;
  const now = underWay || tick > 1 ? `it is tick ${tick} now` : 'no conflict is under way';
  refuse(
    'wrong-tick',
    `This was meant for tick ${meant}, and ${now}. Look at how things stand, and choose again.`,
  );
}

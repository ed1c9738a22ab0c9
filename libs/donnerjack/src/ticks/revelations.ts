import { forgetKnownOn, knownOf, revelation, type State } from '@ledger/rulebook';
import { conflictEnded, tickResolved } from './events.js';
import { conflict } from './state.js';

const TICKS = 'donnerjack ticks';

/** Whether the current tick was resolved in an entry that has been undone. */
export const wasResolved = (state: State): boolean =>
  knownOf(state, TICKS).includes(String(conflict.of(state).tick));

export const declarationsKnown = revelation(tickResolved, {
  text: ({ tick }) => `what was declared for tick ${tick}`,
  remember: ({ tick }, state) =>
    conflict.of(state).underWay ? { subject: TICKS, secrets: [String(tick)] } : undefined,
});

export const forgottenOnResolving = forgetKnownOn(tickResolved, () => TICKS);
export const forgottenInPeace = forgetKnownOn(conflictEnded, () => TICKS);

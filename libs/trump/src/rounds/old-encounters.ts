// Under rules versions 1 and 2, Trump counted rounds with commands and events of its own. Old entries still need them.
import {
  aside,
  command,
  type CommandContext,
  endIfFighting,
  fightRound,
  Reason,
  ReasonInput,
  refuse,
  skipToNextRound,
  theGm,
  z,
} from '@ledger/rules';
import { barriers } from '../barriers/state.js';
import { contacts } from '../contacts/state.js';
import { oneFight } from '../rule-changes.js';
import { checkInEncounter, encounter, inEncounter, NO_ENCOUNTER } from './state.js';
import {
  awaitFirstUpkeep,
  awaitJamUpkeep,
  awaitNextUpkeep,
  endMaintaining,
  endUnmaintained,
} from './upkeep.js';

const Ruled = z.strictObject({ reason: Reason });

export const encounterStarted = encounter.event({
  type: 'trump.encounter-started',
  summary: 'Actions are rationed from now on',
  shape: Ruled,
  removedBy: oneFight,
  text: ({ reason }) => `An encounter begins${aside(reason)}`,
  evolve: (_own, _data, _event, state) => ({ ...NO_ENCOUNTER, round: fightRound(state) ?? 1 }),
});

export const roundBegan = encounter.event({
  type: 'trump.round-began',
  summary: 'Everyone has their actions again',
  shape: Ruled,
  removedBy: oneFight,
  minor: true,
  text: ({ reason }) => `A new round begins${aside(reason)}`,
  evolve: ({ round }, _data, _event, state) => ({
    ...NO_ENCOUNTER,
    round: fightRound(state) ?? (round ?? 0) + 1,
  }),
});

export const encounterEnded = encounter.event({
  type: 'trump.encounter-ended',
  summary: 'Actions are no longer rationed',
  shape: Ruled,
  removedBy: oneFight,
  text: ({ reason }) => `The encounter ends${aside(reason)}`,
  evolve: () => NO_ENCOUNTER,
});

export const contactsAwaitUpkeep = contacts.on(encounterStarted, awaitFirstUpkeep);
export const contactsAwaitUpkeepAgain = contacts.on(roundBegan, (all) => awaitNextUpkeep(all, () => false));
export const maintainingEnds = contacts.on(encounterEnded, endMaintaining);
export const jamsAwaitUpkeep = barriers.on(encounterStarted, awaitJamUpkeep);
export const jamsAwaitUpkeepAgain = barriers.on(roundBegan, awaitJamUpkeep);

export const startEncounter = command({
  name: 'trump.start-encounter',
  summary: 'Begin counting rounds and rationing actions',
  input: ReasonInput,
  sender: theGm,
  removedBy: oneFight,
  decide({ reason = null }, context) {
    if (inEncounter(context.state))
      refuse('encounter-running', 'An encounter is already running. End it first.');
    context.emit(encounterStarted, { reason });
  },
});

export const nextRound = command({
  name: 'trump.next-round',
  summary: 'End the round, and with it every contact, gate and jam that nobody maintained',
  input: ReasonInput,
  sender: theGm,
  removedBy: oneFight,
  decide({ reason = null }, context) {
    checkInEncounter(context.state);
    endUnmaintained(context, context.state);
    skipToNextRound(context);
    context.emit(roundBegan, { reason });
  },
});

export const endEncounter = command({
  name: 'trump.end-encounter',
  summary: 'Stop counting rounds; whatever is open stays open',
  input: ReasonInput,
  sender: theGm,
  removedBy: oneFight,
  decide({ reason = null }, context) {
    checkInEncounter(context.state);
    endIfFighting(context, reason);
    context.emit(encounterEnded, { reason });
  },
});

/** Follows a change in the round of the table's fight, which was in round `before`. */
export function announceRound(context: CommandContext, before: number | null): void {
  const ruled = { reason: null };
  if (fightRound(context.state) === null) {
    if (inEncounter(context.state)) context.emit(encounterEnded, ruled);
  } else if (before === null || !inEncounter(context.state)) context.emit(encounterStarted, ruled);
  else {
    endUnmaintained(context, context.state);
    context.emit(roundBegan, ruled);
  }
}

/** Ends an encounter that `trump.start-encounter` left running, which has no fight to end with. */
export function endRoundsWithoutFight(context: CommandContext): void {
  const { state, rules } = context;
  if (rules.has(oneFight) && inEncounter(state) && fightRound(state) === null)
    context.emit(encounterEnded, { reason: null });
}

// Trump's rounds are those of the table's fight. Only since rules version 3 do the table's events give their seconds.
// The listeners pass over older ones, which Trump followed with events of its own.
import {
  type CommandContext,
  endFight,
  fightEnded,
  fightRound,
  fightStarted,
  type FollowUp,
  isFighting,
  leaveFight,
  nextRound,
  nextTurn,
  reaction,
  retireCharacter,
  startFight,
  turnBegan,
} from '@ledger/rules';
import { barriers } from '../barriers/state.js';
import { changeEach } from '../by-id.js';
import { contacts, engaging, including } from '../contacts/state.js';
import { oneFight } from '../rule-changes.js';
import { announceRound } from './old-encounters.js';
import { encounter, inEncounter, NO_ENCOUNTER } from './state.js';
import {
  awaitFirstUpkeep,
  awaitJamUpkeep,
  awaitNextUpkeep,
  endMaintaining,
  endUnmaintained,
} from './upkeep.js';

export const roundsStart = encounter.on(fightStarted, (own, { roundSeconds }) =>
  roundSeconds === undefined ? own : { ...NO_ENCOUNTER, round: 1 },
);

export const contactsEnterFight = contacts.on(fightStarted, (all, { roundSeconds }) =>
  roundSeconds === undefined ? all : awaitFirstUpkeep(all),
);

export const jamsEnterFight = barriers.on(fightStarted, (all, { roundSeconds }) =>
  roundSeconds === undefined ? all : awaitJamUpkeep(all),
);

export const roundsFollowTurns = encounter.on(turnBegan, (own, { character, round, seconds }) => {
  const now = seconds === undefined ? own : { ...NO_ENCOUNTER, round, earlierFocus: own.focus };
  return now.earlierFocus.has(character) ? { ...now, earlierFocus: now.earlierFocus.remove(character) } : now;
});

/** Last round's Maintaining Contact lasts until the character's turn, or for someone outside the fight until the round ends. */
export const contactsFollowTurns = contacts.on(turnBegan, (own, { character, seconds }, _, state) => {
  if (seconds === undefined && !inEncounter(state)) return own;
  const all = seconds === undefined ? own : awaitNextUpkeep(own, (one) => isFighting(state, one));
  const carriedOver = engaging(all, character).filter(
    ({ maintainingInBattle, maintainedBy }) =>
      maintainingInBattle.includes(character) && !maintainedBy.includes(character),
  );
  return changeEach(all, carriedOver, ({ maintainingInBattle }) => ({
    maintainingInBattle: including(maintainingInBattle, character, false),
  }));
});

export const jamsFollowTurns = barriers.on(turnBegan, (all, { seconds }) =>
  seconds === undefined ? all : awaitJamUpkeep(all),
);

export const roundsEnd = encounter.on(fightEnded, (own, { seconds }) =>
  seconds === undefined ? own : NO_ENCOUNTER,
);

export const contactsLeaveFight = contacts.on(fightEnded, (all, { seconds }) =>
  seconds === undefined ? all : endMaintaining(all),
);

/** Ends what nobody kept up, if a command begins a new round. */
function followRounds(_input: object, context: CommandContext): FollowUp {
  const before = context.state;
  return () => {
    const [was, round] = [fightRound(before), fightRound(context.state)];
    if (round === was) return;
    if (!context.rules.has(oneFight)) announceRound(context, was);
    else if (was !== null && round !== null && inEncounter(before)) endUnmaintained(context, before);
  };
}

export const startsWithTheFight = reaction(startFight, followRounds);
export const followsTheTurns = reaction(nextTurn, followRounds);
export const followsTheRounds = reaction(nextRound, followRounds);
export const followsALeaver = reaction(leaveFight, followRounds);
export const followsARetirement = reaction(retireCharacter, followRounds);
export const endsWithTheFight = reaction(endFight, followRounds);

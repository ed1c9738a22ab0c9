import {
  type Character,
  characterOf,
  type CommandContext,
  isFighting,
  refuse,
  type State,
} from '@ledger/rules';
import { contestOpened, defenseChosen } from '../conflict/events.js';
import { contestsOf, findContest, type Focus } from '../conflict/state.js';
import { focusIn } from '../contacts/distraction.js';
import { callPlaced, focusChanged } from '../contacts/events.js';
import { findContact } from '../contacts/state.js';
import { focusLastsTheRound } from '../rule-changes.js';
import { type Encounter, encounter } from './state.js';

export const REFUSALS = ['focus-fixed'] as const;

const chosen = (state: Encounter, character: string, focus: Focus): Encounter =>
  state.round === null ? state : { ...state, focus: state.focus.set(character, focus) };

const rolledUnder = (state: Encounter, character: string, focus: Focus | undefined): Encounter =>
  focus === undefined || state.focus.has(character) ? state : chosen(state, character, focus);

export const choiceFixesFocus = encounter.on(focusChanged, (own, { character, focus }) =>
  chosen(own, character, focus),
);

export const callFixesFocus = encounter.on(callPlaced, (own, { caller, focus }) =>
  rolledUnder(own, caller, focus),
);

export const attackFixesFocus = encounter.on(contestOpened, (own, { attacker, focus }) =>
  rolledUnder(own, attacker, focus),
);

export const defenseFixesFocus = encounter.on(
  defenseChosen,
  (own, { contest, character, willing }, _, state) => {
    const contact = findContact(state, findContest(state, contest)?.contact ?? '');
    return contact && !willing ? rolledUnder(own, character, focusIn(contact, character)) : own;
  },
);

/** Refuses a change of focus that would give a character the benefit of both, in one round or for one roll. */
export function checkFocusHolds(
  { state, rules }: Pick<CommandContext, 'state' | 'rules'>,
  { id, label }: Character,
  wanted: Focus | undefined,
): void {
  if (wanted === undefined || !rules.has(focusLastsTheRound)) return;
  const fixed = encounter.of(state).focus.get(id);
  if (fixed !== undefined && fixed !== wanted)
    refuse('focus-fixed', `${label} has ${fixed} focus for this round. Wait for the next round.`);
  const waiting = contestsOf(state, id).find(({ attacker, focus }) => attacker === id && focus !== wanted);
  if (waiting)
    refuse(
      'focus-fixed',
      `${label} keeps ${waiting.focus} focus until ${characterOf(state, waiting.defender).label} has resisted or yielded.`,
    );
}

/** Refuses a free change of focus before the character's next turn. The last in the order could otherwise drop theirs at once. */
export function checkTurnHasCome(state: State, { id, label }: Character, wanted: Focus): void {
  const { focus, earlierFocus } = encounter.of(state);
  const earlier = focus.has(id) || !isFighting(state, id) ? undefined : earlierFocus.get(id);
  if (earlier !== undefined && earlier !== wanted)
    refuse('focus-fixed', `${label} keeps ${earlier} focus until their next turn.`);
}

import {
  command,
  CommandInput,
  name,
  OptionalField,
  ReasonField,
  refuse,
  RequiredField,
  type State,
  whole,
} from '@ledger/rulebook';
import { encounter } from '../encounter/state.js';
import { type Character, characterOf, presenceAudience } from '../state.js';
import { suggestedBySheets } from './choices.js';
import { conditionAdded, conditionRemoved } from './condition-events.js';
import { CharacterField, CharactersField, controllerOfAll, targetsOf } from './targets.js';

export const REFUSALS = ['condition-absent', 'condition-present', 'too-many-conditions'] as const;

const MAX_CONDITIONS = 100;
/** All timed conditions may end in one entry, which holds at most 1,000 events. */
const MAX_TIMERS = 500;

const ABOUT_CONDITION = 'Free text, such as "prone"; letter case does not matter';
const presentCondition = suggestedBySheets(name, ({ conditions }) => conditions);

class AddInput extends CommandInput {
  @CharacterField() character?: string;
  @CharactersField() characters?: readonly string[];
  @RequiredField(name, ABOUT_CONDITION) condition!: string;
  @OptionalField(whole(1, 1000), 'In a fight, it ends when this turn has come round so many times')
  rounds?: number;
  @ReasonField reason?: string;
}

class RemoveInput extends CommandInput {
  @CharacterField() character?: string;
  @CharactersField() characters?: readonly string[];
  @RequiredField(presentCondition, ABOUT_CONDITION) condition!: string;
  @ReasonField reason?: string;
}

const findSpelling = ({ conditions }: Character, typed: string) =>
  conditions.find((condition) => condition.toLowerCase() === typed.toLowerCase());

function checkCanTime(state: State, { id }: Character) {
  const { turn, timers } = encounter.of(state);
  if (turn === null)
    refuse('no-encounter', 'Rounds are counted only in a fight. Start one, or leave rounds out.');
  // This refuses a hidden NPC: when its condition ran out, players would see a sealed event in someone's turn.
  characterOf(state, id);
  if (timers.size >= MAX_TIMERS)
    refuse('too-many-conditions', `${MAX_TIMERS} conditions are running out already. Leave rounds out.`);
}

export const addCondition = command({
  name: 'character.add-condition',
  summary: 'Mark a character with a condition',
  input: AddInput,
  sender: controllerOfAll,
  retractable: true,
  decide(input, context) {
    const { condition, rounds, reason = null } = input;
    for (const who of targetsOf(input, context)) {
      if (findSpelling(who, condition)) refuse('condition-present', `${who.label} is already ${condition}.`);
      if (who.conditions.length >= MAX_CONDITIONS)
        refuse('too-many-conditions', `${who.label} has ${MAX_CONDITIONS} conditions. Remove one first.`);
      if (rounds !== undefined) checkCanTime(context.state, who);
      context.emit(conditionAdded, { character: who.id, condition, rounds, reason }, presenceAudience(who));
    }
  },
});

export const removeCondition = command({
  name: 'character.remove-condition',
  summary: "End one of a character's conditions",
  audit: 'sheet',
  input: RemoveInput,
  sender: controllerOfAll,
  retractable: true,
  decide(input, context) {
    const { condition: typed, reason = null } = input;
    for (const who of targetsOf(input, context)) {
      const condition =
        findSpelling(who, typed) ?? refuse('condition-absent', `${who.label} is not ${typed}.`);
      context.emit(conditionRemoved, { character: who.id, condition, reason }, presenceAudience(who));
    }
  },
});

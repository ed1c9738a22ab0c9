import {
  type CommandContext,
  hitPointRulesOf,
  type InputContext,
  isRecord,
  type Policy,
  policy,
  type RuleChange,
  type State,
} from '@ledger/rulebook';
import { characterAmended, characterRetired } from '../characters/events.js';
import { conditionAdded } from '../conditions/events.js';
import { downAndOut } from '../rule-changes.js';
import { type Character, hasOpenSheet } from '../state.js';
import { hitPointsLost, hitPointsSpent } from './events.js';

/** The conditions that put a character down, worst first. */
const DOWN_CONDITIONS = ['dead', 'dying', 'unconscious'] as const;
export type Down = (typeof DOWN_CONDITIONS)[number];

/** The worst condition on a sheet that puts its character down. Conditions are public, unlike an NPC's hit points. */
export function findDownCondition({ rules }: InputContext, { conditions }: Character): Down | undefined {
  if (!rules.has(downAndOut)) return undefined;
  return DOWN_CONDITIONS.find((down) => conditions.some((condition) => condition.toLowerCase() === down));
}

/**
 * Why a character can neither act, resist nor keep anything up, if so. Every game asks this, and may add reasons of its
 * own. A floor hides how far someone has fallen, so with a floor of 0 they are down at 0.
 */
export function whyDown(context: InputContext, character: Character): Down | undefined {
  if (!context.rules.has(downAndOut)) return undefined;
  const left = character.hitPoints?.current ?? Infinity;
  const hasFallen = left < 0 || left === hitPointRulesOf(context.state).hitPointFloor;
  return findDownCondition(context, character) ?? (hasFallen ? 'unconscious' : undefined);
}

/** A character as they would be after losing so many hit points. */
export function afterLoss(state: State, character: Character, loss: number): Character {
  const { hitPoints } = character;
  if (!hitPoints) return character;
  const left = hitPoints.current - Math.max(loss - hitPoints.temporary, 0);
  const current = Math.max(left, hitPointRulesOf(state).hitPointFloor ?? left);
  return { ...character, hitPoints: { ...hitPoints, current } };
}

/** Whether everyone can tell that a character is down. The hit points on a closed sheet tell them nothing. */
export const isPlainlyDown = (context: InputContext, character: Character): boolean =>
  (hasOpenSheet(character) ? whyDown : findDownCondition)(context, character) !== undefined;

/**
 * A game's one place to end what depends on a character. `lapse` is called once for each character whom an entry may
 * have put down or out of play, hidden ones too. It is called even if they still stand, so that a game can pad the entry.
 */
export const whenHarmed = (
  lapse: (context: CommandContext, character: string) => void,
  since?: RuleChange,
): Policy =>
  policy({
    ...(since && { since }),
    follows: [hitPointsLost, hitPointsSpent, characterAmended, conditionAdded, characterRetired],
    decide(events, context) {
      const harmed = events.flatMap(({ data }) => (isRecord(data) ? [String(data.character)] : []));
      for (const character of new Set(harmed)) lapse(context, character);
    },
  });

import { type Audience, type CommandContext, hitPointRulesOf, refuse, type State } from '@ledger/rulebook';
import { anyCharacter, type Character, type HitPoints, sheetAudience } from '../state.js';
import { hitPointsLost, hitPointsSpent } from './events.js';

export function hitPointsOf({ label, hitPoints }: Character): HitPoints {
  return (
    hitPoints ??
    refuse('no-hit-points', `${label} has no hit points. The GM can set them with character.amend.`)
  );
}

function aboveFloor(state: State, { hitPoints }: Character): number {
  const { hitPointFloor } = hitPointRulesOf(state);
  return hitPointFloor === null || hitPoints === null
    ? Infinity
    : Math.max(hitPoints.current - hitPointFloor, 0);
}

/** Temporary points go first, and current ones may fall below 0, as far as the table's floor. It never refuses, so it may follow a draw. */
function deduction(type: typeof hitPointsLost) {
  return (
    context: CommandContext,
    character: string,
    asked: number,
    reason: string | null,
    audience?: Audience,
  ): void => {
    const payer = anyCharacter(context.state, character);
    // Armour may take off more than a blow does.
    const amount = Math.max(asked, 0);
    const fromTemporary = Math.min(amount, payer.hitPoints?.temporary ?? 0);
    const pastFloor = Math.max(amount - fromTemporary - aboveFloor(context.state, payer), 0);
    context.emit(
      type,
      {
        character,
        amount: amount - pastFloor,
        reason,
        fromTemporary: fromTemporary || undefined,
        pastFloor: pastFloor || undefined,
      },
      audience ?? sheetAudience(payer),
    );
  };
}

export const loseHitPoints = deduction(hitPointsLost);
export const payHitPoints = deduction(hitPointsSpent);

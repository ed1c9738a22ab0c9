import type { Sides } from '@ledger/dice';
import type { Entry } from '@ledger/ledger';
import { diceRolled, isEventOf, type RecordedEvent } from '@ledger/rulebook';
import { isRollFromLog, rollImported } from '@ledger/table';

/** A roll as the statistics count it, made here or imported. What is not known is empty, or 0. */
export interface Roll {
  readonly character: string;
  readonly member: string;
  /** The name in a chat log, of someone who is no character or member here. */
  readonly speaker: string;
  readonly source: string;
  readonly year: number;
  readonly faces: readonly { readonly sides: Sides; readonly face: number; readonly kept: boolean }[];
}

/** Roll20 gives a compounding die's sum where a face would be. */
const isPossible = ({ sides, face }: Roll['faces'][number]) =>
  sides === 'F' ? Math.abs(face) <= 1 : face >= 1 && face <= sides;

export function asRoll(event: RecordedEvent, { at }: Entry): Roll | undefined {
  const isFromLog = isRollFromLog(event);
  if (!isFromLog && !isEventOf(diceRolled, event)) return undefined;
  const isImported = event.type === rollImported.type;
  const { character = '', member = '', dice, faces } = event.data;
  const { speaker, time } = isFromLog ? event.data : { speaker: null, time: at };
  return {
    character,
    member: character ? '' : member,
    speaker: character || member ? '' : (speaker ?? ''),
    source: isFromLog ? (isImported ? 'imported' : 'followed') : event.data.source,
    year: Number(time?.slice(0, 4) ?? 0),
    faces: dice
      .map(({ sides, kept }, index) => ({ sides, kept, face: faces[index] ?? NaN }))
      .filter(isPossible),
  };
}

import { command, type Data, isEventOf, type RecordedEvent, theGm } from '@ledger/rulebook';
import {
  audienceOfRoll,
  describeRoll,
  imports,
  type PastRoll,
  RollImported,
  rollImported,
  RollsInput,
  toEventData,
} from './past-rolls.js';

export const rollFollowed = imports.event({
  type: 'roll.followed',
  summary: 'A roll that has just been made in another tool, as part of play. Nothing vouches for its faces',
  shape: RollImported,
  tally: () => ({ rolls: 1 }),
  text: (roll, names) => `${describeRoll(roll, 'rolls', names)}: ${roll.total ?? roll.faces.join(', ')}`,
  evolve: (state, _, { seq }) => ({ ...state, last: seq }),
});

export const followRolls = command({
  name: 'log.follow',
  summary: "Record the rolls of a new message in another tool's chat log",
  input: RollsInput,
  sender: theGm,
  internal: true,
  decide({ tool, rolls }, context) {
    for (const roll of rolls)
      context.emit(rollFollowed, toEventData(tool, roll, context.state), audienceOfRoll(roll));
  },
});

export const isRollFromLog = (event: RecordedEvent): event is RecordedEvent<Data<typeof RollImported>> =>
  isEventOf(rollImported, event) || isEventOf(rollFollowed, event);

/** All that a roll shows. A roll has no id, so this is what tells it from the others of its message. */
export const fingerprintRoll = (roll: PastRoll | Data<typeof RollImported>): string =>
  JSON.stringify([roll.speaker, roll.label, roll.formula, roll.faces, roll.total]);

/** The parts of a fingerprint that an edit of the message is least likely to change. */
export function parseFingerprint(fingerprint: string): { formula: string; faces: string } {
  const [, , formula, faces] = JSON.parse(fingerprint) as [unknown, unknown, string, number[]];
  return { formula, faces: faces.join() };
}

import { isImported } from '@ledger/ledger';
import { blank, isEventOf, isRecord, type RecordedEvent, type Rulebook } from '@ledger/rulebook';
import {
  characterRetired,
  clockAdvanced,
  conditionRemoved,
  hitPointsSpent,
  MINUTE,
  RAN_OUT,
  resourceGiven,
  resourceReceived,
  resourceSpent,
  xpSpent,
} from '@ledger/table';

/** Less time than this is the ticking of rounds and errands. */
const SHORTEST_LAPSE_TOLD = 60 * MINUTE;

/** These are story when someone says why, as with a bribe. Otherwise they are an arrow crossed off, or tidying up. */
const TOLD_WITH_A_REASON = new Set(
  [resourceSpent, xpSpent, hitPointsSpent, characterRetired].map(({ type }) => type),
);

/** Whether an event is of a type that is never part of the story. */
export const isMinor = (event: RecordedEvent, rulebook: Rulebook): boolean =>
  rulebook.events.get(event.type)?.minor === true || isImported(event, rulebook);

/** Whether an event is of a type that can be story, and is not this time. `seen` are its entry's visible events. */
function isRoutine(event: RecordedEvent, seen: readonly RecordedEvent[]): boolean {
  if (TOLD_WITH_A_REASON.has(event.type)) return !(isRecord(event.data) && event.data.reason);
  if (isEventOf(clockAdvanced, event)) return event.data.seconds < SHORTEST_LAPSE_TOLD;
  if (isEventOf(conditionRemoved, event)) return event.data.reason === RAN_OUT;
  return isEventOf(resourceReceived, event) && seen.some(({ type }) => type === resourceGiven.type);
}

/** Those of an entry's visible events that a story tells. */
export const withoutBookkeeping = (seen: readonly RecordedEvent[], rulebook: Rulebook): RecordedEvent[] =>
  seen.filter(
    (event) => !isMinor(event, rulebook) && !isRoutine(event, seen) && !rulebook.isEcho(event, seen),
  );

/** The same for an entry that was starred. Someone chose it, so it is told even if it is all bookkeeping. */
export function toldIfStarred(seen: readonly RecordedEvent[], rulebook: Rulebook): RecordedEvent[] {
  const told = withoutBookkeeping(seen, rulebook);
  return told.length > 0
    ? told
    : seen.filter((event) => !isEventOf(blank, event) && !isImported(event, rulebook));
}

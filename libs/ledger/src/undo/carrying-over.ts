import { type Outcome, type RecordedEvent, type Rulebook, type State } from '@ledger/rulebook';
import { drawnByServer, isDraw } from '@ledger/witness';
import { type Entry, firstSeqOf } from '../format/entry.js';
import { isSameJson } from '../format/same-events.js';
import { isSecret, withinEntry } from '../history/corrections.js';
import type { Timeline } from '../history/timeline.js';
import { ViewerFilter } from '../secrecy/viewer-filter.js';

/** An entry that has been decided again, from `state`, and has come out otherwise. */
interface Redecided {
  readonly entry: Entry;
  readonly before: readonly RecordedEvent[];
  readonly state: State;
  readonly outcome: Outcome;
  /** Whether that is because its own command has changed. */
  readonly isRetyped: boolean;
}

const drawsIn = (events: readonly RecordedEvent[]) =>
  events
    .filter(drawnByServer)
    .filter(isDraw)
    .map(({ data }) => [data.purpose, data.faces]);

/** Whether something that was secret would go to another audience. Nobody asked for that, and it could not be taken back. */
function movesASecret({ before, outcome }: Redecided, rulebook: Rulebook): boolean {
  const subjectOf = (event: RecordedEvent) => [event.type, ...rulebook.charactersIn(event)].join();
  const subjects = before.map(subjectOf);
  return outcome.events.some((event) => {
    const subject = subjectOf(event);
    const like = before.filter((_, index) => subjects[index] === subject);
    return like.length > 0 && like.every((was) => isSecret(was) && !isSameJson(was.audience, event.audience));
  });
}

/**
 * Whether the state would keep the number of an event that has no number of its own, or of a secret whose number was
 * another event's, or whether such a number has been disclosed. Disclosures go by number, and would show the wrong thing.
 */
function keepsAFalseNumber({ entry, state, outcome }: Redecided, timeline: Timeline): boolean {
  const hasMoved = (event: RecordedEvent) => {
    const stored = entry.events[event.seq - firstSeqOf(entry)];
    return (
      !stored ||
      (isSecret(event) && !(stored.type === event.type && isSameJson(stored.audience, event.audience)))
    );
  };
  const moved = outcome.events.filter(hasMoved);
  if (moved.length === 0) return false;
  if (
    withinEntry(moved, entry.seq).some(
      (event) => isSecret(event) && timeline.history.disclosuresOf(event.seq),
    )
  )
    return true;
  const events = outcome.events.map((event) => (hasMoved(event) ? { ...event, seq: 0 } : event));
  const { patches } = timeline.rulebook;
  return !isSameJson(
    patches.between(state, outcome.state),
    patches.between(state, timeline.fold(state, { events })),
  );
}

/** Throws, with the reason, unless an entry's new events can be put in the place of its old ones. */
export function checkCanRestate(
  redecided: Redecided,
  timeline: Timeline,
  { head, viewer }: ViewerFilter,
): void {
  const { entry, before, outcome, isRetyped } = redecided;
  const { history, rulebook } = timeline;
  // Restated secrets are stored for the GM.
  const gm = new ViewerFilter(timeline, head, viewer);
  if (!gm.seesAll(entry) || !gm.seesAll(outcome))
    throw new Error('It would change what is sealed from the GM.');
  if (!isSameJson(history.factsIn(before), history.factsIn(outcome.events)))
    throw new Error(
      'It would make another character, give one to another player, disclose something else or retitle a session.',
    );
  if (!isRetyped && !isSameJson(drawsIn(before), drawsIn(outcome.events)))
    throw new Error('It would draw differently.');
  if (!isRetyped && movesASecret(redecided, rulebook)) throw new Error('It would show a secret to others.');
  if (keepsAFalseNumber(redecided, timeline))
    throw new Error('It would renumber an event that later play refers to.');
}

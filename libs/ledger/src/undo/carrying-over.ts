import {
  blank,
  disclosed,
  entryCorrected,
  isEventOf,
  type Outcome,
  type RecordedEvent,
  type Rulebook,
  sessionAmended,
  sessionSummarized,
  type State,
} from '@ledger/rulebook';
import { drawnByServer, isDraw } from '@ledger/witness';
import { canonical } from '../format/chain.js';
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

type Read = (event: RecordedEvent, rulebook: Rulebook) => unknown[];

const rightsIn =
  (isCreation: boolean): Read =>
  (event, rulebook) => {
    const { character, player } = rulebook.rightsChangedBy(event) ?? {};
    const counts = player !== undefined && (rulebook.characterCreatedBy(event) !== undefined) === isCreation;
    return counts ? [[event.seq, event.type, character, player]] : [];
  };

/** What the history index takes from an entry as it is stored, with the reason that a restatement gets for changing it. */
const NOTED_ONCE: readonly (readonly [Read, string])[] = [
  [
    rightsIn(true),
    'It would make other characters, or give them to another player. To rename one, amend their sheet today.',
  ],
  [rightsIn(false), 'It would change who played a character, and so who has seen what. Assign them today.'],
  [
    (event) => (isEventOf(sessionAmended, event) ? [event.data] : []),
    "It would change a session's title. Amend the session again.",
  ],
  [
    (event) => (isEventOf(sessionSummarized, event) ? [event.data.number] : []),
    'It would change which session has a summary. Amend the session again.',
  ],
  [(event) => (isEventOf(entryCorrected, event) ? [event.data] : []), 'It would make up for another entry.'],
];

function checkKeepsWhatIsNoted({ entry, outcome }: Redecided, rulebook: Rulebook): void {
  const [stored, now] = [entry.events.map(rulebook.upcast), outcome.events.map(rulebook.upcast)];
  for (const [read, reason] of NOTED_ONCE) {
    const readAll = (events: readonly RecordedEvent[]) => events.flatMap((event) => read(event, rulebook));
    if (!isSameJson(readAll(stored), readAll(now))) throw new Error(reason);
  }
  // It may disclose less, since what it has let out stays known.
  const shown = new Set(disclosuresIn(stored));
  if (!disclosuresIn(now).every((one) => shown.has(one))) throw new Error('It would disclose other secrets.');
}

const disclosuresIn = (events: readonly RecordedEvent[]) =>
  events.flatMap((event) =>
    isEventOf(disclosed, event) ? event.data.events.map((seq) => canonical([seq, event.data.to])) : [],
  );

/** Whether something that was secret would go to another audience, which could not be taken back. A blank holds nothing. */
export function movesASecret(
  before: readonly RecordedEvent[],
  after: readonly RecordedEvent[],
  subjectOf: (event: RecordedEvent) => string,
): boolean {
  const subjects = before.map(subjectOf);
  return after.some((event) => {
    if (event.type === blank.type) return false;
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
    if (stored && timeline.rulebook.events.get(event.type)?.neverDisclosedByRules) return false;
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
  const { rulebook } = timeline;
  // Restated secrets are stored for the GM.
  const gm = new ViewerFilter(timeline, head, viewer);
  if (!gm.seesAll(entry) || !gm.seesAll(outcome))
    throw new Error('It would change what is sealed from the GM.');
  checkKeepsWhatIsNoted(redecided, rulebook);
  if (!isRetyped && !isSameJson(drawsIn(before), drawsIn(outcome.events)))
    throw new Error('It would draw differently.');
  const subjectOf = (event: RecordedEvent) => [event.type, ...rulebook.charactersIn(event)].join();
  if (!isRetyped && movesASecret(before, outcome.events, subjectOf))
    throw new Error('It would show a secret to others.');
  if (keepsAFalseNumber(redecided, timeline))
    throw new Error('It would renumber an event that later play refers to.');
}

import {
  EVERYONE,
  forbid,
  type Input,
  type Outcome,
  redact,
  redacted,
  type RedactInput,
  redactableWords,
  refuse,
  THE_PUBLIC,
  type Viewer,
} from '@ledger/rulebook';
import { type Entry, noteOf } from '../format/entry.js';
import { holdsWords, isRedactable } from '../format/erasure.js';
import type { StateAt, Timeline } from '../history/timeline.js';
import { ViewerFilter } from '../secrecy/viewer-filter.js';
import { forInsiders } from './insiders.js';
import { namedEntry } from './named-entry.js';

/** Whoever is refused here learns nothing of the entry. An author may redact what they do not see whole, such as a blind note. */
function checkMayRedact(entry: Entry, viewerFilter: ViewerFilter): void {
  const { id, role, reads } = viewerFilter.caller;
  const isAuthor = entry.command.by === id;
  if (
    viewerFilter.seesAll(entry)
      ? isAuthor || role !== 'player'
      : isAuthor && reads !== 'public' && isRedactable(entry)
  )
    return;
  forbid('not-yours-to-redact', 'Only whoever wrote the words may redact them, or a GM who can see them.');
}

function checkRedactable(entry: Entry): void {
  if (isRedactable(entry)) return;
  const remark =
    noteOf(entry) === undefined
      ? ''
      : ' Its remark is hashed together with the rest of its command, so erasing that could hide a roll or a number.';
  refuse(
    'not-redactable',
    `Entry ${entry.seq} is no note, whisper, handout or custom event, and only their words can be erased.${remark}`,
  );
}

export function checkRedaction(entry: Entry, timeline: Timeline, viewerFilter: ViewerFilter): void {
  checkMayRedact(entry, viewerFilter);
  checkRedactable(entry);
  if (timeline.history.redactions.of(entry.seq))
    refuse('already-redacted', `Entry ${entry.seq} is already redacted.`);
}

export function entryToRedact({ entry: seq }: Input<RedactInput>, { source, history }: Timeline) {
  return namedEntry(source, seq, history.upTo);
}

/**
 * Decides a redaction, for whoever sees any of the words. An archived campaign takes one too. The server sends one as
 * the admin, for words that have been redacted in another campaign.
 */
export function decideRedaction(
  entry: Entry,
  sender: Viewer,
  timeline: Timeline,
  head: StateAt,
  rules = timeline.rulebook.rules,
): Outcome {
  if (!rules.has(redactableWords)) refuse('not-redactable', 'These rules are older than redaction.');
  if (sender.role !== 'admin') timeline.rulebook.checkMaySend(redact, sender);
  checkRedaction(entry, timeline, new ViewerFilter(timeline, head, sender));
  const event = { seq: head.seq + 1, type: redacted.type, data: { entry: entry.seq } };
  const words = entry.events.filter((one) => holdsWords(one, entry.command));
  if (words.some(new ViewerFilter(timeline, head, THE_PUBLIC).seesEvent))
    return { events: [{ ...event, audience: EVERYONE }], state: head.state };
  return { events: forInsiders(event, entry, words, timeline), state: head.state };
}

import {
  type Audience,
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
import { isRedactable } from '../format/erasure.js';
import type { StateAt, Timeline } from '../history/timeline.js';
import { ViewerFilter } from '../secrecy/viewer-filter.js';
import { namedEntry } from './named-entry.js';

/** Whoever is refused here learns nothing of the entry. An author may redact a blind note, which they cannot see. */
function checkMayRedact(entry: Entry, viewerFilter: ViewerFilter): void {
  const { id, role, reads } = viewerFilter.caller;
  const isAuthor = entry.command.by === id;
  if (
    viewerFilter.seesAll(entry)
      ? isAuthor || role !== 'player'
      : isAuthor && reads !== 'public' && isRedactable(entry)
  )
    return;
  forbid('not-yours-to-redact', 'Only the author of a note may redact it, or a GM who can see it.');
}

function checkRedactable(entry: Entry): void {
  if (isRedactable(entry)) return;
  const remark =
    noteOf(entry) === undefined
      ? ''
      : ' Its remark is hashed together with the rest of its command, so erasing that could hide a roll or a number.';
  refuse(
    'not-redactable',
    `Entry ${entry.seq} is not a note, and only a note's words can be erased.${remark}`,
  );
}

/** Refuses a redaction, or gives its audience: those who see the entry that it names. */
export function audienceOfRedaction(entry: Entry, timeline: Timeline, viewerFilter: ViewerFilter): Audience {
  checkMayRedact(entry, viewerFilter);
  checkRedactable(entry);
  if (timeline.history.redactions.of(entry.seq))
    refuse('already-redacted', `Entry ${entry.seq} is already redacted.`);
  const table = new ViewerFilter(timeline, viewerFilter.head, THE_PUBLIC);
  return entry.events.find((event) => !table.seesEvent(event))?.audience ?? EVERYONE;
}

export function entryToRedact({ entry: seq }: Input<RedactInput>, { source, history }: Timeline) {
  return namedEntry(source, seq, history.upTo);
}

/**
 * Decides a redaction, which an archived campaign takes too. The server sends one as the admin, for a note that has been
 * redacted in another campaign.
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
  const audience = audienceOfRedaction(entry, timeline, new ViewerFilter(timeline, head, sender));
  const event = { seq: head.seq + 1, type: redacted.type, audience, data: { entry: entry.seq } };
  return { events: [event], state: head.state };
}

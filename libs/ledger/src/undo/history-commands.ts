import {
  type CommandDescription,
  disclosed,
  type DiscloseInput,
  type EventType,
  EVERYONE,
  type Input,
  type Outcome,
  redo,
  redone,
  refuse,
  type Rules,
  sealedFromEveryGm,
  undo,
  undone,
  unknown,
  type Viewer,
} from '@ledger/rulebook';
import { entryAt } from '../log/spans.js';
import type { StateAt, Timeline } from '../history/timeline.js';
import { ViewerFilter } from '../secrecy/viewer-filter.js';
import { entriesToRedo } from './redo.js';
import { entriesToUndo } from './undo.js';

export async function disclosure(
  { entry: seq }: Input<DiscloseInput>,
  timeline: Timeline,
  viewerFilter: ViewerFilter,
  rules: Rules,
) {
  const { source, history } = timeline;
  const entry =
    (seq <= viewerFilter.head.seq ? await entryAt(source, seq) : undefined) ?? unknown('entry', seq);
  const reading = rules.has(sealedFromEveryGm)
    ? new ViewerFilter(timeline, viewerFilter.head, viewerFilter.viewer)
    : viewerFilter;
  if (!reading.seesAll(entry))
    refuse('sealed-from-gm', `Entry ${seq} is sealed from you too, so it is not yours to show.`);
  const sealed = entry.events.filter(
    (event) => event.audience !== EVERYONE && !history.disclosuresOf(event.seq)?.includes(EVERYONE),
  );
  if (sealed.length === 0) refuse('nothing-sealed', `Everyone can already see all of entry ${seq}.`);
  // Whoever sees an erased entry must see its redaction, or they could not tell it from a forgery.
  const redaction = history.redactions.of(seq)?.seq ?? [];
  return { events: sealed.map((event) => event.seq).concat(redaction), to: EVERYONE, entry: seq } as const;
}

/** Decides an undo, a redo or a disclosure. Each emits one event, which the timeline applies to history. */
export async function decideHistoryCommand(
  command: CommandDescription,
  input: object,
  sender: Viewer,
  timeline: Timeline,
  head: StateAt,
  rules = timeline.rulebook.rules,
): Promise<Outcome> {
  timeline.rulebook.checkMaySend(command, sender);
  timeline.rulebook.checkPlayed(command, head.state);
  const viewerFilter = ViewerFilter.forSender(timeline, head, { id: sender.id, role: sender.role });
  const outcome = <D>({ type }: EventType<D>, data: D): Outcome => ({
    events: [{ seq: head.seq + 1, type, audience: EVERYONE, data }],
    state: head.state,
  });
  if (command.name === undo.name)
    return outcome(undone, { entries: await entriesToUndo(input, timeline, viewerFilter) });
  if (command.name === redo.name)
    return outcome(redone, { entries: await entriesToRedo(input, timeline, viewerFilter) });
  return outcome(disclosed, await disclosure(input as Input<DiscloseInput>, timeline, viewerFilter, rules));
}

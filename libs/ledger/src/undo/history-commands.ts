import {
  audienceOfRecipients,
  type CommandDescription,
  correct,
  type CorrectInput,
  disclosed,
  type DiscloseInput,
  type EventType,
  EVERYONE,
  type Input,
  inputCorrected,
  type Outcome,
  redo,
  redone,
  refuse,
  type Rules,
  sealedFromEveryGm,
  star,
  type StarInput,
  THE_PUBLIC,
  undo,
  undone,
  type Viewer,
  voided,
} from '@ledger/rulebook';
import type { StateAt, Timeline } from '../history/timeline.js';
import { ViewerFilter } from '../secrecy/viewer-filter.js';
import { replayCorrected } from './correct.js';
import { namedOutline } from './named-entry.js';
import { entriesToRedo } from './redo.js';
import { NOTHING_REPLAYED } from './replay.js';
import { restatingEvents } from './restating.js';
import { decideStar } from './stars.js';
import { entriesToUndo } from './undo.js';

/** The event of a disclosure. One to some members is a secret from the others. */
export async function disclosure(
  { entry: seq, to }: Input<DiscloseInput>,
  timeline: Timeline,
  viewerFilter: ViewerFilter,
  rules: Rules,
) {
  const { source, history } = timeline;
  const entry = await namedOutline(source, seq, viewerFilter.head.seq);
  const reading = rules.has(sealedFromEveryGm)
    ? new ViewerFilter(timeline, viewerFilter.head, viewerFilter.viewer)
    : viewerFilter;
  if (!reading.seesAll(entry))
    refuse('sealed-from-gm', `Entry ${seq} is sealed from you too, so it is not yours to show.`);
  const sealed = history.corrections
    .storedAndRestated(entry, viewerFilter.head.seq)
    .filter((event) => event.audience !== EVERYONE && !history.disclosuresOf(event.seq)?.includes(EVERYONE));
  if (sealed.length === 0 || history.unsealings.showsEvent(seq))
    refuse('nothing-sealed', `Everyone can already see all of entry ${seq}.`);
  if (history.reversals.countUpTo(entry.seq) > history.reversals.countUpTo(entry.seq - 1))
    refuse(
      'not-disclosable',
      `Entry ${seq} may hold copies of any secret since the entry that it changes. Disclose those entries one by one, and each is shown as corrected.`,
    );
  // Whoever sees an erased entry must see its redaction, or they could not tell it from a forgery.
  const redaction = history.redactions.of(seq)?.event ?? [];
  const { head, caller } = viewerFilter;
  const data = {
    events: [...new Set(sealed.map((event) => event.seq).concat(redaction))],
    to: to ? ({ gm: true, members: to } as const) : EVERYONE,
    entry: seq,
  };
  const audience = audienceOfRecipients({ state: head.state, sender: caller }, to);
  return { seq: head.seq + 1, type: disclosed.type, audience, data };
}

async function isPublic(seq: number, timeline: Timeline, head: StateAt): Promise<boolean> {
  const entry = await namedOutline(timeline.source, seq, head.seq);
  const events = timeline.history.corrections.storedAndRestated(entry, head.seq);
  return new ViewerFilter(timeline, head, THE_PUBLIC).seesAll({ events });
}

/** Decides an undo, a redo, a correction, a disclosure or a star. The timeline applies their events to history. */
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
  if (command.name === star.name)
    return { events: await decideStar(input as Input<StarInput>, timeline, head, sender), state: head.state };
  const viewerFilter = ViewerFilter.forSender(timeline, head, { id: sender.id, role: sender.role });
  const outcome = <D>({ type }: EventType<D>, data: D, replayed = NOTHING_REPLAYED): Outcome => ({
    events: [{ type, audience: EVERYONE, data } as const, ...restatingEvents(replayed)].map(
      (event, index) => ({
        seq: head.seq + 1 + index,
        ...event,
      }),
    ),
    state: head.state,
  });
  if (command.name === undo.name || command.name === redo.name) {
    const [type, find] = command.name === undo.name ? [undone, entriesToUndo] : [redone, entriesToRedo];
    const { entries, replayed } = await find(input, timeline, viewerFilter);
    return outcome(type, { entries }, replayed);
  }
  if (command.name === correct.name) {
    const correcting = input as Input<CorrectInput>;
    const replayed = await replayCorrected(correcting, sender, timeline, viewerFilter);
    const { entry, reason = null } = correcting;
    const told = { entry, by: sender.id, reason: (await isPublic(entry, timeline, head)) ? reason : null };
    return outcome(correcting.input ? inputCorrected : voided, told, replayed);
  }
  const events = [await disclosure(input as Input<DiscloseInput>, timeline, viewerFilter, rules)];
  return { events, state: timeline.fold(head.state, { events }) };
}

import {
  asToldTo,
  badField,
  type Command,
  type CorrectInput,
  DrawsDifferently,
  type Input,
  type Keyed,
  lookup,
  malformed,
  messageOf,
  readInput,
  Refusal,
  refuse,
  THE_PUBLIC,
  type Viewer,
  type WithGame,
} from '@ledger/rulebook';
import { type Entry, firstSeqOf } from '../format/entry.js';
import { isSameJson } from '../format/same-events.js';
import type { Timeline } from '../history/timeline.js';
import { ViewerFilter } from '../secrecy/viewer-filter.js';
import { checkNotBlocked } from './blocked.js';
import { checkUndoDepth, entriesSince } from './depth.js';
import { namedEntry } from './named-entry.js';
import { type Blocker, replay, type Replayed } from './replay.js';
import { Revision } from './revision.js';
import { isDecidedByRules, isUndoable } from './undoable.js';

type Correcting = Input<CorrectInput>;

/** The sender's remark is theirs, and their entropy went into dice that stay. */
const FIXED_FIELDS = ['note', 'entropy'];

async function findTarget(seq: number, timeline: Timeline, head: number) {
  const { rulebook, history, source } = timeline;
  const entry = await namedEntry(source, seq, head);
  const command = rulebook.commands.get(entry.command.name);
  const corrected = history.corrections.at(seq)?.entry;
  if (corrected !== undefined)
    refuse(
      'not-correctable',
      `Entry ${seq} is itself a correction. Undo it, or correct entry ${corrected} again.`,
    );
  if (!command || !isDecidedByRules(command) || !isUndoable(entry, rulebook))
    refuse(
      'not-correctable',
      `Entry ${seq} is outside undo, as members, keys and undos are, so it stands as it is.`,
    );
  return { entry, command };
}

/** Errors in an old command's fields, as errors in the fields of `input`. */
function underInput(error: unknown): unknown {
  const errors = error instanceof Refusal ? error.particulars.errors : undefined;
  return errors
    ? malformed(errors.map(({ field, message }) => ({ field: `input.${field}`, message })))
    : error;
}

/** An entry's input as it stands, and with some fields replaced. The GM must not probe what is sealed from them. */
function retype(
  entry: Entry,
  command: WithGame<Command>,
  fields: Keyed<unknown>,
  timeline: Timeline,
  gm: ViewerFilter,
) {
  if (!new ViewerFilter(timeline, gm.head, gm.viewer).seesAll(entry))
    refuse('sealed-from-gm', `Entry ${entry.seq} is sealed from you, so you can void it but not change it.`);
  // A redaction could not reach the new words, which would be in the correction's entry.
  if (command.redactable)
    refuse('not-correctable', `Entry ${entry.seq} holds words. Void it or redact it, and write them again.`);
  const before = new Revision(timeline.history, gm.head.seq, {}).inputOf(entry, command) as Keyed<unknown>;
  try {
    return { before, after: readInput(command.input, { ...before, ...fields }) as Keyed<unknown> };
  } catch (error) {
    throw underInput(error);
  }
}

/** A correction as it is decided and recorded: its fields tidied, and with ids in place of aliases, as any command's are. */
export async function withIdsInCorrection(
  typed: Correcting,
  timeline: Timeline,
  viewerFilter: ViewerFilter,
): Promise<Correcting> {
  const { head, caller: sender } = viewerFilter;
  if (!typed.input || sender.role !== 'gm') return typed;
  const { entry, command } = await findTarget(typed.entry, timeline, head.seq);
  const { after } = retype(entry, command, typed.input, timeline, viewerFilter);
  const seq = firstSeqOf(entry);
  const { state } = await timeline.stateAt(seq - 1, head.seq);
  const resolved = timeline.rulebook.withIds(command, after, { state, sender, seq }) as Keyed<unknown>;
  const fields = Object.keys(typed.input).map((name) => [name, lookup(resolved, name) ?? null] as const);
  return { ...typed, input: Object.fromEntries(fields) };
}

function checkChanges(...of: Parameters<typeof retype>): void {
  const { before, after } = retype(...of);
  for (const field of FIXED_FIELDS)
    if (before[field] !== after[field]) badField(`input.${field}`, 'stays as it was sent; leave it out');
  if (isSameJson(before, after)) refuse('nothing-to-change', `That is what entry ${of[0].seq} already says.`);
}

/** Whoever is shown an entry sees its corrections too. After an unsealing, that would give away a secret of today's. */
function checkStaysSecret(entry: Entry, timeline: Timeline, { head }: ViewerFilter): void {
  if (!timeline.history.unsealings.showsEvent(entry.seq)) return;
  const events = timeline.history.corrections.storedAndRestated(entry, head.seq);
  if (!new ViewerFilter(timeline, head, { ...THE_PUBLIC, staysSealed: true }).seesAll({ events }))
    refuse(
      'not-correctable',
      `Entry ${entry.seq} has been unsealed, so everyone would see its new secrets. Void it, or put it right from today on.`,
    );
}

/** The corrected command itself does not stand. A refusal by its rule is the one that its sender would have had. */
function refuseCorrected({ entry, cause }: Blocker, sender: Viewer): never {
  if (cause instanceof Refusal && cause.kind === 'malformed') throw underInput(cause);
  const advice = cause instanceof DrawsDifferently ? ` ${cause.advice}` : '';
  const whose =
    cause instanceof Refusal && cause.kind === 'forbidden'
      ? ' It keeps its sender, who would have been told:'
      : '';
  const code = cause instanceof Refusal ? cause.code : 'not-correctable';
  const detail = `Entry ${entry.seq} cannot be corrected like that.${whose} ${messageOf(cause)}${advice}`;
  const kind = cause instanceof Refusal && cause.kind === 'unknown' ? 'unknown' : 'against-the-rules';
  throw asToldTo(sender, new Refusal(kind, code, detail));
}

/** Works out the play since an entry again, as if the entry had been typed otherwise, or not at all. */
export async function replayCorrected(
  { entry: seq, input, void: voids = false }: Correcting,
  sender: Viewer,
  timeline: Timeline,
  viewerFilter: ViewerFilter,
  checkDepth = checkUndoDepth,
): Promise<Replayed> {
  if (input && voids) badField('input', 'and void cannot both be given');
  if (!input && !voids) badField('input', 'or void is required');
  const { history } = timeline;
  const head = viewerFilter.head.seq;
  const { entry, command } = await findTarget(seq, timeline, head);
  if (history.reversals.isUndone(seq, head))
    refuse('already-undone', `Entry ${seq} is already undone or voided.`);
  if (input) {
    checkChanges(entry, command, input, timeline, viewerFilter);
    checkStaysSecret(entry, timeline, viewerFilter);
  }

  const since = await entriesSince(timeline, head, seq - 1, checkDepth);
  const revision = new Revision(history, head, { corrects: { entry: seq, input } });
  const replayed = await replay(revision, since, timeline, viewerFilter);
  const first = replayed.firstBlocker;
  if (first?.entry.seq === seq) refuseCorrected(first, sender);
  // A rule's reason may rest on any secret that the GM can read.
  const mayBeTold =
    first &&
    sender.reads !== 'public' &&
    new ViewerFilter(timeline, viewerFilter.head, sender).seesAll(first.entry);
  const why = mayBeTold ? `In entry ${first.entry.seq}: ${messageOf(first.cause)}` : undefined;
  checkNotBlocked(replayed.blockers, 'Correct or void that first.', why);
  return replayed;
}

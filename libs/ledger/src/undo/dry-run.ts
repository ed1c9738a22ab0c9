import {
  type CommandDescription,
  correct,
  type CorrectInput,
  type DiscloseInput,
  type HistoryDryRun,
  type Input,
  isolate,
  type Quote,
  recipientsText,
  redact,
  type RedactInput,
  redo,
  Refusal,
  star,
  type StarInput,
  undo,
  type Verdict,
} from '@ledger/rulebook';
import type { Timeline } from '../history/timeline.js';
import type { ViewerFilter } from '../secrecy/viewer-filter.js';
import { replayCorrected, withIdsInCorrection } from './correct.js';
import { checkUndoDepth, type DepthCheck } from './depth.js';
import { disclosure } from './history-commands.js';
import { previewOf, whatWouldBeShown } from './preview.js';
import { checkRedaction, entryToRedact } from './redact.js';
import { entriesToRedo, findUndo } from './redo.js';
import { decideStar } from './stars.js';
import { whatStaysKnown } from './stays-known.js';
import { entriesToUndo } from './undo.js';

/**
 * How far offers look back: this many entries for each of a request's first undos and redos, and this many events for
 * all of them together. Sending one looks all the way, and so does a request's first correction, for its preview.
 */
const OFFER_LIMITS = { reversals: 10, entries: 100, events: 2000 };

const TOO_DEEP = new Error('An offer has looked as far back as it may.');

const warnings = (...texts: (string | undefined)[]): Quote[] =>
  texts.flatMap((text) => (text === undefined ? [] : { kind: 'warning', text }));

/** Gives the dry runs of one request's commands about history. */
export function historyDryRuns(timeline: Timeline, viewerFilter: ViewerFilter): HistoryDryRun {
  const left = { ...OFFER_LIMITS };
  const checkDepth: DepthCheck = ({ seq, firstSeq }, count) => {
    if (left.reversals < 0 || left.events <= 0 || count > OFFER_LIMITS.entries) throw TOO_DEEP;
    left.events -= seq - firstSeq + 1;
  };

  let hasCorrected = false;
  async function correction(typed: Input<CorrectInput>): Promise<Partial<Verdict>> {
    const depth = hasCorrected ? checkDepth : checkUndoDepth;
    if (hasCorrected && --left.reversals < 0) throw TOO_DEEP;
    hasCorrected = true;
    const input = await withIdsInCorrection(typed, timeline, viewerFilter);
    const replayed = await replayCorrected(input, viewerFilter.caller, timeline, viewerFilter, depth);
    return {
      entries: [...new Set([input.entry, ...replayed.differences.map(({ entry }) => entry)])],
      quotes: warnings(
        await whatStaysKnown([input.entry], timeline, viewerFilter),
        whatWouldBeShown(replayed, timeline, viewerFilter),
      ),
      ...(await previewOf(replayed, timeline, viewerFilter)),
    };
  }

  async function dryRun({ name }: CommandDescription, input: object): Promise<Partial<Verdict>> {
    if (name === correct.name) return correction(input as Input<CorrectInput>);
    if (name === star.name) {
      await decideStar(input as Input<StarInput>, timeline, viewerFilter.head, viewerFilter.caller);
      return {};
    }
    if (name === redact.name) {
      checkRedaction(await entryToRedact(input as Input<RedactInput>, timeline), timeline, viewerFilter);
      return {
        quotes: warnings(
          'The words are erased for good, also in forks and imported copies. What Discord or a saved export has is out of reach',
        ),
      };
    }
    if (name !== undo.name && name !== redo.name) {
      const asked = input as Input<DiscloseInput>;
      await disclosure(asked, timeline, viewerFilter, timeline.rulebook.rules);
      const whom = asked.to ? isolate(recipientsText(asked.to, viewerFilter.names)) : 'Everyone';
      return { quotes: warnings(`${whom} will see this for good: no undo takes it back`) };
    }
    left.reversals--;
    const find = name === redo.name ? entriesToRedo : entriesToUndo;
    const { entries, replayed } = await find(input, timeline, viewerFilter, checkDepth);
    const known = name === undo.name ? await whatStaysKnown(entries, timeline, viewerFilter) : undefined;
    return {
      entries,
      quotes: warnings(known, whatWouldBeShown(replayed, timeline, viewerFilter)),
      ...(await previewOf(replayed, timeline, viewerFilter)),
    };
  }

  return async (command, input) => {
    const verdict = await dryRun(command, input).catch((error: unknown) => {
      if (error instanceof Refusal && error.kind !== 'unavailable') return { refusal: error };
      if (error !== TOO_DEEP) throw error;
      if (command.name !== redo.name)
        return { quotes: warnings('If this revealed anything, that stays known'), checked: false };
      const reversed = left.reversals < 0 ? undefined : findUndo(input, timeline, viewerFilter.head.seq);
      return { entries: reversed?.entries, checked: false };
    });
    return { quotes: [], dice: [], checked: true, ...verdict };
  };
}

import {
  type CommandDescription,
  type DiscloseInput,
  type Input,
  type OfferHost,
  type Quote,
  redo,
  Refusal,
  undo,
} from '@ledger/rulebook';
import type { Timeline } from '../history/timeline.js';
import type { ViewerFilter } from '../secrecy/viewer-filter.js';
import { disclosure } from './history-commands.js';
import { TOO_FAR_BACK } from './reach.js';
import { entriesToRedo } from './redo.js';
import { whatStaysKnown } from './stays-known.js';
import { entriesToUndo } from './undo.js';

/** An offer looks this many entries back, for this many of a request's undos and redos. Sending one looks all the way. */
const OFFER_DEPTH = 100;
const MOST_REVERSALS = 10;

const warning = (text: string): Quote[] => [{ kind: 'warning', text }];

/** Gives the dry runs of one request's undos, redos and disclosures. */
export function historyDryRuns(timeline: Timeline, viewerFilter: ViewerFilter): OfferHost['dryRunOnHistory'] {
  let reversals = 0;

  async function quotesFor({ name }: CommandDescription, input: object): Promise<Quote[]> {
    if (name !== undo.name && name !== redo.name) {
      await disclosure(input as Input<DiscloseInput>, timeline, viewerFilter, timeline.rulebook.rules);
      return warning('Everyone will see this for good: no undo takes it back');
    }
    const depth = ++reversals > MOST_REVERSALS ? 0 : OFFER_DEPTH;
    if (name === redo.name) {
      await entriesToRedo(input, timeline, viewerFilter, depth);
      return [];
    }
    const entries = await entriesToUndo(input, timeline, viewerFilter, depth);
    const known = await whatStaysKnown(entries, timeline, viewerFilter);
    return known === undefined ? [] : warning(known);
  }

  return async (command, input) => {
    try {
      return { quotes: await quotesFor(command, input), dice: [], checked: true };
    } catch (error) {
      if (!(error instanceof Refusal) || error.kind === 'unavailable') throw error;
      if (error.code !== TOO_FAR_BACK) return { refusal: error, quotes: [], dice: [], checked: true };
      const quotes = command.name === undo.name ? warning('If this revealed anything, that stays known') : [];
      return { quotes, dice: [], checked: false };
    }
  };
}

import { Offers } from '@ledger/rulebook';
import { eventLoopYielder } from '../concurrency/event-loop.js';
import { ViewerFilter } from '../secrecy/viewer-filter.js';
import { historyDryRuns } from '../undo/dry-run.js';
import type { Reader } from './reader.js';

/** The offers of one request, to a reader of the present. They stop when the signal aborts. */
export function offersTo(reader: Reader, signal?: AbortSignal): Offers {
  const yieldIfDue = eventLoopYielder();
  const { timeline } = reader.projection;
  const { head, caller } = reader.viewerFilter;
  return new Offers(
    reader.rulebook,
    reader.viewContext(),
    { sender: caller, seq: head.seq + 1 },
    {
      pause() {
        signal?.throwIfAborted();
        return yieldIfDue();
      },
      dryRunOnHistory: historyDryRuns(timeline, ViewerFilter.forSender(timeline, head, caller)),
    },
  );
}

import { nextTurn } from '../concurrency/event-loop.js';
import type { Entry } from '../format/entry.js';
import { BLOCK } from '../log/spans.js';
import type { Credential } from '../aggregate/head.js';
import type { Aggregate } from '../aggregate/aggregate.js';
import { ViewerFilter } from '../secrecy/viewer-filter.js';

/** Small, since each of a thousand followers may be holding one for a slow reader. */
const CHUNK_SIZE = 32 * 1024;

/** The next few entries, with the follower's rights as they stand now. Pass them through the filter before waiting. */
export interface Followed {
  readonly entries: readonly Entry[];
  readonly viewerFilter: ViewerFilter;
}

/**
 * A catch-up subscription. The follower pulls from the log at its own pace and is only woken by new entries, so it can
 * neither miss one nor build up a queue. It throws once the credential is refused or the log cannot be read.
 */
export async function* follow(
  aggregate: Aggregate,
  credential: Credential,
  after: number,
  signal: AbortSignal,
): AsyncGenerator<Followed, void> {
  let resume: (() => void) | undefined;
  const wake = () => resume?.();
  const { dependsOn } = credential;
  const subscriptions = [aggregate.subscribe(wake), dependsOn?.subscribe(wake)];
  signal.addEventListener('abort', wake);
  try {
    for (let cursor = after, isBehind = true; ;) {
      // One that is catching up takes turns with other long work. So do hundreds that start together.
      if (isBehind) await nextTurn();
      if (signal.aborted) return;
      aggregate.checkReadable({ evenIfDamaged: true });
      isBehind = false;
      if (cursor >= aggregate.head.seq) {
        if (dependsOn) credential(aggregate.head);
        await new Promise<void>((resolve) => (resume = resolve));
        continue;
      }
      const { seq: newest } = aggregate.head;
      const { entries, upTo } = await aggregate.log.read(
        cursor,
        Math.min(cursor + 2 * BLOCK, newest),
        CHUNK_SIZE,
      );
      isBehind = upTo < newest;
      if (dependsOn) await dependsOn.refresh();
      const { timeline, head } = aggregate;
      if (entries.length > 0)
        yield { entries, viewerFilter: new ViewerFilter(timeline, head, credential(head)) };
      cursor = upTo;
    }
  } finally {
    signal.removeEventListener('abort', wake);
    for (const unsubscribe of subscriptions) unsubscribe?.();
  }
}

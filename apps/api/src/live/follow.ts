import { setImmediate as nextTurn } from 'node:timers/promises';
import { PAGE } from '@ledger/ledger';
import type { Visit } from '../access/visit.js';
import type { EventStream } from './event-stream.js';
import { messageFor, sightNow } from './messages.js';

/**
 * Sends every entry after a cursor, in order, and then each new one. The stream reads the log at its own pace rather
 * than being pushed to, so it can neither miss an entry nor build up a queue.
 */
export function follow(visit: Visit, stream: EventStream, after: number): void {
  const { projection } = visit.campaign;
  let cursor = after;
  let sending = false;

  async function catchUp(): Promise<void> {
    sending = true;
    try {
      while (cursor < projection.head.seq && !stream.ended.aborted) {
        const upTo = Math.min(cursor + PAGE, projection.head.seq);
        const entries = await projection.log.between(cursor, upTo);
        const sight = sightNow(visit);
        cursor = upTo;
        await stream.send(entries.map((entry) => messageFor(sight, entry)).join(''));
        if (cursor < projection.head.seq) await nextTurn();
      }
    } catch {
      // The key was revoked or the store is away. The reader's reconnection gets the status that says which.
      stream.end();
    }
    sending = false;
  }

  const wake = () => void (sending || catchUp());
  stream.onEnd(projection.watch(wake));
  wake();
}

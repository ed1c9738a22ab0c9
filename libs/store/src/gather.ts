import { setImmediate as nextTurn } from 'node:timers/promises';

const MAX_TURNS = 16;

/**
 * Lets a queue fill for as long as each turn of the event loop adds to it, so that more of it shares one fsync. It
 * waits for nothing that has not arrived, so a lone item loses one turn and no time.
 */
export async function gather(queue: readonly unknown[]): Promise<void> {
  for (let turns = 0, before = 0; queue.length > before && turns < MAX_TURNS; turns++) {
    before = queue.length;
    await nextTurn();
  }
}

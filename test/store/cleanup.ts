import { openStore } from '@ledger/store';
import { afterTest } from '@test/after-test';

export { afterTest };

/** Opens a store that is closed when the test ends. */
export async function open(url) {
  const store = await openStore(url);
  afterTest(() => store.close());
  return store;
}

/** Starts a server, a relay or a kind of store that is stopped when the test ends. */
export async function started(starting) {
  const running = await starting;
  afterTest(() => running.stop());
  return running;
}

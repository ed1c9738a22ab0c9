import { openStore } from '@ledger/store';
import { ALLOW_RECEIVER } from '@test/receiver';
import { Server } from '@test/server';
import { filesHolding, storeHolding } from '@test/traces';

/** Runs two servers on one store for a suite, hands them to `onStart`, and gives the places that still hold a word. */
export function withTwoServers(
  kind,
  onStart: (started: { one: Server; other: Server; store; running }) => void,
) {
  let running, store;
  let servers: Server[] = [];

  beforeAll(async () => {
    running = await kind.start();
    store = await openStore(running.url);
    servers = await Promise.all([1, 2].map(() => Server.start({ store: running.url, args: ALLOW_RECEIVER })));
    onStart({ one: servers[0], other: servers[1], store, running });
  });
  afterAll(async () => {
    await Promise.all([...servers.map((server) => server.stop()), store?.close()]);
    await running?.stop();
  });

  const inStore = (word) => storeHolding(word, kind, running, store);
  const tracesOf = async (word) => [
    ...(await inStore(word)),
    ...servers.flatMap(({ folder }) => filesHolding(word, folder)),
  ];
  return { inStore, tracesOf };
}

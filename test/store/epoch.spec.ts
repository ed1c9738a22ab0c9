import { NO_STREAM } from '@ledger/store';
import { pooledPostgres } from '@test/postgres-pooler';
import { describeEachStore, eventStoreDbDouble, postgres, storeKinds } from '@test/stores';
import { open, started } from './cleanup.js';
import { eventually, newStream, records, settle } from './records.js';

async function opened(kind) {
  const server = await started(kind.start());
  return { server, store: await open(server.url), other: await open(server.url) };
}

describeEachStore(
  'the epoch',
  (kind) => {
    it('stays the same through appends, whoever makes them', async () => {
      const { store, other } = await opened(kind);
      const before = await store.epoch();
      for (const writer of [store, other]) {
        await writer.append(newStream(), NO_STREAM, records('1', '2'));
        await settle();
        expect(await store.epoch()).toBe(before);
      }
    });
  },
  [...storeKinds, pooledPostgres],
);

describeEachStore(
  'the epoch of a database server',
  (kind) => {
    it('changes when the server starts again, though no call failed meanwhile', async () => {
      const { server, store } = await opened(kind);
      const before = await store.epoch();
      await server.shutDown();
      await server.startAgain();
      await eventually(async () => expect(await store.epoch()).not.toBe(before));
    });
  },
  [postgres, eventStoreDbDouble],
);

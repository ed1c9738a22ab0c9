import { NO_STREAM, openStore, StoreUnavailable, StreamDeleted } from '@ledger/store';
import { pooledPostgres } from '@test/postgres-pooler';
import { describeEachStore, eventStoreDbDouble, storeKinds } from '@test/stores';
import { dataOf, eventually, newStream, outcome, record, records } from './records.js';

describeEachStore('the store contract for removing records', contract, [...storeKinds, pooledPostgres]);

const numbers = (count) => records(...Array.from({ length: count }, (_, n) => `${n}`));

function contract(kind) {
  let server, store, other, stream;

  beforeAll(async () => {
    server = await kind.start();
    [store, other] = await Promise.all([openStore(server.url), openStore(server.url)]);
  });
  afterAll(async () => {
    await Promise.all([store?.close(), other?.close()]);
    await server?.stop();
  });
  beforeEach(() => {
    stream = newStream();
  });

  it('reads the last record', async () => {
    expect(await store.readLast(stream)).toBeUndefined();
    await store.append(stream, NO_STREAM, numbers(3));
    expect(await other.readLast(stream)).toEqual({
      revision: 2,
      type: 'note.written',
      data: '2',
      metadata: '{}',
    });
  });

  it('truncates a stream, whose other records keep their revisions', async () => {
    await store.append(stream, NO_STREAM, numbers(1200));
    await Promise.all([store.truncate(stream, 1198), other.truncate(stream, 700)]);
    expect((await other.read(stream, 0, { count: 1 })).records).toMatchObject([{ revision: 1198 }]);
    for (const stale of [NO_STREAM, 5, 1197, 1198])
      expect(await outcome(other.append(stream, stale, records('9')))).toBe('WrongRevision');
    await other.append(stream, 1199, records('1200'));
    expect(await dataOf(store, stream)).toEqual(['1198', '1199', '1200']);
  });

  it('never truncates the last record, nor any that comes later', async () => {
    await store.truncate(stream, 10);
    await store.append(stream, NO_STREAM, numbers(3));
    await store.truncate(stream, 10);
    const next = records('3');
    await store.append(stream, 2, next);
    await other.append(stream, 2, next);
    expect(await dataOf(store, stream)).toEqual(['2', '3']);
  });

  it('deletes a stream for good, and no other', async () => {
    await store.append(stream, NO_STREAM, numbers(1200));
    await store.append(`${stream}.more`, NO_STREAM, numbers(2));
    await Promise.all([store.delete(stream), other.delete(stream)]);
    await store.truncate(stream, 5);
    await store.purge();
    for (const from of [0, 1200])
      await expect(other.read(stream, from, { count: 1 })).rejects.toThrow(StreamDeleted);
    await expect(other.readLast(stream)).rejects.toThrow(StreamDeleted);
    for (const expected of [NO_STREAM, 0, 1199])
      expect(await outcome(other.append(stream, expected, records('9')))).toBe('WrongRevision');
    expect(await dataOf(other, `${stream}.more`)).toEqual(['0', '1']);
  });

  it('closes the name of a stream that has no records yet', async () => {
    await store.delete(stream);
    expect(await outcome(other.append(stream, NO_STREAM, records('0')))).toBe('WrongRevision');
  });

  it('stops a writer that races the deletion', async () => {
    await store.append(stream, NO_STREAM, numbers(600));
    const writing = (async () => {
      for (let last = 599; ; last++) await other.append(stream, last, records('0'));
    })();
    expect(await Promise.all([outcome(writing), store.delete(stream)])).toEqual(['WrongRevision', undefined]);
  });

  it("tells another process's follower of a deletion", async () => {
    await store.append(stream, NO_STREAM, numbers(1));
    let found;
    const stop = other.follow(stream, async () => (found = await outcome(other.readLast(stream))));
    await eventually(() => expect(found).toBe('done'));
    await store.delete(stream);
    await eventually(() => expect(found).toBe('StreamDeleted'));
    stop();
  });

  const blank = (revision) => ({
    revision,
    type: 'note.erased',
    data: '"gone"',
    metadata: '{"erased":true}',
  });

  it('replaces records for every process, which goes on with the same revisions and ids', async () => {
    const sent = numbers(600);
    await store.append(stream, NO_STREAM, sent.slice(0, 599));
    await other.append(stream, 598, sent.slice(599));
    let last;
    const unfollow = other.follow(
      stream,
      async () => (last = await other.readLast(stream).catch(() => last)),
    );
    await store.redact(stream, [blank(7), blank(5000)]);
    await store.redact(stream, [blank(7), blank(550)]);

    expect(await outcome(other.append(stream, 598, sent.slice(599)))).toBe('done');
    expect(await outcome(other.append(stream, 598, records('9')))).toBe('WrongRevision');
    await store.append(stream, 599, records('600'));
    await eventually(() => expect(last.data).toBe('600'));
    unfollow();
    expect((await other.read(stream, 7, { count: 1 })).records).toEqual([blank(7)]);
    const expected = numbers(601).map(({ data }, n) => (n === 7 || n === 550 ? '"gone"' : data));
    expect(await dataOf(other, stream)).toEqual(expected);
    expect(await other.list(stream.slice(0, -1))).toEqual([stream]);

    await other.delete(stream);
    expect(await outcome(store.readLast(stream))).toBe('StreamDeleted');
  });

  it('loses no append, and no replacement, when they race', async () => {
    await store.append(stream, NO_STREAM, numbers(600));
    let isRedacting = true;
    const redacting = Promise.all([store.redact(stream, [blank(1)]), other.redact(stream, [blank(2)])]);
    void Promise.allSettled([redacting]).then(() => (isRedacting = false));
    let count = 600;
    for (; isRedacting || count < 605; count++)
      await (count % 2 ? store : other).append(stream, count - 1, records(`${count}`));
    await redacting;
    const expected = numbers(count).map(({ data }, n) => (n === 1 || n === 2 ? '"gone"' : data));
    expect(await dataOf(store, stream)).toEqual(expected);
  });

  it('lists the streams whose names go on from a prefix, without the deleted ones', async () => {
    for (const suffix of ['', '.b', '.gone', '-c'])
      await store.append(stream + suffix, NO_STREAM, [record(), record('{}', { type: 'thing.made' })]);
    await store.append(`${stream}.a`, NO_STREAM, [record('{}', { type: 'thing.made' })]);
    await store.delete(`${stream}.gone`);
    expect(await other.list(stream)).toEqual([`${stream}-c`, `${stream}.a`, `${stream}.b`]);
    expect(await other.list(`${stream}.`)).toEqual([`${stream}.a`, `${stream}.b`]);
    expect(await other.list(stream, 'thing.made')).toEqual([`${stream}.a`]);
  });
}

// A move of this stream is five writes: its listing, the copy, the commit, the note of it and the old copy's deletion.
it.each([0, 1, 2, 3, 4])(
  'finishes a copy in the EventStoreDB double that stops after %i writes',
  async (writes) => {
    const { url, double, stop } = await eventStoreDbDouble.start();
    const [store, other] = [await openStore(url), await openStore(url)];
    const stream = newStream();
    const blank = [{ revision: 0, type: 'note.erased', data: '"gone"', metadata: '{}' }];
    try {
      await store.append(stream, NO_STREAM, records('"Quince"', '"Damson"'));
      const stopNext = () => double.inject(writes === 4 ? 'tombstone' : 'append', 'denied');
      let left = writes;
      if (left === 0) stopNext();
      double.log.subscribers.add(() => --left === 0 && stopNext());
      await expect(store.redact(stream, blank)).rejects.toThrow(StoreUnavailable);

      await other.append(stream, 1, records('"Sloe"'));
      await other.redact(stream, blank);
      expect(await dataOf(store, stream)).toEqual(['"gone"', '"Damson"', '"Sloe"']);
      await store.purge();
      expect(double.log.text()).not.toContain('Quince');
      await store.delete(stream);
      await store.purge();
      expect(double.log.text()).not.toContain('Damson');
    } finally {
      await Promise.all([store.close(), other.close()]);
      await stop();
    }
  },
);

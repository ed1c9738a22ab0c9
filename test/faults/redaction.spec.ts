import { setImmediate as nextTurn } from 'node:timers/promises';
import { Witness } from '@ledger/witness';
import { withReceiver } from '@test/receiver';
import { Server } from '@test/server';
import { describeEachStore } from '@test/stores';
import { filesHolding } from '@test/traces';
import { eventually } from '../store/records.js';
import { withTwoServers } from './two-servers.js';

describeEachStore('redacting a note', (kind) => {
  let store, one: Server, other: Server;
  const { inStore, tracesOf } = withTwoServers(kind, (started) => ({ one, other, store } = started));
  const listening = withReceiver();

  /** A campaign and its fork, with a note that is in the store, in both servers' search and in a witness's past. */
  async function played(word) {
    const table = await one.table({ rulesets: [] });
    const headers = { 'idempotency-key': word };
    const { seq: entry } = await table.ana.ok(
      'POST',
      '/commands/note.add',
      { text: `I live on ${word} lane.` },
      headers,
    );
    await Promise.all(Array.from({ length: 150 }, () => table.gm.send('note.add', { text: 'Rain' })));
    const { key: forkKey } = await table.gm.ok('POST', '/forks', {});
    for (const server of [one, other]) {
      for (const key of [table.gm.key, forkKey])
        expect(await server.caller(key).all(`/entries?q=${word}`)).toHaveLength(1);
      expect(filesHolding(word, server.folder)).not.toEqual([]);
    }
    expect(await inStore(word)).not.toEqual([]);
    const witness = new Witness({ url: other.url, key: table.ben.key });
    await witness.catchUp();

    async function expectGone() {
      await eventually(async () => expect(await tracesOf(word)).toEqual([]));
      for (const caller of [one, other].flatMap((server) =>
        [table.gm.key, forkKey].map((key) => server.caller(key)),
      )) {
        expect(await caller.all(`/entries?q=${word}`)).toEqual([]);
        expect(await caller.get('/export')).not.toContain(word);
        expect(await caller.get('/verification')).toMatchObject({
          sound: true,
          unchecked: 0,
          erased: expect.arrayContaining([entry]),
        });
      }
      expect(await tracesOf(word)).toEqual([]);
      await witness.catchUp();
      await witness.recheckAll();
    }
    return { ...table, entry, expectGone };
  }

  it('leaves the words nowhere, loses no write of either server, and keeps streams and webhooks in their places', async () => {
    const { gm, ana, entry, expectGone } = await played('quince');
    let isUp = false;
    const inbox = await listening.receiver.webhook(gm, {}, () => (isUp ? 204 : 410));
    const undelivered = await ana.send('note.add', { text: 'By the quince tree.' });
    await eventually(async () => expect(await gm.all('/webhooks')).toMatchObject([{ state: 'paused' }]));
    const following = other.caller(gm.key).streamed(`/stream?after=${undelivered.seq}`, undelivered.seq + 42);

    const writing = [one, other].map(async (server) => {
      const hashes = [];
      while (hashes.length < 20)
        hashes.push((await server.caller(gm.key).send('note.add', { text: 'Wind' })).hash);
      return hashes;
    });
    await ana.send('ledger.redact', { entry });
    await other.caller(ana.key).send('ledger.redact', { entry: undelivered.seq });
    expect(await inStore('quince')).toEqual([]);
    const acknowledged = (await Promise.all(writing)).flat();
    const entries = await gm.all(`/entries?after=${undelivered.seq}`);
    expect(entries.map(({ hash }) => hash)).toEqual(expect.arrayContaining(acknowledged));
    expect((await following).map(({ hash }) => hash)).toEqual(entries.map(({ hash }) => hash));

    isUp = true;
    await gm.ok('POST', `/webhooks/${inbox.id}/resume`);
    await eventually(() =>
      expect(inbox.seqs.slice(-44, -1)).toEqual([undelivered, ...entries].map(({ seq }) => seq)),
    );
    expect(JSON.stringify(inbox.entries)).not.toContain('quince');
    await expectGone();
  });

  it('is finished at the next start after a kill, also in the files of a server that was down', async () => {
    const { gm, ana, entry, expectGone } = await played('damson');
    const head = await gm.head();
    await other.halt();
    const { records } = await store.read('catalogue', 0, { count: 100 });
    const { stream } = records.map(({ data }) => JSON.parse(data)).find(({ id }) => id === gm.campaign);
    const redacting = ana.send('ledger.redact', { entry }).catch(() => undefined);
    while ((await store.readLast(stream)).revision < head) await nextTurn();
    await one.halt('SIGKILL');
    await redacting;

    await Promise.all([one.run(), other.run()]);
    expect(await other.caller(gm.key).get(`/entries/${entry}`)).toMatchObject({ redactedBy: head + 1 });
    await expectGone();
  });
});

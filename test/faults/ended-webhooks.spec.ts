import { randomUUID } from 'node:crypto';
import { dirname } from 'node:path';
import { hashKey, Ledger, memberWithKey } from '@ledger/ledger';
import { addWebhook, deleteWebhook } from '@ledger/rulebook';
import { type EventStore, NO_CACHE, openStore } from '@ledger/store';
import { ALLOW_RECEIVER, type Inbox, withReceiver } from '@test/receiver';
import { withServer } from '@test/server';
import { describeEachStore, sqlite } from '@test/stores';
import { filesHolding } from '@test/traces';
import { rulebook } from '../../apps/api/src/rulebook.js';
import { newSecret } from '../../apps/api/src/webhooks/formats/standard.js';
import { until } from '../third-parties/until.js';

describeEachStore('an ended webhook', (kind) => {
  const held = withServer({ inProcess: false, kind, args: ALLOW_RECEIVER });
  const listening = withReceiver();

  /** Reading a SQLite file's bytes would drop this process's locks on it, so the store is not kept open. */
  async function inStore<T>(work: (store: EventStore) => Promise<T>) {
    const store = await openStore(held.store.url);
    return work(store).finally(() => store.close());
  }

  /** The URL's path is a prefix of later ones, so each gets a password of its own. */
  async function add(caller, settings = {}, headers = {}) {
    const inbox = listening.receiver.inbox();
    const password = randomUUID();
    const body = { url: `${inbox.url}?${password}`, ...settings };
    return Object.assign(inbox, await caller.ok('POST', '/webhooks', body, headers), { password, body });
  }

  /** Whether any record holds a word, or on SQLite any byte of the store's files. */
  async function isStored(word: string) {
    if (kind === sqlite) return filesHolding(word, dirname(held.store.url)).length > 0;
    return inStore(async (store) => {
      const reads = (await store.list('campaign-')).map((stream) => store.read(stream, 0, { count: 1000 }));
      return JSON.stringify(await Promise.all(reads)).includes(word);
    });
  }

  const isErased = ({ password, secret }) =>
    until(async () => !(await isStored(password)) && !(await isStored(secret)));

  async function expectDelivery({ gm }, inbox: Inbox) {
    const { seq } = await gm.send('note.add', { text: 'Still there?' });
    await until(() => inbox.entries.at(-1)?.seq === seq);
  }

  it('leaves the store when it is deleted, while the others go on', async () => {
    const table = await held.server.table();
    const key = { 'idempotency-key': 'first' };
    const [deleted, kept] = [await add(table.gm, {}, key), await add(table.gm)];
    expect(await isStored(deleted.password)).toBe(true);
    await table.gm.ok('DELETE', `/webhooks/${deleted.id}`);
    await isErased(deleted);
    await expectDelivery(table, kept);

    expect((await table.gm.request('POST', '/webhooks', deleted.body, key)).body.code).toBe(
      'unknown-webhook',
    );
    await isErased(deleted);
  });

  it('leaves it when it ends with a key or a member', async () => {
    const { gm } = await held.server.table();
    const extra = await gm.ok('POST', '/members/gm/keys', { name: 'Bot' });
    const ofKey = await add(held.server.caller(extra.key));
    const second = await gm.ok('POST', '/members', { name: 'Dee', role: 'gm' });
    const ofMember = await add(held.server.caller(second.key), { member: 'dee' });
    await gm.ok('DELETE', `/members/gm/keys/${extra.id}`);
    await isErased(ofKey);
    await gm.ok('DELETE', '/members/dee');
    await isErased(ofMember);
  });

  it('leaves nothing of one that was refused', async () => {
    const { gm } = await held.server.table();
    const password = randomUUID();
    const body = { url: `${listening.receiver.origin}/${password}`, member: 'ana' };
    expect((await gm.request('POST', '/webhooks', body)).status).toBe(403);
    await until(async () => !(await isStored(password)));
  });

  it('is erased by the next server, if one is killed first', async () => {
    const { gm } = await held.server.table();
    const inbox = await add(gm);
    await gm.ok('DELETE', `/webhooks/${inbox.id}`);
    await held.server.restart({ signal: 'SIGKILL' });
    await isErased(inbox);
  });

  it('is delivered if an earlier release kept it in its entry, and erased where a record can be changed', async () => {
    const table = await held.server.table();
    const [live, deleted] = [await addAsBefore(table), await addAsBefore(table)];
    await held.server.halt();
    await inStore(async (store) => {
      const data = JSON.stringify({ stream: JSON.parse((await store.readLast('catalogue')).data).stream });
      const record = { id: randomUUID(), type: 'webhooks.used', data, metadata: '{}' };
      await store.append('webhooks', (await store.readLast('webhooks'))?.revision ?? -1, [record]);
    });
    await submit(table, deleteWebhook, { input: { webhook: deleted.id } });
    await held.server.run();

    if (!held.store.double) await isErased(deleted);
    await expectDelivery(table, live);
    await table.gm.ok('DELETE', `/webhooks/${live.id}`);
    if (!held.store.double) await isErased(live);
    expect((await table.admin.get('/verification')).sound).toBe(true);
  });

  const submit = ({ id, gm }, command, queued) =>
    inStore(async (store) => {
      const campaign = await new Ledger({ rulebook, store, cache: NO_CACHE }).find(id);
      return (await campaign.submit({ command, credential: memberWithKey(hashKey(gm.key)), ...queued }))
        .entry;
    });

  async function addAsBefore(table) {
    const inbox = listening.receiver.inbox();
    const [password, secret] = [randomUUID(), newSecret()];
    const webhook = { url: `${inbox.url}?${password}`, secret };
    const { seq } = await submit(table, addWebhook, { input: {}, webhook });
    return Object.assign(inbox, { id: `webhook-${seq}`, password, secret });
  }
});

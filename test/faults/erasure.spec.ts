import { copyFileSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { withReceiver } from '@test/receiver';
import { Server } from '@test/server';
import { describeEachStore, sqlite } from '@test/stores';
import { filesHolding } from '@test/traces';
import { eventually } from '../store/records.js';
import { withTwoServers } from './two-servers.js';

const statusOf = async (caller, path = '') => (await caller.request('GET', path)).status;

describeEachStore('erasing a campaign', (kind) => {
  let running, store, one: Server, other: Server;
  const { inStore, tracesOf } = withTwoServers(kind, (started) => ({ one, other, store, running } = started));
  const listening = withReceiver();

  /** Long enough for checkpoints, and saved in both servers' caches. */
  async function played(name, notes = 150) {
    const table = await one.table({ name });
    await table.gm.send('character.create', { name: `${name} the Bold`, hitPoints: 9 });
    const note = { text: `${name} was here. `.repeat(40) };
    for (let sent = 0; sent < notes; sent += 50)
      await Promise.all(Array.from({ length: 50 }, () => table.ana.send('note.add', note)));
    for (const server of [one, other]) {
      await server.caller(table.gm.key).get('/characters?at=140');
      await eventually(() => expect(filesHolding(name, server.folder)).not.toEqual([]));
    }
    expect(await inStore(name.toLowerCase())).not.toEqual([]);
    return table;
  }

  it('ends its keys and live streams on every server, and leaves none of its text', async () => {
    const bystander = await one.table({ name: 'Avalon' });
    const { id, admin, gm, ana } = await played('Zanzibar');
    const streams = [];
    for (const server of [one, other]) {
      const headers = { authorization: `Bearer ${ana.key}` };
      streams.push((await fetch(server.caller(ana.key).urlOf('/stream'), { headers })).text());
    }

    expect((await admin.request('DELETE', `?confirm=${id}`)).status).toBe(204);
    expect([...(await inStore('zanzibar')), ...filesHolding('zanzibar', one.folder)]).toEqual([]);
    for (const server of [other, one]) {
      expect(await server.caller(gm.key).refused('note.add', { text: 'Late' })).toMatchObject({
        status: 401,
      });
      expect(await statusOf(server.caller(ana.key), '/stream')).toBe(401);
      expect(await statusOf(server.admin.in(id))).toBe(404);
      expect(await server.admin.all('/v1/campaigns')).toMatchObject([{ id: 'avalon' }]);
    }
    await Promise.all(streams);
    await eventually(async () => expect(await tracesOf('zanzibar')).toEqual([]));
    await other.caller(bystander.gm.key).send('dice.roll', { formula: '1d6' });
    expect(await bystander.admin.get('/verification')).toMatchObject({ sound: true });
  });

  it('ends its webhooks, and erases their addresses and progress', async () => {
    const { id, gm } = await one.table({ name: 'Hooked' });
    const { receiver } = listening;
    const [taking, hanging] = [await receiver.webhook(gm), await receiver.webhook(gm, {}, () => 'hang')];
    await gm.send('dice.roll', { formula: '1d6' });
    await eventually(() => expect([taking.taken.length > 0, hanging.requests.length]).toEqual([true, 1]));
    const progress = async () => (await store.list('campaign-')).filter((name) => name.endsWith('.webhooks'));
    expect(await progress()).toHaveLength(1);
    expect(await inStore('/hooks/password')).not.toEqual([]);

    await other.admin.in(id).ok('DELETE', `?confirm=${id}`);
    await eventually(() => expect(hanging.requests).toMatchObject([{ isOver: true }]));
    expect([await tracesOf('/hooks/password'), await progress()]).toEqual([[], []]);
    expect(await statusOf(gm, '/webhooks')).toBe(401);
    expect(one.output.stderr + other.output.stderr).not.toMatch(/could not make a message|held up/);
  });

  it('leaves whole the forks that are kept', async () => {
    const { id, admin, gm } = await one.table({ name: 'Trunk' });
    await gm.send('dice.roll', { formula: '1d6' });
    const fork = other.caller((await gm.ok('POST', '/forks', {})).key);
    const before = await fork.all('/entries');
    await gm.send('note.add', { text: 'Kashfa, after the fork.' });
    await admin.ok('DELETE', `?confirm=${id}&forks=keep`);
    expect(await tracesOf('kashfa')).toEqual([]);
    expect(await fork.all('/entries')).toEqual(before);
    await fork.send('dice.roll', { formula: '1d6' });
    expect(await fork.get('/verification')).toMatchObject({ sound: true });
  });

  it('is finished at the next start after a kill, also in the cache of a server that was down', async () => {
    const { id, admin, gm } = await played('Begma', 600);
    await other.halt();
    const { revision } = await store.readLast('catalogue');
    const deleting = admin.request('DELETE', `?confirm=${id}`).catch(() => undefined);
    while ((await store.readLast('catalogue')).revision === revision) await nextTurn();
    await one.halt('SIGKILL');
    await deleting;

    await Promise.all([one.run(), other.run()]);
    expect(await statusOf(gm)).toBe(401);
    await eventually(async () => expect(await tracesOf('begma')).toEqual([]));
    await eventually(async () => expect((await store.readLast('catalogue')).type).toBe('campaign.erased'));
  });

  it('sweeps up an import that a kill cut off', async () => {
    const { id, admin } = await played('Ghenesh', 600);
    const backup = await admin.get('/export');
    await admin.ok('DELETE', `?confirm=${id}`);
    const before = await store.list('campaign-');
    const listed = await one.admin.all('/v1/campaigns');
    // Listing the double's streams through its API takes longer than the whole import.
    const countStreams = async () =>
      running.double?.log.streams.size ?? (await store.list('campaign-')).length;
    const count = await countStreams();
    const importing = admin.request('POST', '/v1/imports', backup).catch(() => undefined);
    while ((await countStreams()) === count) await nextTurn();
    await one.halt('SIGKILL');
    await importing;
    expect(await inStore('ghenesh')).not.toEqual([]);

    await one.run();
    await eventually(async () => expect(await tracesOf('ghenesh')).toEqual([]));
    expect(await store.list('campaign-')).toEqual(before);
    expect(await one.admin.all('/v1/campaigns')).toEqual(listed);
  });
});

it('erases the campaigns of a database that the first release made, one by one', async () => {
  const running = await sqlite.start();
  copyFileSync('test/golden/rules-1/ledger.db', running.url);
  const server = await Server.start({ store: running.url });
  try {
    const campaigns = await server.admin.all('/v1/campaigns');
    const keys = JSON.parse(readFileSync('test/golden/rules-1/keys.json', 'utf8'));
    expect(campaigns.map(({ id }) => id).sort()).toEqual(Object.keys(keys).sort());
    const holding = (text) =>
      [dirname(running.url), server.folder].flatMap((folder) => filesHolding(text, folder));
    for (const [index, { id }] of campaigns.entries()) {
      const admin = server.admin.in(id);
      expect(await admin.get('/verification')).toMatchObject({ sound: true });
      const { hash } = (await admin.get('')).head;
      expect(holding(hash)).not.toEqual([]);
      await admin.ok('DELETE', `?confirm=${id}`);
      expect(await server.admin.all('/v1/campaigns')).toEqual(campaigns.slice(index + 1));
    }
    expect(campaigns.flatMap(({ id, name }) => [...holding(`"${id}"`), ...holding(`"${name}"`)])).toEqual([]);
  } finally {
    await server.stop();
    await running.stop();
  }
});

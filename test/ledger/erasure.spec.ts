import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { findEvents, forkLedger, Ledger, verifyStored } from '@ledger/ledger';
import { ADMIN } from '@ledger/rulebook';
import { NO_CACHE, openCache, openStore, StoreUnavailable, StreamDeleted } from '@ledger/store';
import { LedgerTable } from '@test/ledger-table';
import { scratchFolder } from '@test/server';
import { filesHolding } from '@test/traces';
import { rulebook } from '../../apps/api/src/rulebook.js';
import { until } from '../third-parties/until.js';

let folder, store, cache;

beforeEach(async () => {
  folder = scratchFolder();
  store = await openStore(join(folder, 'ledger.db'));
  cache = openCache(join(folder, 'ledger.cache'), 'a version');
});
afterEach(async () => {
  cache.close();
  await store.close();
  rmSync(folder, { recursive: true });
});

const server = (through = store, itsCache = cache) =>
  new Ledger({ rulebook, store: through, cache: itsCache });
const idsOn = async (ledger) => (await ledger.listings()).map(({ id }) => id);
const atOnce = async () => undefined;

/** The real store, with `before` called ahead of each call. It stands in for a kill by throwing from some call on. */
const watched = (before) =>
  new Proxy(store, {
    get: (_, method) =>
      method === 'follow'
        ? store.follow.bind(store)
        : async (...args) => {
            await before(method, ...args);
            return store[method](...args);
          },
  });

const killedWhen = (isDue) => {
  let isDead = false;
  return watched((...call) => {
    if ((isDead ||= isDue(...call))) throw new StoreUnavailable('Killed.');
  });
};

async function played(name) {
  const table = await LedgerTable.create({ store, cache, campaign: { name } });
  await table.send('gm', 'character.create', { name: `${name} the Bold`, hitPoints: 9 });
  await table.send('gm', 'note.add', { text: `A secret of ${name}.`, visibility: 'blind' });
  await table.restart();
  return table;
}

describe('deleting', () => {
  it('is finished by the next server, at whichever call to the store it was cut off', async () => {
    const kept = [(await played('Avalon')).id];
    for (let calls = 0, isDone = false; !isDone; calls++) {
      const { id } = await played(`Zanzibar ${calls}`);
      kept.push((await played(`Rebma ${calls}`)).id);
      expect(filesHolding('zanzibar', folder)).not.toEqual([]);
      const made = [];
      const deletion = server(killedWhen((method) => made.push(method) > calls)).eraser.delete(id);
      isDone = await deletion.then(
        () => true,
        () => false,
      );

      const next = server();
      // The first append marks the campaign. Until then, nothing has happened.
      const isMarked = made.slice(0, calls).includes('append');
      expect((await idsOn(next)).includes(id)).toBe(!isMarked);
      await (isMarked ? next.eraser.finish() : next.eraser.delete(id));
      expect([calls, filesHolding('zanzibar', folder)]).toEqual([calls, []]);
      expect(await idsOn(server())).toEqual(kept);
      expect(await server().factory.isFree(id)).toBe(false);
    }
  });

  it('erases from a store too large to vacuum, while another campaign plays on', async () => {
    const [doomed, kept] = [await played('Zanzibar'), await played('Avalon')];
    const note = (table, word, n) =>
      table.send('gm', 'note.add', { text: word.repeat(1 + ((n * 37) % 220)) });
    for (let round = 0; round < 8; round++) {
      const notes = Array.from({ length: 100 }, (_, n) => [
        note(doomed, 'zanzibar ', n),
        note(kept, 'avalon ', n),
      ]);
      await Promise.all(notes.flat());
    }
    for (let last = -1; last < 8; last++)
      await store.append('ballast', last, [
        { id: randomUUID(), type: 'ballast', data: '1'.repeat(600_000), metadata: '0' },
      ]);

    let isErased = false;
    const deleting = doomed.ledger.eraser.delete(doomed.id).finally(() => (isErased = true));
    let playedMeanwhile = 0;
    while (!isErased) await note(kept, 'avalon ', playedMeanwhile++);
    await deleting;
    expect(playedMeanwhile).toBeGreaterThan(1);
    expect(filesHolding('zanzibar', folder)).toEqual([]);
    expect(await verifyStored(await kept.read('admin'))).toMatchObject({
      sound: true,
      head: { seq: 809 + playedMeanwhile },
    });
  });

  it('erases the words of the search index', async () => {
    const table = await played('Avalon');
    const note = (text) => table.send('gm', 'note.add', { text });
    await note('Zanzibar');
    // Only whole segments of the index are saved, and one has 8,192 events.
    for (let round = 0; round < 2; round++)
      await Promise.all(Array.from({ length: 4096 }, () => note('Filler')));
    const isInCache = () => filesHolding('zanzibar', folder).some((file) => file.startsWith('ledger.cache'));
    expect(isInCache()).toBe(false);
    expect((await findEvents(await table.read(), { text: 'zanzibar' }).next()).value.event.seq).toBe(10);
    await until(isInCache);

    await table.ledger.eraser.delete(table.id);
    expect(filesHolding('zanzibar', folder)).toEqual([]);
  });

  it('says when it has not finished, and finishes when asked again', async () => {
    const { id } = await played('Zanzibar');
    const failing = server(killedWhen((method) => method === 'purge'));
    await expect(failing.eraser.delete(id)).rejects.toMatchObject({ code: 'erasure-unfinished' });
    await server().eraser.delete(id);
    expect(filesHolding('zanzibar', folder)).toEqual([]);
  });

  it('keeps the order, the Idempotency-Keys and the damaged listings of the others, while servers race', async () => {
    const [one, other, idle] = [server(), server(), server()];
    const once = { key: 'once', callersKey: 'admin' };
    const first = await one.factory.create({ name: 'First' }, once);
    await idle.listings();
    const damaged = { type: 'campaign.listed', data: '{"id":"hurt"', metadata: '{}' };
    await store.append('catalogue', 0, [{ id: randomUUID(), ...damaged }]);
    // Enough for their listings to be copied in several appends.
    const ids = Array.from({ length: 240 }, (_, n) => `c${n}`);
    await Promise.all(ids.map((id) => one.factory.create({ id, name: 'x'.repeat(200) })));
    const before = await idsOn(one);

    await Promise.all([
      one.eraser.delete(before[239]),
      other.eraser.delete(before[100]),
      other.factory.create({ name: 'Last' }),
    ]);
    const expected = [...before.filter((_, n) => n !== 239 && n !== 100), 'last'];
    for (const ledger of [one, other, idle, server()]) expect(await idsOn(ledger)).toEqual(expected);
    expect(await server().factory.create({ name: 'First' }, once)).toEqual({ ...first, replayed: true });
    const { records } = await store.read('catalogue', 0, { count: 2000 });
    expect(records).toContainEqual(expect.objectContaining(damaged));
    expect(records.filter(({ data }) => data.includes(`"${before[239]}"`))).toEqual([]);
  });

  it('stops a server that has the campaign open, and keeps what it saves out of a cache file that they share', async () => {
    const table = await played('Zanzibar');
    await table.send('gm', 'note.add', { text: 'Not saved yet.' });
    const open = await table.campaign();
    const ownCache = openCache(join(folder, 'ledger.cache'), 'a version');
    await server(store, ownCache).eraser.delete(table.id);
    await table.ledger.close();
    cache.close();
    ownCache.close();
    expect(filesHolding('zanzibar', folder)).toEqual([]);
    await expect(table.send('gm', 'note.add', { text: 'Too late.' })).rejects.toThrow(StreamDeleted);
    await expect(open.read(() => ADMIN)).rejects.toThrow(StreamDeleted);
    expect(await table.campaign()).toBeUndefined();
  });

  it("leaves no stale copy in a cache that has been much rewritten, and keeps the others' rows", async () => {
    const path = join(folder, 'ledger.cache');
    for (let round = 0; round < 3; round++) {
      for (let n = 0; n < 900; n++) {
        const [group, word] = n % 3 ? ['kept', 'avalon '] : ['gone', 'zanzibar '];
        cache.set(`${group}/${n}`, word.repeat(1 + ((n * 37 + round * 101) % 300)));
      }
      cache.close();
      cache = openCache(path, 'a version');
    }
    await cache.erase(['gone']);
    expect(filesHolding('zanzibar', folder)).toEqual([]);
    const found = Array.from({ length: 900 }, (_, n) => cache.get(`kept/${n}`)).filter(Boolean);
    expect(found).toHaveLength(600);
  });
});

describe('a sweep', () => {
  const streams = () => store.list('campaign-');

  /** Forks a campaign on a server whose store is `through`. */
  async function fork({ id }, through) {
    const ledger = server(through, NO_CACHE);
    return forkLedger(ledger, await (await ledger.find(id)).read(() => ({ id: 'gm', role: 'gm' })), {
      id: 'branch',
    });
  }

  it.each([
    ['its history was copied', (stream, expected) => stream !== 'catalogue' && expected >= 0],
    ['all but its listing was written', (stream) => stream === 'catalogue'],
  ])('erases a fork that was cut off once %s, and leaves its id free', async (_, isCutAt) => {
    const table = await played('Zanzibar');
    const killed = killedWhen((method, ...args) => method === 'append' && isCutAt(...args));
    await expect(fork(table, killed)).rejects.toThrow('Killed.');
    await table.ledger.eraser.delete(table.id);
    expect(await streams()).toHaveLength(1);

    await server().sweep(atOnce);
    expect(await streams()).toEqual([]);
    expect(filesHolding('zanzibar', folder)).toEqual([]);
    expect(await server().factory.isFree('branch')).toBe(true);
  });

  it('spares a fork that goes on while it waits', async () => {
    const table = await played('Avalon');
    let sweeping, goOn, forking;
    const slow = watched((method, stream, expected) => {
      if (method !== 'append' || expected < 0 || sweeping) return;
      sweeping = server().sweep(() => (goOn(), forking));
      return new Promise((resolve) => (goOn = resolve));
    });
    await (forking = fork(table, slow));
    await sweeping;
    const reader = await (await server().find('branch')).read(() => ADMIN);
    expect(await verifyStored(reader)).toMatchObject({ sound: true });
  });

  it('has a fork that stalled too long refused, so that nobody gets the key to an erased campaign', async () => {
    const table = await played('Avalon');
    const stalled = watched(
      (method, stream) => method === 'append' && stream === 'catalogue' && server().sweep(atOnce),
    );
    await expect(fork(table, stalled)).rejects.toMatchObject({ code: 'busy' });
    expect(await idsOn(server())).toEqual(['avalon']);
  });

  it('takes no stream that has been played in, nor any while a listing is damaged', async () => {
    await played('Avalon');
    const [stream] = await streams();
    const { records } = await store.read(stream, 0, { count: 100 });
    const copy = (some) =>
      store.append(
        `campaign-${randomUUID()}`,
        -1,
        some.map((record) => ({ ...record, id: randomUUID() })),
      );
    await copy(records);
    await copy(records.slice(0, 3));
    await server().sweep(atOnce);
    expect(await streams()).toHaveLength(3);

    await copy(records.slice(0, 2));
    await store.append('catalogue', 0, [
      { id: randomUUID(), type: 'campaign.listed', data: '{', metadata: '{}' },
    ]);
    await server().sweep(atOnce);
    expect(await streams()).toHaveLength(4);
  });
});

it('lists a saved campaign from one record, and one that has moved on as it is now, and opens neither', async () => {
  const table = await played('Avalon');
  const calls = [];
  const lister = server(watched((method) => calls.push(method)));
  const [listing] = await lister.listings();
  calls.length = 0;
  // The creation and the character are two events each, and four members and the note are one each.
  expect(await lister.summaryOf(listing)).toMatchObject({ name: 'Avalon', archived: false, seq: 9 });
  expect(calls).toEqual(['readLast']);

  await table.send('gm', 'campaign.configure', { name: 'Rebma' });
  await table.send('gm', 'campaign.configure', { name: 'A slip' });
  await table.send('gm', 'ledger.undo');
  await table.send('gm', 'campaign.archive');
  expect(await lister.summaryOf(listing)).toMatchObject({ name: 'Rebma', archived: true, seq: 13 });
  expect(lister.openCampaigns).toBe(0);
});

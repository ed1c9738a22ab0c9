import { forkLedger, hashKey, memberWithKey, showItem, verifyStored } from '@ledger/ledger';
import { addMember } from '@ledger/rulebook';
import { NO_CACHE, openStore } from '@ledger/store';
import { LedgerTable } from '@test/ledger-table';
import { afterTest } from '../store/cleanup.js';

/** A double for the cache file. */
function cacheInMemory() {
  const rows = new Map<string, string>();
  return {
    ...NO_CACHE,
    get: (key) => (rows.has(key) ? JSON.parse(rows.get(key)) : undefined),
    set: (key, value) => void rows.set(key, JSON.stringify(value)),
  };
}

/** Corwin is entry 8. The store is a real one, behind a double that passes the campaign's records through `disk.harm`. */
async function tableWithCorwin() {
  const real = await openStore(':memory:');
  const disk = { harm: (record) => record };
  const store = {
    append: real.append.bind(real),
    follow: real.follow.bind(real),
    epoch: real.epoch.bind(real),
    close: real.close.bind(real),
    async read(stream, from, limits) {
      const { records, more } = await real.read(stream, from, limits);
      if (stream === 'catalogue') return { records, more };
      return { records: records.flatMap((record) => disk.harm(record) ?? []), more };
    },
  };
  const table = await LedgerTable.create({ store, cache: cacheInMemory() });
  await table.send('gm', 'character.create', { name: 'Corwin', player: 'ana' });
  afterTest(() => table.close());
  return { table, disk };
}

const award = (table, amount) => table.send('gm', 'character.award-xp', { character: 'corwin', amount });
const xpAt = async (table, at?: number) => {
  const characters = table.ledger.rulebook.views.get('characters');
  return (await showItem(await table.read('gm', at), characters, 'corwin'))['xp'];
};

describe('a campaign that is opened again', () => {
  it('remembers its undos, disclosures and sessions from the snapshot', async () => {
    const { table } = await tableWithCorwin();
    await table.send('gm', 'session.start', { title: 'Pattern' }); // 9
    const note = await table.send('gm', 'note.add', { text: 'Dworkin lives', visibility: 'blind' }); // 10
    await table.send('gm', 'ledger.disclose', { entry: 10 }); // 11
    await award(table, 5); // 12
    await table.send('gm', 'ledger.undo'); // 13
    await table.send('gm', 'session.end'); // 14
    await table.restart();
    const { viewerFilter, history } = await table.read('eye');
    expect(viewerFilter.seesAll(note)).toBe(true);
    expect(history.sessions).toMatchObject([{ start: { seq: 9, title: 'Pattern' }, end: { seq: 14 } }]);
    await table.send('gm', 'ledger.redo');
    expect(await xpAt(table)).toBe(5);
  });

  it('trusts no checkpoint of another history, even at the very position that it was made for', async () => {
    const awarding = async (amount) => {
      const { table } = await tableWithCorwin();
      await Promise.all(Array.from({ length: 300 }, () => award(table, amount)));
      const [{ stream }] = await table.ledger.listings();
      return { table, stream };
    };
    const [ours, theirs] = [await awarding(1), await awarding(2)];
    const cache = cacheInMemory();
    for (const { table } of [ours, theirs]) {
      await table.restart({ cache });
      await table.read();
    }
    await ours.table.restart();
    // Our own snapshot spares the fold that would put our own checkpoints in memory.
    const get = (key) => cache.get(key.replace(`${ours.stream}/block`, `${theirs.stream}/block`));
    for (const [at, xp] of [
      [256, 248],
      [257, 249],
      [128, 120],
    ]) {
      await ours.table.restart({ cache: { ...NO_CACHE, get } });
      expect(await xpAt(ours.table, at)).toBe(xp);
    }
    const snapshotOnly = (key) => (key.endsWith('/head') ? cache.get(key) : undefined);
    await ours.table.restart({ cache: { ...NO_CACHE, get: snapshotOnly } });
    expect(await xpAt(ours.table, 257)).toBe(249);
  });

  it('stops at an unreadable event, under its snapshot too, and plays on once that is put back', async () => {
    const { table, disk } = await tableWithCorwin();
    await award(table, 1); // 9
    await award(table, 2); // 10
    disk.harm = (record) => (record.revision === 9 ? { ...record, data: '{' } : record);
    await table.restart();
    const refusal = { kind: 'unavailable', code: 'campaign-damaged' };
    await expect(table.read()).rejects.toMatchObject(refusal);
    await expect(award(table, 4)).rejects.toMatchObject(refusal);

    const reading = await (await table.campaign()).read(table.credentialOf('gm'), { evenIfDamaged: true });
    expect((await verifyStored(reading)).fault).toMatchObject({ entry: 10, check: 'format' });
    expect(await verifyStored(await reading.at(8))).toMatchObject({ fault: null, head: { seq: 8 } });

    disk.harm = (record) => record;
    await award(table, 4);
    expect(await xpAt(table)).toBe(7);
  });

  it('calls an entry that has lost its last event damaged', async () => {
    const { table, disk } = await tableWithCorwin();
    disk.harm = (record) => (record.revision === 7 ? undefined : record);
    await table.restart({ cache: NO_CACHE });
    await expect(table.read()).rejects.toThrow('begins an entry that never ends');
  });
});

it('holds 500 campaigns open, and beyond that only those in use', async () => {
  const { table } = await tableWithCorwin();
  const watched = await table.campaign();
  const stopWatching = watched.aggregate.subscribe(() => undefined);
  for (let made = 0; made < 501; made++)
    await table.ledger.factory.create({ name: 'Shadow', id: `shadow-${made}` });
  expect(table.ledger.openCampaigns).toBe(501);
  expect((await table.campaign()) === watched).toBe(true);
  stopWatching();
  await table.ledger.factory.create({ name: 'One more' });
  expect(table.ledger.openCampaigns).toBe(500);
});

it("gives a fork's key to the GM who asked for it", async () => {
  const { table } = await tableWithCorwin();
  for (const name of ['oberon', 'dworkin']) {
    const key = { hash: hashKey((table.keys[name] = `the key of ${name}`)) };
    const order = { command: addMember, input: { name, role: 'gm' }, key };
    await (await table.campaign()).submit({ ...order, credential: table.credentialOf('gm') });
  }
  for (const gm of ['gm', 'oberon', 'dworkin']) {
    const { id, key } = await forkLedger(table.ledger, await table.read(gm), {});
    const { viewerFilter } = await (await table.ledger.find(id)).read(memberWithKey(hashKey(key)));
    expect(viewerFilter.viewer.id).toBe(gm);
  }
});

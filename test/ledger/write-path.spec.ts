import { Ledger, listEvents, verifyStored } from '@ledger/ledger';
import { NO_CACHE, openStore, OutcomeUnknown, StoreUnavailable } from '@ledger/store';
import { LedgerTable } from '@test/ledger-table';
import { sweep } from '@test/sweeps';
import { afterTest } from '../store/cleanup.js';

/** A real SQLite store, behind a double that plays out a list of faults, one for each append. */
async function faultyTable() {
  const real = await openStore(':memory:');
  const faults = [];
  const appends = [];
  const store = {
    read: real.read.bind(real),
    epoch: real.epoch.bind(real),
    close: real.close.bind(real),
    append(...args) {
      appends.push(args);
      return (faults.shift() ?? ((write) => write()))(() => real.append(...args));
    },
  };
  const table = await LedgerTable.create({ store });
  await table.send('gm', 'character.create', { name: 'Corwin', player: 'ana', xp: 700 });
  appends.length = 0;
  afterTest(() => table.close());
  return { table, faults, appends };
}

const answerLost = (write) => write().then(() => Promise.reject(new OutcomeUnknown()));
const requestLost = () => Promise.reject(new OutcomeUnknown());
const away = () => Promise.reject(new StoreUnavailable());

const roll = (table, options = {}) => table.send('ana', 'dice.roll', { formula: '1d20' }, options);
const spend = (table, amount) => table.send('ana', 'character.spend-xp', { character: 'corwin', amount });
const rollsIn = async (table) =>
  (await listEvents(await table.read(), { types: ['dice.rolled'], limit: 9 })).items.length;

/** Another server on the same store. */
async function secondServer(table) {
  const { rulebook } = table.ledger;
  const ledger = new Ledger({ rulebook, store: table.store, cache: NO_CACHE });
  await ledger.find(table.id);
  return Object.assign(Object.create(table), { ledger });
}

describe('the write path', () => {
  it('commits the commands that arrive together in one append, each decided after the one before', async () => {
    const { table, appends } = await faultyTable();
    const answers = await Promise.allSettled([400, 400, 300].map((amount) => spend(table, amount)));
    expect(answers.map(({ value, reason }) => value?.seq ?? reason.code)).toEqual([9, 'not-enough-xp', 10]);
    expect(appends.map(([, revision, records]) => [revision, records.length])).toEqual([[7, 2]]);
  });

  it('gives no refusal that rests on an entry which then failed', async () => {
    const { table, faults } = await faultyTable();
    faults.push(away);
    const answers = await Promise.allSettled([spend(table, 400), spend(table, 400)]);
    expect(answers.map(({ reason }) => reason instanceof StoreUnavailable)).toEqual([true, true]);
    expect((await spend(table, 700)).seq).toBe(9);
  });

  it('splits what would pass the limit of one append', async () => {
    const { table, appends } = await faultyTable();
    await Promise.all(
      Array.from({ length: 30 }, () => table.send('ana', 'note.add', { text: '琥'.repeat(20_000) })),
    );
    expect(appends.length).toBeGreaterThan(3);
    expect(await verifyStored(await table.read())).toMatchObject({ sound: true, head: { seq: 38 } });
  });

  it.each([
    ['answer', [answerLost]],
    ['request', [requestLost]],
    ['answer, and then the store', [answerLost, away]],
  ])('resends the identical append when the %s is lost', async (_, lost) => {
    const { table, faults, appends } = await faultyTable();
    faults.push(...lost);
    expect((await roll(table)).seq).toBe(9);
    expect(appends).toEqual(Array(lost.length + 1).fill(appends[0]));
    expect(await rollsIn(table)).toBe(1);
  });

  it('admits an unknown outcome, which the idempotency key then settles', async () => {
    const { table, faults } = await faultyTable();
    faults.push(answerLost, away, away, away);
    await expect(roll(table, { idempotencyKey: 'k' })).rejects.toThrow(OutcomeUnknown);
    expect((await roll(table, { idempotencyKey: 'k' })).seq).toBe(9);
    expect(await rollsIn(table)).toBe(1);
  });

  it('decides again after losing a race, and refuses only from the true head', async () => {
    const { table } = await faultyTable();
    const other = await secondServer(table);
    await spend(other, 400);
    await expect(spend(table, 400)).rejects.toThrow('Corwin has 300 XP and cannot spend 400.');
    await other.send('gm', 'character.award-xp', { character: 'corwin', amount: 100 });
    expect((await spend(table, 400)).seq).toBe(11);
    expect((await other.read()).position).toBe(11);
  });

  it('gives up after losing forty races', async () => {
    const { table, faults } = await faultyTable();
    const other = await secondServer(table);
    const overtaken = async (write) => {
      await roll(other);
      faults.unshift(overtaken);
      return write();
    };
    faults.push(overtaken);
    await expect(spend(table, 1)).rejects.toMatchObject({ kind: 'unavailable', code: 'busy' });
    // The other server spends the open seed before its first roll, in two events.
    expect((await table.read()).position).toBe(50);
  });

  sweep('honours an idempotency key for ten thousand more commands, over a restart too', async () => {
    const { table } = await faultyTable();
    const first = await roll(table, { idempotencyKey: 'first' });
    for (let batch = 0; batch < 10; batch++) {
      await Promise.all(
        Array.from({ length: 1000 }, (_, n) => roll(table, { idempotencyKey: `${batch} ${n}` })),
      );
    }
    expect((await roll(table, { idempotencyKey: 'first' })).hash).toBe(first.hash);
    await table.restart();
    expect((await roll(table, { idempotencyKey: 'first' })).hash).toBe(first.hash);
  });
});

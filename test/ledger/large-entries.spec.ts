import { importLedger, listEntries, listEvents, verifyStored } from '@ledger/ledger';
import { openStore } from '@ledger/store';
import { findCharacter } from '@ledger/table';
import { bytesOf, exportOf, verified } from '@test/exports';
import { LedgerTable } from '@test/ledger-table';

const KILOBYTE = 1024;
/** Its entry holds it twice, as input and as an event: 160 KB in UTF-8, and 80,000 units in memory. */
const LONGEST_NOTE = '🦉'.repeat(20_000);

let table: LedgerTable;
let largestRead = 0;
let first;
const made: number[] = [];

beforeAll(async () => {
  const real = await openStore(':memory:');
  const store = {
    append: real.append.bind(real),
    follow: real.follow.bind(real),
    epoch: real.epoch.bind(real),
    close: real.close.bind(real),
    async read(...args) {
      const read = await real.read(...args);
      const bytes = read.records.reduce(
        (sum, { data, metadata }) => sum + Buffer.byteLength(data + metadata),
        0,
      );
      largestRead = Math.max(largestRead, bytes);
      return read;
    },
  };
  table = await LedgerTable.create({ store });
  await table.send('gm', 'character.create', { name: 'Corwin', hitPoints: 500 });
  first = await table.send('gm', 'character.award-xp', { character: 'corwin', amount: 7 });
  // More than a verifier keeps in memory, with entries of one and of two events between the notes.
  for (let count = 0; count < 170; count++) {
    made.push((await table.send('ana', 'note.add', { text: LONGEST_NOTE })).seq);
    if (count % 5 === 0)
      made.push((await table.send('gm', 'character.damage', { character: 'corwin', formula: '1d1' })).seq);
  }
  await table.restart();
});
afterAll(() => table.close());
afterEach(() => expect(largestRead).toBeLessThan(1024 * KILOBYTE));

async function pagesOf(list, query) {
  const pages = [];
  for (let after; after !== null; after = pages.at(-1).next)
    pages.push(await list(await table.read(), { ...query, after, limit: 1000 }));
  return pages;
}

it.each([false, true])(
  'lists every entry once, in pages of about half a megabyte (newest first: %s)',
  async (newestFirst) => {
    const pages = await pagesOf(listEntries, { newestFirst });
    const listed = pages.flatMap(({ items }) => items.map(({ seq }) => seq)).filter((seq) => seq > first.seq);
    expect(listed).toEqual(newestFirst ? made.toReversed() : made);
    expect(Math.max(...pages.map((page) => Buffer.byteLength(JSON.stringify(page))))).toBeLessThan(
      (512 + 240) * KILOBYTE,
    );
  },
);

it('finds the small events among the large ones', async () => {
  const [{ items }] = await pagesOf(listEvents, { types: ['hit-points.lost'], newestFirst: true });
  expect(items).toHaveLength(34);
  const hitPointsAt = async (at) =>
    findCharacter((await table.read('gm', at)).state, 'corwin').hitPoints.current;
  expect([await hitPointsAt(items[0].seq), await hitPointsAt(items[10].seq)]).toEqual([466, 476]);
});

it('hands a follower one large entry at a time', async () => {
  const followed = [];
  for await (const { entries } of (await table.campaign()).follow(
    table.credentialOf('eye'),
    first.seq,
    new AbortController().signal,
  )) {
    expect(entries.filter(({ command }) => command.name === 'note.add').length).toBeLessThan(2);
    if (followed.push(...entries.map(({ seq }) => seq)) === made.length) break;
  }
  expect(followed).toEqual(made);
});

it('undoes from under them, and verifies that undo from the store and from a file', async () => {
  await table.send('gm', 'ledger.undo', { entry: first.seq });
  expect(findCharacter((await table.read()).state, 'corwin')).toMatchObject({
    xp: 0,
    hitPoints: { current: 466 },
  });
  const sound = { sound: true, unchecked: 0, entries: made.length + 8 };
  expect(await verifyStored(await table.read('admin'))).toMatchObject(sound);
  expect(await verified(await exportOf(table))).toMatchObject(sound);
});

it.each([
  ['a quarter of a million events', `{"events":[${'{},'.repeat(250_000)}{}]}`, /more values/],
  ['nesting without end', '['.repeat(4_000_000), /nests them deeper/],
  ['more events than an entry holds', `{"events":[${'{},'.repeat(1000)}{}]}`, /more than the 1000 events/],
])('refuses to import a line with %s before working on it', async (_, line, message) => {
  const reader = await table.read('admin', 2);
  const header = {
    ledger: 'campaign-ledger',
    format: 1,
    campaign: 'test',
    head: { seq: 2, hash: reader.hash },
  };
  await expect(
    importLedger(table.ledger, bytesOf(`${JSON.stringify(header)}\n${line}\n`)),
  ).rejects.toMatchObject({
    code: 'unsound-export',
    message: expect.stringMatching(message),
  });
});

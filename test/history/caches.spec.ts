import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { verifyStored } from '@ledger/ledger';
import { type Cache, NO_CACHE, openCache, openStore } from '@ledger/store';
import { LedgerTable } from '@test/ledger-table';
import { movesOfEveryGame } from '@test/moves/every-game';
import { seededChance } from '@test/moves/moves';
import { playAtRandom } from '@test/random-play';
import { scratchFolder } from '@test/server';
import { Database } from '@test/sqlite';
import { ledgerAnswers, naiveAnswers, someQuestion, storedEntries } from './naive-fold.js';

/** Long enough for several snapshots and batches, and for a catch-up that leaves its checkpoints for later. */
const LENGTH = 4500;

const folder = scratchFolder();
const file = (name: string) => join(folder, name);
let cache: Cache = NO_CACHE;
let table: LedgerTable;
let entries;
let questions;

const NOTE = { by: 'gm', command: 'note.add', input: { text: 'Play goes on.' } };

const fill = (count: number, by = 'ana') =>
  Promise.all(Array.from({ length: count }, () => table.send(by, 'note.add', { text: 'Time passes.' })));

async function reopen(change = () => undefined) {
  await table.ledger.close();
  cache.close();
  // A damaged file cannot take in its log on closing, and the log must not pass to the file that replaces it.
  for (const suffix of ['-wal', '-shm']) rmSync(file(`cache${suffix}`), { force: true });
  change();
  cache = openCache(file('cache'), 'one version');
  await table.restart({ cleanly: false, cache });
}

/** As a new file, since the driver may hold a damaged one open until its connection is collected. */
function copy(from: string, to: string) {
  for (const suffix of ['', '-projections']) {
    rmSync(file(to + suffix), { force: true, recursive: true });
    cpSync(file(from + suffix), file(to + suffix), { recursive: true });
  }
}

const putBackGoodCopy = () => copy('good', 'cache');
const keepCopy = (name: string) => reopen(() => copy('cache', name));

const asked = (question) => ({ question, expected: naiveAnswers(entries, question) });

async function expectTheSameAnswers(all = questions) {
  for (const { question, expected } of all)
    expect(await ledgerAnswers(table, question, expected.lookedUp)).toEqual(expected);
}

beforeAll(async () => {
  table = await LedgerTable.create();
  await reopen();
  const games = await movesOfEveryGame();
  const playOn = (seed) =>
    playAtRandom(
      table,
      games.map(({ next }, index) => ({ next, setup: index === 0 ? [NOTE] : [] })),
      { seed, steps: 150 },
    );
  await playAtRandom(table, games, { seed: 5, steps: 150 });
  const early = await table.send('gm', 'character.award-xp', { character: 'fighter', amount: 1 });
  for (let head = early.seq; head < LENGTH - 150;)
    head = (await fill(Math.min(1000, LENGTH - 150 - head))).at(-1).seq;
  await playOn(6);
  entries = await storedEntries(table);
  const chance = seededChance(5);
  const about = (position) => ({
    ...someQuestion(entries, chance, position),
    member: 'gm',
    character: 'fighter',
    types: ['xp.awarded', 'dice.rolled'],
  });
  await expectTheSameAnswers([asked(about(entries.at(-1).seq))]);
  await keepCopy('stale');

  // This reaches behind nearly every checkpoint in the stale copy.
  await table.send('gm', 'ledger.undo', { entry: early.seq, cascade: true });
  await playOn(7);
  entries = await storedEntries(table);
  questions = [entries.at(-1).seq, LENGTH + 1, early.seq].map((position) => asked(about(position)));
  await expectTheSameAnswers();
  await keepCopy('good');
});

afterAll(async () => {
  cache.close();
  await table.close();
  rmSync(folder, { recursive: true });
});

function inRows(change) {
  const database = new Database(file('cache'));
  change(database, database.prepare('SELECT * FROM cache ORDER BY key').all());
  database.close();
}

function inProjections(change) {
  const [path] = readdirSync(file('cache-projections')).map((name) => join(file('cache-projections'), name));
  writeFileSync(path, change(readFileSync(path)));
}

it('has snapshots and checkpoints to lose', async () => {
  await reopen(() =>
    inRows((_, rows) =>
      expect([...new Set(rows.map(({ key }) => key.split('/')[1]))]).toEqual(['block', 'head', 'summary']),
    ),
  );
});

it.each([
  ['kept', () => undefined],
  ['deleted', () => rmSync(file('cache'))],
  ['a stale copy', () => copy('stale', 'cache')],
  ['without its projections', () => rmSync(file('cache-projections'), { recursive: true })],
  ['beside projections that are no database', () => inProjections(() => 'Not a database. '.repeat(500))],
  [
    'beside projections that are cut in half',
    () => inProjections((bytes) => bytes.subarray(0, bytes.length / 2)),
  ],
  ['not a database', () => writeFileSync(file('cache'), 'Not a database. '.repeat(500))],
  [
    'cut in half',
    () =>
      writeFileSync(
        file('cache'),
        readFileSync(file('good')).filter((_, at, all) => at < all.length / 2),
      ),
  ],
  [
    'damaged in scattered bytes',
    () => {
      const bytes = readFileSync(file('good'));
      const chance = seededChance(1);
      for (let left = bytes.length / 20_000; left > 0; left--) bytes[chance.int(100, bytes.length - 1)] ^= 1;
      writeFileSync(file('cache'), bytes);
    },
  ],
  [
    'wrong by a digit in every row',
    () =>
      inRows((database, rows) => {
        for (const { key, value } of rows) {
          const wrong = Buffer.from(value)
            .toString()
            .replace(/("xp":|"xp.awarded":\[)\d/g, '$19');
          database.prepare('UPDATE cache SET value = ? WHERE key = ?').run(Buffer.from(wrong), key);
        }
      }),
  ],
  [
    'short of every other row',
    () => inRows((database) => database.exec('DELETE FROM cache WHERE rowid % 2 = 0')),
  ],
  [
    'swapped from row to row, checksums and all',
    () =>
      inRows((database, rows) => {
        const put = database.prepare('UPDATE cache SET value = ?, checksum = ? WHERE key = ?');
        for (const [index, { value, checksum }] of rows.entries())
          put.run(value, checksum, rows.at(index - 1).key);
      }),
  ],
])('gives the same answers when the cache is %s', async (_, damage) => {
  await reopen(() => {
    putBackGoodCopy();
    damage();
  });
  await expectTheSameAnswers();
});

it('gives the same answers when the store has gone back to a backup, and on another way', async () => {
  const original = table.store;
  const [{ stream }] = await table.ledger.listings();
  const backedUp = entries.findLast(({ seq }) => seq < LENGTH - 200).seq;
  const store = await openStore(':memory:');
  for (const name of ['catalogue', stream]) {
    for (let from = 0; from < backedUp; from += 500) {
      const { records } = await original.read(name, from, { count: Math.min(500, backedUp - from) });
      if (records.length > 0)
        await store.append(
          name,
          from - 1,
          records.map((record) => ({ ...record, id: randomUUID() })),
        );
    }
  }
  await original.close();
  Object.assign(table, { store });

  await table.restart({ cleanly: false, cache: NO_CACHE });
  await table.send('gm', 'character.award-xp', { character: 'fighter', amount: 77 });
  await fill(1000, 'ben');
  entries = await storedEntries(table);
  await reopen(putBackGoodCopy);
  await expectTheSameAnswers(questions.map(({ question }) => asked(question)));

  await table.send('ana', 'dice.roll', { formula: '1d20' });
  expect(await verifyStored(await table.read('eye'))).toMatchObject({ fault: null });
});

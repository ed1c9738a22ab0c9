import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { listEntries, splitWords } from '@ledger/ledger';
import { openCache } from '@ledger/store';
import { LedgerTable } from '@test/ledger-table';
import { movesOfEveryGame } from '@test/moves/every-game';
import { seededChance } from '@test/moves/moves';
import { playAtRandom } from '@test/random-play';
import { scratchFolder } from '@test/server';
import { isAmong } from '../../libs/ledger/src/reading/search/words.js';

const folder = scratchFolder();
const cache = openCache(join(folder, 'cache'), 'one version');
let table: LedgerTable;

/** Searches during play have the projection grow a little at a time. */
beforeAll(async () => {
  table = await LedgerTable.create({ cache });
  await playAtRandom(table, await movesOfEveryGame(), {
    seed: 3,
    steps: 1200,
    async afterEach(_, { seq }, chance) {
      if (chance.odds(0.01)) await entriesFor('ana', { text: 'rolls', by: 'ana', after: seq - 50 });
    },
  });
}, 300_000);
afterAll(async () => {
  cache.close();
  await table.close();
  rmSync(folder, { recursive: true });
});

async function entriesFor(member: string, filter: object = {}) {
  const reader = await table.read(member);
  const entries = [];
  for (let after = 0; after !== null;) {
    const page = await listEntries(reader, { ...filter, after, limit: 1000 });
    entries.push(...page.items);
    after = page.next;
  }
  return entries;
}

const wordsOf = ({ events, restated = [], command }) =>
  splitWords([...[...events, ...restated].map(({ text = '' }) => text), command.input?.note ?? ''].join(' '));

describe.each(['as it is made', 'from its file'])('the search, %s,', (source) => {
  beforeAll(() => source === 'from its file' && table.restart());

  it.each(['gm', 'ana', 'eye'])('finds for %s what a scan of their audit trail finds', async (member) => {
    const chance = seededChance(5);
    const theirs = (await entriesFor(member)).map((entry) => ({ ...entry, words: wordsOf(entry) }));
    // The words come from the whole history, so some are ones that this member must not find.
    const all = (await entriesFor('admin')).filter((entry) => wordsOf(entry).length > 0);
    for (let round = 0; round < 25; round++) {
      const entry = chance.pick(all);
      const words = [chance.pick(wordsOf(entry)), chance.pick(wordsOf(entry)).slice(0, 3)];
      const { by, name } = entry.command;
      const searches = [
        [{ text: words.join(' ') }, (one) => words.every((word) => isAmong(word, one.words))],
        [{ by, commands: [name] }, ({ command }) => command.by === by && command.name === name],
      ];
      for (const [filter, matches] of searches) {
        const found = (await entriesFor(member, filter)).map(({ seq }) => seq);
        expect([filter, found]).toEqual([filter, theirs.filter(matches).map(({ seq }) => seq)]);
      }
    }
  });
});

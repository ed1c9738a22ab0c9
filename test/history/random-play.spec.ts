import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { importLedger, BLOCK } from '@ledger/ledger';
import { NO_CACHE, openCache } from '@ledger/store';
import { bytesOf, exportOf, linesIn, textOf, verified, withSortedKeys } from '@test/exports';
import { LedgerTable } from '@test/ledger-table';
import { movesOfEveryGame } from '@test/moves/every-game';
import { seededChance } from '@test/moves/moves';
import { playAtRandom } from '@test/random-play';
import { scratchFolder } from '@test/server';
import { sample } from '@test/sweeps';
import { rulebook } from '../../apps/api/src/rulebook.js';
import { faultIn } from '../proof/second-verifier.js';
import { expectNaiveAnswers, someQuestion, storedEntries } from './naive-fold.js';

/** For a longer hunt: `SEEDS=7,8,9 npx jest random-play`. */
const SEEDS = (process.env.SEEDS ?? '1,2').split(',').map(Number);
const STEPS = 1200;

jest.setTimeout(300_000);

describe.each(sample(SEEDS))(
  'random play of every rule set, with undos, redos, corrections and restarts (seed %i)',
  (seed) => {
    const folder = scratchFolder();
    const openFile = () => openCache(join(folder, 'cache'), 'one version');
    let cache = openFile();
    let table: LedgerTable;
    let entries;

    beforeAll(async () => void (table = await LedgerTable.create({ cache })));
    afterAll(async () => {
      cache.close();
      await table.close();
      rmSync(folder, { recursive: true });
    });

    async function restart(way: string) {
      if (way.includes('cleanly')) await table.ledger.close();
      cache.close();
      if (way.includes('file deleted')) rmSync(join(folder, 'cache'), { force: true });
      cache = way.includes('cache off') ? NO_CACHE : openFile();
      await table.restart({ cleanly: false, cache });
    }

    it('gives, now and in the past, what a naive fold of the live entries gives', async () => {
      const ways = ['cleanly', 'killed', 'killed, cache off', 'killed', 'cleanly, file deleted', 'cleanly'];
      let restarts = 0;
      const played = await playAtRandom(table, await movesOfEveryGame(), {
        seed,
        steps: STEPS,
        async afterEach(_, entry, chance) {
          if (chance.odds(0.02)) await restart(ways[restarts++ % ways.length]);
          if (!chance.odds(/^ledger\.(undo|redo|correct)/.test(entry.command.name) ? 0.2 : 0.01)) return;
          entries = await storedEntries(table);
          await expectNaiveAnswers(table, entries, someQuestion(entries, chance, entry.seq));
          await expectNaiveAnswers(table, entries, someQuestion(entries, chance));
        },
      });
      entries = await storedEntries(table);

      const commands = played.map(({ command }) => command.name);
      for (const kind of [
        'ledger.undo',
        'ledger.redo',
        'ledger.correct',
        'ledger.disclose',
        ...rulebook.games.map(({ name }) => name),
      ])
        expect([kind, commands.filter((name) => name.startsWith(kind)).length > 1]).toEqual([kind, true]);
      expect(entries.at(-1).seq).toBeGreaterThan(10 * BLOCK);
      expect(restarts).toBeGreaterThan(ways.length);
    });

    it('gives the naive fold on both sides of every checkpoint', async () => {
      const chance = seededChance(seed);
      for (let start = BLOCK; start < entries.at(-1).seq; start += BLOCK)
        for (const position of [start, start + 1])
          await expectNaiveAnswers(table, entries, someQuestion(entries, chance, position));
    });

    it('exports a ledger that verifies with nothing unchecked, and imports to the same state', async () => {
      // Sorted keys show up any rule that leans on the order of an input's or an event's fields.
      const whole = textOf(withSortedKeys(linesIn(await exportOf(table))));
      expect(await verified(whole)).toMatchObject({
        fault: null,
        entries: entries.length,
        unchecked: 0,
        sealed: 0,
        draws: { unchecked: 0 },
      });
      expect(faultIn(whole)).toBeUndefined();

      const { id } = await importLedger(table.ledger, bytesOf(whole));
      const { state } = await table.read();
      expect((await table.ledger.find(id)).aggregate.head.state).toEqual({
        ...state,
        campaign: { ...(state.campaign as object), id },
        origin: { from: table.id, kind: 'imported' },
        // An import starts with no extra keys and no webhooks.
        extraKeys: { keys: {} },
        webhooks: { byId: {} },
      });
    });

    it.each(['gm', 'ana', 'eye'])('gives %s an export that both verifiers accept', async (member) => {
      const theirs = await exportOf(table, member);
      expect(await verified(theirs)).toMatchObject({ fault: null, entries: entries.length });
      expect(faultIn(theirs)).toBeUndefined();
    });
  },
);

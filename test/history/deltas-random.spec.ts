import { listItems } from '@ledger/ledger';
import { findEventsWithChanges } from '@ledger/projections';
import { findCharacter } from '@ledger/table';
import { LedgerTable } from '@test/ledger-table';
import { movesOfEveryGame } from '@test/moves/every-game';
import { playAtRandom } from '@test/random-play';
import { sample } from '@test/sweeps';

/** The numbers that are not 0 on the sheets that a reader is shown. */
async function numbersShown(reader) {
  const { items } = await listItems(reader, reader.rulebook.views.get('characters'), { limit: 1000 });
  const numbers = items.flatMap(({ id, hitPoints, xp, resources = {}, donnerjack, ethnis }) =>
    [
      ['hit-points', hitPoints?.current],
      ['xp', xp],
      ['donnerjack.hoard', donnerjack?.hoard],
      ['donnerjack.seeds', donnerjack?.seeds],
      ['ethnis.plot', ethnis?.plot],
      ...Object.entries(resources).map(([key, { current }]) => [`resource:${key}`, current]),
    ].map(([account, value]) => [`${id} ${account}`, value]),
  );
  return Object.fromEntries(numbers.filter(([, value]) => value));
}

async function sumsOf(reader, ...filters) {
  const sums = {};
  for (const filter of filters)
    for await (const { changes } of findEventsWithChanges(reader, filter))
      for (const { character, account, delta } of changes)
        sums[`${character} ${account}`] = (sums[`${character} ${account}`] ?? 0) + delta;
  // An opened sheet tells of its whole past, but a list of the past leaves out whoever was still hidden.
  const isListed = (id) =>
    reader.viewerFilter.viewer.role === 'gm' ||
    findCharacter(reader.state, id) ||
    !findCharacter(reader.viewerFilter.head.state, id)?.open;
  return Object.fromEntries(
    Object.entries(sums).filter(([key, sum]) => sum !== 0 && isListed(key.split(' ')[0])),
  );
}

it.each(sample([1, 2, 3, 4, 5, 6]))(
  'gives deltas that add up to the sheets, for every viewer and in the past too (seed %i)',
  async (seed) => {
    const table = await LedgerTable.create();
    try {
      const entries = await playAtRandom(table, await movesOfEveryGame(), { seed, steps: 600 });
      for (const viewer of ['gm', 'ana', 'eye']) {
        for (const part of [0.3, 0.6, 1]) {
          const reader = await table.read(viewer, entries[Math.ceil(entries.length * part) - 1].seq);
          const shown = await numbersShown(reader);
          expect(Object.keys(shown).length).toBeGreaterThan(5);
          expect(await sumsOf(reader, {})).toEqual(shown);
          expect(await sumsOf(reader, { newestFirst: true })).toEqual(shown);
          const eachAlone = [...reader.history.characterIds].map((character) => ({ character }));
          if (part === 1) expect(await sumsOf(reader, ...eachAlone)).toEqual(shown);
        }
      }
    } finally {
      await table.close();
    }
  },
  120_000,
);

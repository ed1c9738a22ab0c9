import { blocksIn, readmePrelude, runBlocks } from '@test/manual';
import { withServer } from '@test/server';

const held = withServer();

/**
 * Runs a page's `bash` blocks on a new campaign. Nothing may be refused, and each line of its `text` blocks must be the
 * sentence of an event, in that order. Gives the answers to its `look` commands, and a way to find events' data.
 */
async function follow(page: string) {
  const { answers, events } = await runBlocks(held.server, [readmePrelude(), ...blocksIn(page, 'bash')]);
  expect(answers.filter((answer) => 'detail' in answer)).toEqual([]);

  const told = events.map(({ text }) => text);
  for (const quoted of blocksIn(page, 'text').flatMap((block) => block.trim().split('\n'))) {
    expect(told).toContain(quoted);
    told.splice(0, told.indexOf(quoted) + 1);
  }
  return {
    looks: answers.filter((answer) => !('events' in answer)),
    dataOf: (type: string) => events.filter((event) => event.type === type).map(({ data }) => data),
  };
}

it('plays the Donnerjack page', async () => {
  const { looks, dataOf } = await follow('docs/donnerjack.md');
  expect(dataOf('donnerjack.bid-paid')).toMatchObject([
    { hoard: 8, favors: [{ points: 3 }], seedPoints: 5, owed: 4 },
  ]);
  expect(looks).toMatchObject([
    { owner: 'seaga' },
    { items: [{ debtor: 'seaga', creditor: 'skyga', points: 4 }] },
    { donnerjack: { hoard: 13, algorithms: [{ cost: 2 }] } },
  ]);
});

it('plays the Ethnis page', async () => {
  const { looks, dataOf } = await follow('docs/ethnis.md');
  const [odds, deck] = looks;
  const rows = odds.antes
    .slice(1, 3)
    .map(({ needs, numeric, royal, both }) => [
      needs,
      ...[numeric, royal, both].map(({ fraction }) => fraction),
    ]);
  expect(rows).toEqual([
    [7, '8/27', '7/27', '0/1'],
    [8, '190/477', '217/477', '56/477'],
  ]);
  expect(odds.best).toBe(2);
  expect(dataOf('clock.advanced')).toMatchObject([{ seconds: 5 }]);
  expect(deck).toMatchObject({ draw: { count: 51 }, discard: { count: 3 } });
});

it('plays the page on sheets and fights', async () => {
  const { looks } = await follow('docs/sheets.md');
  expect(looks).toMatchObject([
    { round: 2, turn: 'mira', order: [{ initiative: 17 }, { initiative: 4 }] },
    { xp: 75, resources: { gold: { current: 25 }, slots: { current: 2 } } },
  ]);
});

it('plays the page on whispers, handouts and items', async () => {
  const { looks } = await follow('docs/words-and-things.md');
  const [forBen, forAna] = looks.slice(-2);
  expect(forBen).toMatchObject({ holder: 'random', truth: 'It is cursed.' });
  expect([forAna.holder, forAna.truth]).toEqual(['party', undefined]);
});

it('plays the Trump page', async () => {
  const { looks, dataOf } = await follow('docs/trump.md');
  expect(dataOf('trump.attack-committed').map(({ total }) => total)).toEqual([20, 24, 21]);
  expect(looks).toMatchObject([
    { modifier: 6, needs: 12, chance: 0.45 },
    { hitPoints: { current: 53 } },
    { hitPoints: { current: 52 } },
  ]);
});

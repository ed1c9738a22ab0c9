import { listItems } from '@ledger/ledger';
import { Refusal } from '@ledger/rulebook';
import { LedgerTable } from '@test/ledger-table';
import { PLAYERS, seededChance } from '@test/moves/moves';
import { thingsMoves } from '@test/moves/things';
import { trumpMoves } from '@test/moves/trump';
import { playAtRandom } from '@test/random-play';
import { sample } from '@test/sweeps';

/** For a longer hunt: `SEEDS=7,8,9 npx jest things-random`. */
const SEEDS = (process.env.SEEDS ?? '1,2,3').split(',').map(Number);
const MEMBERS = ['gm', ...PLAYERS, 'eye'];

async function viewsOf(table: LedgerTable, member: string, paths?: string[]) {
  const reader = await table.read(member);
  const views = {};
  for (const [path, view] of reader.rulebook.views) {
    if (paths && !paths.includes(path)) continue;
    const list = async (only?: 'finished') => (await listItems(reader, view, { limit: 1000, only })).items;
    if (view.defines === 'collection')
      views[path] = [...(await list()), ...(view.lists ? await list('finished') : [])];
    else if (!view.query) views[path] = view.show(reader.viewContext(), {});
  }
  return views as Record<string, { id: string; name: string; quantity: number }[]>;
}

const madeAs = (name: string) => name.split(' ')[0];

it.each(sample(SEEDS))('conserves every item, and all the gold, through giving (seed %i)', async (seed) => {
  const table = await LedgerTable.create();
  const expected = { gold: 400 };
  let [before, gifts] = [[], 0];
  await playAtRandom(table, [thingsMoves], {
    seed,
    steps: 700,
    timeTravelOdds: 0,
    async afterEach(_, { command: { name, input } }) {
      const { items, characters, stash } = await viewsOf(table, 'gm', ['items', 'characters', 'stash']);
      const handled = before.find(({ id }) => id === input.item);
      if (name === 'item.create') expected[input.name] = input.quantity;
      if (name === 'item.gain') expected[madeAs(handled.name)] += input.quantity;
      if (name === 'item.use') expected[madeAs(handled.name)] -= input.quantity ?? 1;
      if (name === 'item.destroy') expected[madeAs(handled.name)] -= handled.quantity;
      if (name === 'character.gain') expected.gold += input.amount;
      if (name === 'character.spend') expected.gold -= input.amount;
      if (name === 'item.give') gifts++;

      const found = { gold: 0 };
      for (const { resources } of [stash, ...characters]) found.gold += resources.gold?.current ?? 0;
      for (const item of items) found[madeAs(item.name)] = (found[madeAs(item.name)] ?? 0) + item.quantity;
      expect(found).toEqual(expected);
      before = items;
    },
  });
  await table.close();
  expect(gifts).toBeGreaterThan(50);
});

it.each(sample(SEEDS))('changes no view of a member from whom an entry is sealed (seed %i)', async (seed) => {
  const table = await LedgerTable.create();
  const last = {};
  let compared = 0;
  await playAtRandom(table, [thingsMoves], {
    seed,
    steps: 400,
    timeTravelOdds: 0,
    async afterEach(_, entry) {
      for (const member of [...PLAYERS, 'eye']) {
        const views = await viewsOf(table, member, ['items', 'handouts', 'stash', 'characters']);
        if (last[member] && !(await table.read(member)).viewerFilter.seesSome(entry, entry.seq)) {
          expect([member, entry.command, views]).toEqual([member, entry.command, last[member]]);
          compared++;
        }
        last[member] = views;
      }
    },
  });
  await table.close();
  expect(compared).toBeGreaterThan(200);
});

const NEW_COMMANDS =
  `note.add custom.record dice.roll trump.say character.describe handout.create handout.show handout.amend
  item.create item.give item.use item.destroy item.amend item.identify item.reveal item.gain item.miss
  stash.split character.gain character.give character.spend`.split(/\s+/);

it.each(sample(SEEDS))('leaves every view as it was when a command is undone (seed %i)', async (seed) => {
  const table = await LedgerTable.create();
  const chance = seededChance(seed);
  const games = [thingsMoves, thingsMoves, trumpMoves];
  for (const { by, command, input } of [...thingsMoves.setup, ...trumpMoves.setup])
    await table.send(by, command, input);
  const everyView = () => Promise.all(MEMBERS.map((member) => viewsOf(table, member)));
  const left = new Map(NEW_COMMANDS.map((name) => [name, 3]));
  for (let step = 0; step < 5000 && [...left.values()].some(Boolean); step++) {
    const { by, command, input } = chance.pick(games).next((await table.read()).state, chance);
    const before = left.get(command) && step > 60 ? await everyView() : undefined;
    const entry = await table.send(by, command, input).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
    if (!entry || !before) continue;
    await table.send('gm', 'ledger.undo', { entry: entry.seq });
    expect([command, await everyView()]).toEqual([command, before]);
    await table.send('gm', 'ledger.redo');
    left.set(command, left.get(command) - 1);
  }
  await table.close();
  expect([...left].filter(([, times]) => times > 0)).toEqual([]);
});

import { LedgerClient } from '@ledger/client';
import { blocksIn } from '@test/manual';
import { type Chance, PLAYERS, seededChance } from '@test/moves/moves';
import { withSharedServer } from '@test/server';
import { sample } from '@test/sweeps';

const held = withSharedServer();

const recipe = blocksIn('docs/api.md', 'js').find((block) => block.includes('function* hitPointsIn'));
const CAST = ['hero', 'ogre', 'wolf'];

function someMove(chance: Chance, entries: number[]): [string, object] {
  const [character, amount] = [chance.pick(CAST), chance.int(1, 9)];
  return chance.pick<[string, object]>([
    ['character.damage', { character, amount }],
    ['character.damage', { character, amount }],
    ['character.heal', { character, amount }],
    ['character.spend-hit-points', { character, amount }],
    ['character.grant-temporary-hit-points', { character, amount }],
    ['character.amend', { character, hitPoints: 100 + amount }],
    ['character.open-sheet', { character, open: chance.odds(0.4) }],
    ['character.assign', { character, player: chance.pick([...PLAYERS, null]) }],
    ['ledger.undo', { entry: chance.pick(entries), cascade: true }],
    ['ledger.redo', {}],
    ['ledger.disclose', { entry: chance.pick(entries) }],
  ]);
}

/** Plays at random, and gives the commands after which a member's projection differed from their `/characters`. */
async function disagreements(source: string, seed: number) {
  const hitPointsIn = new Function(`${source}; return hitPointsIn`)();
  const table = await held.server.table({ rulesets: [] });
  for (const name of CAST)
    await table.gm.send('character.create', { name, kind: name === 'hero' ? 'pc' : 'npc', hitPoints: 100 });
  const readers = ['ana', 'eye'].map((member) => {
    const campaign = new LedgerClient({ url: held.server.url, key: table[member].key }).campaign();
    return { caller: table[member], projection: hitPointsIn(campaign) };
  });
  const chance = seededChance(seed);
  const entries = [(await table.gm.send('note.add', { text: 'We begin' })).seq];
  const wrong = [];
  await Promise.all(readers.map(({ projection }) => projection.next()));
  for (let step = 0; step < 80; step++) {
    const [command, input] = someMove(chance, entries);
    const { status, body: entry } = await table.gm.request('POST', `/commands/${command}`, input);
    if (status !== 201) continue;
    entries.push(entry.seq);
    for (const { caller, projection } of readers) {
      const { seq, hitPoints } = (await projection.next()).value;
      expect(seq).toBe(entry.seq);
      const sheets = await caller.all('/characters');
      if (sheets.some((sheet) => sheet.hitPoints?.current !== hitPoints.get(sheet.id))) wrong.push(command);
    }
  }
  await Promise.all(readers.map(({ projection }) => projection.return()));
  expect(entries.length).toBeGreaterThan(40);
  return wrong;
}

it.each(sample([1, 2]))(
  "the manual's projection agrees with /characters after every entry (seed %i)",
  async (seed) => {
    expect(await disagreements(recipe, seed)).toEqual([]);
  },
);

it('and would not if it read afresh only for undos, redos and disclosures', async () => {
  const naive = recipe.replace('entry.resync', 'entry.events.some(({ type }) => /^ledger/.test(type))');
  expect((await disagreements(naive, 1))[0]).toMatch(/^character\.(open-sheet|assign)$/);
});

it('marks a change of player only for the two members whom it concerns, and a plain entry for nobody', async () => {
  const table = await held.server.table({ rulesets: [] });
  const { gm } = table;
  await gm.send('character.create', { name: 'Wolf', kind: 'npc', player: 'ana', hitPoints: 9 });
  await gm.send('character.damage', { character: 'wolf', amount: 1 });
  const { seq } = await gm.send('character.assign', { character: 'wolf', player: 'ben' });
  const marked = async (member) =>
    (await table[member].streamed('/stream?after=0', seq)).flatMap((entry) =>
      entry.resync ? entry.seq : [],
    );
  expect(await Promise.all(['ana', 'ben', 'cy', 'eye'].map(marked))).toEqual([[seq], [seq], [], []]);
});

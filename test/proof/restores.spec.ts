import { hashSeed, parseFormula } from '@ledger/dice';
import { rollFromSeed } from '@ledger/witness';
import { BACK_UP } from '@test/backups';
import { linesIn } from '@test/exports';
import { everythingFetchedBy } from '@test/outsider';
import { Server, withServer } from '@test/server';
import { backup, DatabaseSync } from '@test/sqlite';
import { describeEachStore, postgres } from '@test/stores';
import { sample, sweep } from '@test/sweeps';
import { Caller } from '@test/table';
import { afterTest } from '../store/cleanup.js';
import { faultIn } from './second-verifier.js';

const WHOLLY_CHECKED = { sound: true, unchecked: 0, reseeds: [] };
const KINDS = { public: 'open', private: 'hidden' };

/** The entropy with which a known seed gives 1000 on a d1000. */
function entropyFor1000(seed: string) {
  for (let tried = 0; ; tried++) {
    const draw = { index: 0, entropy: `try ${tried}` };
    if (rollFromSeed(seed, draw, 'roll', parseFormula('1d1000')).total === 1000) return draw.entropy;
  }
}

const roll = (player, visibility, entropy?) =>
  player.send('dice.roll', { formula: '1d1000', visibility, entropy });

/** Rolls in the open and in private, and gives every seed that the player has been shown since a position. */
async function seedsLearnt(players: Caller[], after: number) {
  for (const player of players) for (const visibility of Object.keys(KINDS)) await roll(player, visibility);
  const { items } = await players[0].get(`/entries?after=${after}`);
  return items.flatMap(({ seeds }) => Object.values(seeds));
}

async function expectNoKnownSeed(player: Caller, known: string[]) {
  for (const [visibility, kind] of Object.entries(KINDS)) {
    const committed = (await player.all('/entries')).findLast((one) => one.commitments[kind]).commitments[
      kind
    ];
    const seed = known.find((one) => hashSeed(one) === committed);
    const { seeds } = await roll(player, visibility, seed && entropyFor1000(seed));
    expect(seeds[kind]).toMatch(/^[0-9a-f]{64}$/);
    expect(known).not.toContain(seeds[kind]);
  }
}

async function expectSound(admin: Caller) {
  expect(await admin.get('/verification')).toMatchObject(WHOLLY_CHECKED);
  expect(faultIn(await admin.get('/export'))).toBeUndefined();
}

/** As the `.restore` of SQLite's shell does. */
async function restoreIntoOpenFile(path: string) {
  const source = new DatabaseSync(`${path}.backup`);
  await backup(source, path).finally(() => source.close());
}

describeEachStore(
  'a restore',
  (kind) => {
    const held = withServer({ kind });

    async function secondServer({ key }: Caller) {
      const server = await Server.start({ store: held.store.url });
      afterTest(() => server.stop());
      return { server, player: new Caller(server, key) };
    }

    it.each(
      sample([
        ['one server', false],
        ['two servers', true],
      ]),
    )('leaves no roll foreseeable on %s', async (_, two) => {
      const { ana, admin } = await held.server.table();
      const seats = [{ server: held.server, player: ana }, ...(two ? [await secondServer(ana)] : [])];
      const players = seats.map(({ player }) => player);
      await seedsLearnt(players, 0);
      const [head, restore] = [await ana.head(), await BACK_UP.get(kind)(held.store)];
      const known = await seedsLearnt(players, head);
      const live = (await ana.all(`/entries?at=${head}`)).findLast((one) => one.commitments.open);
      expect(known.map(hashSeed)).toContain(live.commitments.open);

      // The second restore brings back seeds that the first one's entries have shown too.
      for (const inTurn of [players, players.toReversed()]) {
        for (const { server } of seats) await server.halt();
        await restore();
        await Promise.all(seats.map(({ server }) => server.run()));
        for (const player of inTurn) await expectNoKnownSeed(player, known);
        await expectSound(admin);
        known.push(...(await seedsLearnt(players, head)));
      }
    });

    sweep(
      'leaves none foreseeable on a server that runs on, and knows nothing of the lost entries',
      async () => {
        const { ana, admin } = await held.server.table();
        const other = await secondServer(ana);
        await seedsLearnt([ana], 0);
        const [head, restore] = [await ana.head(), await BACK_UP.get(kind)(held.store)];
        const known = await seedsLearnt([other.player], head);
        await other.server.halt();
        await (kind === postgres ? restore() : restoreIntoOpenFile(held.store.url));
        await expectNoKnownSeed(ana, known);
        await expectSound(admin);
      },
    );
  },
  [...BACK_UP.keys()],
);

describe('the spending of seeds', () => {
  const held = withServer();
  const commandsIn = async (admin) =>
    linesIn(await admin.get('/export'))
      .slice(6)
      .map(({ command }) => command.name);

  it('comes once for each seed after a start, just before it is needed, and is marked as padding', async () => {
    const { gm, ana, eye, admin } = await held.server.table();
    await roll(ana, 'public');
    await held.server.restart();
    await ana.send('note.add', { text: 'No seed is used.' });
    await ana.refused('dice.roll', { formula: '1d20', character: 'nobody' });
    await ana.ok('POST', `/commands/dice.roll?expect=${await ana.head()}`, { formula: '1d6' });
    expect(await eye.get('/verification')).toMatchObject({ ...WHOLLY_CHECKED, sealed: 0 });
    await roll(ana, 'public');
    await roll(ana, 'private');
    await roll(ana, 'private');
    expect(await commandsIn(admin)).toEqual([
      ...['dice.roll', 'note.add', 'ledger.spend-seeds', 'dice.roll', 'dice.roll'],
      ...['ledger.spend-seeds', 'dice.roll', 'dice.roll'],
    ]);

    const padding = (await eye.all('/entries')).filter((entry) => entry.padding).map(({ seq }) => seq);
    expect(padding).toEqual([10, 14]);
    expect((await eye.all('/audit?kind=reseeding')).map(({ text }) => text)).toEqual([
      'The server replaces the open seed of the dice',
      'The server replaces the hidden seed of the dice',
    ]);
    expect((await gm.all('/events?after=6')).map(({ seq }) => seq)).toEqual([7, 8, 11, 12, 15, 16]);
    expect((await gm.send('ledger.undo', { after: 6 })).events[0].data.entries).toEqual([
      7, 8, 11, 12, 15, 16,
    ]);
    await expectSound(admin);
  });

  it('does not tell a secret roll from a secret note', async () => {
    const [one, other] = [
      await held.server.table({ rulesets: [] }),
      await held.server.table({ rulesets: [] }),
    ];
    await held.server.restart();
    await one.gm.send('dice.roll', { formula: '1d20', visibility: 'blind' });
    await other.gm.send('note.add', { text: 'The butler.', visibility: 'blind' });
    expect(await everythingFetchedBy(one.ana)).toEqual(await everythingFetchedBy(other.ana));
  });
});

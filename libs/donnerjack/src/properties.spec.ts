import { donnerjack } from '@ledger/donnerjack';
import { Refusal } from '@ledger/rulebook';
import { dataOf, GodsTable } from '@test/donnerjack-table';
import { donnerjackMoves, someDeclaration } from '@test/moves/donnerjack';
import { seededChance } from '@test/moves/moves';
import { RulesTable } from '@ledger/testing';
import fc from 'fast-check';

function attempt(table, { by, command, input }) {
  try {
    return table.send(by, command, input);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function playedFor(moves: number, seed: number, afterEach = (_table, _move, _accepted) => {}) {
  const table = new RulesTable([donnerjack]);
  const chance = seededChance(seed);
  for (const { by, command, input } of donnerjackMoves.setup) table.send(by, command, input);
  for (let left = moves; left > 0; left--) {
    const move = donnerjackMoves.next(table.state, chance);
    afterEach(table, move, !!attempt(table, move));
  }
  return table;
}

/** The state is immutable, so two tables can go on from the same one. */
const copyOf = (table) => Object.assign(Object.create(table), { history: [...table.history] });

const seeds = fc.integer({ min: 1, max: 1_000_000 });

it('gives the same tick whatever the order of declarations', () => {
  const seen = new Set();
  const property = fc.property(
    seeds,
    fc.array(fc.nat(), { minLength: 12, maxLength: 12 }),
    (seed, places) => {
      const scout = playedFor(40, seed);
      // An algorithm that opens with an Attack, so that some ticks hold one.
      const steps = ['attack', 'haque'].map((action) => ({ action, attribute: 'will' }));
      for (const character of ['seaga', 'skyga', 'markon'])
        attempt(scout, {
          by: 'gm',
          command: 'donnerjack.buy-algorithm',
          input: { character, name: 'Lunge', steps },
        });
      const [first, second] = [copyOf(scout), copyOf(scout)];
      const chance = seededChance(seed);
      const byActor = new Map();
      for (let tries = places.length; tries > 0; tries--) {
        const move = someDeclaration(scout.state, chance);
        const taken = scout.view('gm', 'donnerjack/tick').declarations.map(({ actor }) => actor);
        if (move && !taken.includes(move.input.actor) && attempt(scout, move))
          byActor.set(move.input.actor, move);
      }
      const moves = [...byActor.values()];
      const shuffled = moves.toSorted((a, b) => places[moves.indexOf(a)] - places[moves.indexOf(b)]);
      const resolve = (table, order) => {
        for (const { by, command, input } of order) table.send(by, command, input);
        for (const { actor, ruling } of table.view('gm', 'donnerjack/tick').declarations)
          if (ruling === 'awaited') table.send('gm', 'donnerjack.rule-on-core', { actor, attribute: 'will' });
        return table.send('gm', 'donnerjack.resolve-tick');
      };

      const events = resolve(first, moves);
      expect(resolve(second, shuffled)).toEqual(events);
      expect(second.state).toEqual(first.state);
      for (const { type } of events) seen.add(type.replace('donnerjack.', ''));
    },
  );
  fc.assert(property, { seed: 5, numRuns: 40 });
  expect([...seen]).toEqual(
    expect.arrayContaining([
      'attack-held',
      'attack-resolved',
      'disrupt-resolved',
      'proge-created',
      'persona-moved',
    ]),
  );
});

it('keeps every Persona in exactly one place', () => {
  const statuses = new Set();
  const check = (table) => {
    const live = (path) =>
      table
        .view('gm', `donnerjack/${path}`)
        .filter(({ status }) => !/destroyed|withdrawn|dismissed/.test(status));
    const sheets = table.view('gm', 'characters');
    const holders = (hosts, status) =>
      hosts.flatMap(({ personae, character }) => personae.map((id) => `${id} ${status} ${character}`));
    const places = [
      ...holders(live('avatars'), 'manifest'),
      ...holders(live('proges'), 'haqued'),
      ...sheets.flatMap(({ id: god, donnerjack: { personae } }) =>
        personae.filter(({ status }) => status === 'dormant').map(({ id }) => `${id} dormant ${god}`),
      ),
      ...live('personae').flatMap(({ id, owner }) => (owner === null ? `${id} lost null` : [])),
    ];
    const claimed = live('personae').map(({ id, status, owner }) => `${id} ${status} ${owner}`);
    expect(places.sort()).toEqual(claimed.sort());
    for (const { status } of live('personae')) statuses.add(status);
  };
  fc.assert(
    fc.property(seeds, (seed) => void playedFor(200, seed, check)),
    { seed: 5, numRuns: 5 },
  );
  expect([...statuses].sort()).toEqual(['dormant', 'haqued', 'lost', 'manifest']);
});

it('makes what a winner pays, plus what he comes to owe, less change, equal his bid', () => {
  const auctions = fc.record({
    amount: fc.integer({ min: 2, max: 60 }),
    hoard: fc.nat(20),
    seeds: fc.nat(4),
    seedValue: fc.integer({ min: 1, max: 9 }),
    favors: fc.array(fc.integer({ min: 1, max: 10 }), { maxLength: 4 }),
    seedsFirst: fc.boolean(),
  });
  const property = fc.property(auctions, ({ amount, hoard, seeds, seedValue, favors, seedsFirst }) => {
    const table = new GodsTable({ seedValue });
    const worth = () => {
      const sheet = table.sheet('seaga');
      const favored = sheet.favors.map(({ debtor, points }) => (debtor === 'seaga' ? -points : points));
      return favored.reduce((sum, points) => sum + points, sheet.hoard + sheet.seeds * seedValue);
    };
    table.gm('set-sheet', { character: 'seaga', hoard, seeds });
    for (const points of favors) table.gm('grant-favor', { debtor: 'earthma', creditor: 'seaga', points });
    table.gm('place-persona', { persona: 'weather', status: 'lost' });
    table.gm('open-auction', { id: 'sale', persona: 'weather', bidders: ['seaga', 'skyga'] });
    table.play('ana', 'bid', { auction: 'sale', character: 'seaga', amount, seedsFirst });
    table.play('ben', 'bid', { auction: 'sale', character: 'skyga', amount: 1 });
    const before = worth();

    const [paid] = dataOf(table.gm('close-auction', { auction: 'sale' }), 'bid-paid');

    const handedOver = paid.favors.reduce(
      (sum, { points }) => sum + points,
      paid.hoard + paid.seeds * seedValue,
    );
    expect(handedOver + paid.owed - paid.change).toBe(amount);
    expect(before - worth()).toBe(amount);
    expect(paid.owed).toBe(Math.max(0, amount - before));
    expect(Math.min(table.sheet('seaga').hoard, table.sheet('seaga').seeds)).toBeGreaterThanOrEqual(0);
    expect(table.sheet('skyga').hoard).toBe(30);
  });
  fc.assert(property, { seed: 5, numRuns: 60 });
});

it('accepts every command in long random play, tells every event, and keeps the state small', () => {
  const accepted = [];
  const table = playedFor(4000, 5, (_table, { command }, ok) => void (ok && accepted.push(command)));
  const commands = donnerjack.definitions
    .filter(({ defines }) => defines === 'command')
    .map(({ name }) => name);

  expect([...new Set(accepted)].sort()).toEqual(commands.sort());
  expect(accepted.length).toBeGreaterThan(3600);
  expect(JSON.stringify(table.state).length).toBeLessThan(20_000);
  expect(table.feed('admin').filter(({ text }) => /undefined|null|\[object| {2}/.test(text))).toEqual([]);
});

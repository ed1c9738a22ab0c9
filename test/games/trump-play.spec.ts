import { Refusal } from '@ledger/rulebook';
import { trump } from '@ledger/trump';
import { playDemo } from '@test/demo';
import { LedgerTable } from '@test/ledger-table';
import { seededChance } from '@test/moves/moves';
import { trumpMoves } from '@test/moves/trump';
import { playAtRandom } from '@test/random-play';
import { RulesTable } from '@ledger/testing';
import { sample } from '@test/sweeps';
import { trumpDemo } from '../../apps/api/src/demo/trump.js';
import { openContests } from '../../libs/trump/src/conflict/state.js';
import { allContacts } from '../../libs/trump/src/contacts/state.js';

/** One side may wake these while the other is busy. */
const everLatent = new Set();
beforeEach(() => everLatent.clear());

function checkInvariants(state) {
  const contacts = allContacts(state);
  for (const { id, mode } of contacts) if (mode === 'latent') everLatent.add(id);
  const engaged = contacts
    .filter(({ id }) => !everLatent.has(id))
    .flatMap(({ caller, subject, level }) =>
      level === 'ringing' || subject === null ? [caller] : [caller, subject],
    );
  expect(engaged).toEqual([...new Set(engaged)]);
  for (const { conflict, dominator, mode, gate, heldBy } of contacts) {
    expect(conflict ? [mode, gate] : [dominator]).toEqual(conflict ? ['normal', false] : [null]);
    expect(heldBy).not.toEqual([]);
  }
  for (const { action, contact } of openContests(state))
    expect(contacts.some(({ id }) => id === contact)).toBe(action !== 'jam' && action !== 'force-contact');
}

it.each(sample([1, 2, 3, 4, 5, 6]))(
  'plays the Amber demo through two sessions, whatever the dice (seed %i)',
  async (seed) => {
    const table = new RulesTable([trump], { settings: trumpDemo.settings, seed });
    await playDemo(trumpDemo, table);
    expect(table.feed('eye').filter(({ type }) => type === 'session.ended')).toHaveLength(2);
    expect(
      table.view('corwin-player', 'trump/contacts').map(({ subject, level, why }) => [subject, why ?? level]),
    ).toEqual([
      ['corwin', 'ringing'],
      [null, 'passed-through'],
      ['corwin', 'lowered'],
      ['corwin', 'declined'],
      ['brand', 'hung-up'],
      ['corwin', 'hung-up'],
      ['corwin', 'passed-through'],
    ]);
  },
);

it('keeps its invariants and a small state through random play, most of which is accepted', () => {
  const table = new RulesTable([trump], { seed: 1 });
  const chance = seededChance(7);
  for (const { by, command, input } of trumpMoves.setup) table.send(by, command, input);
  const accepted = [];
  for (let step = 0; step < 3000; step++) {
    const { by, command, input } = trumpMoves.next(table.state, chance);
    try {
      table.send(by, command, input);
      accepted.push(command);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    checkInvariants(table.state);
  }
  expect(accepted.length).toBeGreaterThan(2100);
  expect(new Set(accepted).size).toBeGreaterThan(45);
  expect(JSON.stringify(table.state).length).toBeLessThan(15_000);
  expect(table.everything('gm').feed.filter(({ text }) => /undefined|null|\[object/.test(text))).toEqual([]);
});

it.each(sample([1, 2, 3]))('keeps its invariants through undo and redo (seed %i)', async (seed) => {
  const table = await LedgerTable.create();
  await playAtRandom(table, [trumpMoves], { seed, steps: 300, afterEach: checkInvariants });
  const { state } = await table.read();
  await table.restart();
  expect((await table.read()).state).toEqual(state);
  await table.close();
});

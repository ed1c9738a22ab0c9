import { importLedger, listEvents, showEntry, verifyStored } from '@ledger/ledger';
import {
  anyPlayer,
  command,
  CommandInput,
  definitionsIn,
  Rulebook,
  ruleChange,
  settings,
  slice,
  OptionalField,
  whole,
} from '@ledger/rulebook';
import { findCharacter, tableRules } from '@ledger/table';
import { bytesOf, exportOf, linesIn, verified } from '@test/exports';
import { LedgerTable } from '@test/ledger-table';
import { movesOfEveryGame } from '@test/moves/every-game';
import { playAtRandom } from '@test/random-play';
import { z } from 'zod';
import { rulebook } from '../../apps/api/src/rulebook.js';
import { faultIn } from '../proof/second-verifier.js';

// Today's code under an earlier rules version stands in for the earlier release. test/golden has what it really wrote.
const releaseOf = (version: number) => new Rulebook(tableRules, rulebook.games, version);

const WHOLLY_CHECKED = { sound: true, fault: null, unchecked: 0 };

let table: LedgerTable;
afterEach(() => table.close());

const verification = async () => verifyStored(await table.read('admin'));

describe('a campaign that began under the first rules', () => {
  const attack = { formula: '1d20cs20+12', rolled: { roll: [15] } };
  const amendment = { character: 'ogre', name: 'Troll', hitPoints: 84, reason: 'it has 84 really' };
  let old;

  beforeEach(async () => {
    table = await LedgerTable.create({ rulebook: releaseOf(1) });
    await table.send('gm', 'character.create', { name: 'Corwin', player: 'ana' });
    await table.send('gm', 'character.create', { name: 'Ogre', kind: 'npc', hitPoints: 59 });
    old = {
      note: await table.send('gm', 'note.add', { text: 'Rain.' }),
      roll: await table.send('gm', 'dice.roll', attack),
      amend: await table.send('gm', 'character.amend', amendment),
      award: await table.send('gm', 'character.award-xp', { character: 'corwin', amount: 250 }),
    };
    await table.restart({ rulebook });
  });

  it('keeps its old total of 12 for 1d20cs20+12, rolls the die plus 12 from now on, and has both checked', async () => {
    const roll = await table.send('gm', 'dice.roll', attack);
    expect([old.roll, roll].map(({ rules, events }) => [rules, events[0].data])).toMatchObject([
      [1, { formula: '1d20cs=20+12', total: 12 }],
      [rulebook.version, { formula: '1d20+12', total: 27 }],
    ]);
    expect(await verification()).toMatchObject(WHOLLY_CHECKED);
    expect(faultIn(await exportOf(table))).toBeUndefined();
  });

  it("seals an amendment's reason with an NPC's numbers from now on, and leaves a player character's public", async () => {
    const seenByAna = async ({ seq }) =>
      (await showEntry(await table.read('ana'), seq)).events.map((event) => event.data?.reason);
    expect(await seenByAna(old.amend)).toEqual(['it has 84 really', undefined]);
    const sealed = await table.send('gm', 'character.amend', { ...amendment, hitPoints: 90 });
    expect(await seenByAna(sealed)).toEqual([null, undefined]);
    expect(sealed.events[1].data.reason).toBe('it has 84 really');
    const open = await table.send('gm', 'character.amend', {
      character: 'corwin',
      name: 'Corey',
      xp: 1,
      reason: 'amnesia',
    });
    expect(await seenByAna(open)).toEqual(['amnesia', 'amnesia']);
    const renamed = await table.send('gm', 'character.amend', {
      character: 'ogre',
      name: 'Grendel',
      reason: 'unmasked',
    });
    expect(await seenByAna(renamed)).toEqual(['unmasked']);
  });

  it.each(['note', 'roll', 'amend'])('undoes and redoes its old %s with nothing else going', async (name) => {
    await table.send('gm', 'dice.roll', attack);
    const { state } = await table.read();
    const undo = await table.send('gm', 'ledger.undo', { entry: old[name].seq, cascade: true });
    expect(undo.events[0].data).toEqual({ entries: [old[name].seq] });
    expect(findCharacter((await table.read()).state, 'corwin').xp).toBe(250);
    await table.send('gm', 'ledger.redo');
    expect((await table.read()).state).toEqual(state);
    expect(await verification()).toMatchObject(WHOLLY_CHECKED);
  });
});

describe('a game whose second release has changed a rule, a default and an event', () => {
  const heavierLoads = ruleChange({ name: 'heavier-loads', since: rulebook.version + 1, summary: '' });

  class HouseRules {
    @OptionalField(whole(1, 9), 'What a load weighs') load?: number;
  }

  const carrying = (decide, definitions) => ({
    name: 'mules',
    title: 'Mules',
    totals: [],
    definitions: definitionsIn({
      ...definitions,
      carry: command({ name: 'mules.carry', summary: '', input: CommandInput, sender: anyPlayer, decide }),
    }),
  });

  const mules = slice('mules', { kilos: 0 });

  function firstRelease() {
    const houseRules = settings('mules', HouseRules, { load: 2 });
    const carried = mules.event({
      type: 'mules.carried',
      summary: '',
      shape: z.strictObject({ stones: z.int() }),
      text: ({ stones }) => `${stones} stones`,
      evolve: ({ kilos }, { stones }) => ({ kilos: kilos + 6 * stones }),
    });
    const decide = (_, context) => context.emit(carried, { stones: houseRules.of(context.state).load });
    return new Rulebook(tableRules, [carrying(decide, { houseRules, carried })], rulebook.version);
  }

  function secondRelease() {
    const houseRules = settings('mules', HouseRules, { load: 3 }, [
      { until: heavierLoads, defaults: { load: 2 } },
    ]);
    const carried = mules.event({
      type: 'mules.carried',
      summary: '',
      shape: z.strictObject({ stones: z.int(), kilos: z.int(), by: z.string().optional() }),
      addedFields: {
        kilos: { by: heavierLoads, upcast: ({ stones }) => 6 * stones },
        by: { by: heavierLoads },
      },
      text: ({ kilos }) => `${kilos} kilos`,
      evolve: (state, { kilos }) => ({ kilos: state.kilos + kilos }),
    });
    function decide(_, context) {
      const stones = houseRules.of(context.state).load + (context.rules.has(heavierLoads) ? 1 : 0);
      context.emit(carried, { stones, kilos: 7 * stones, by: context.sender.id });
    }
    return new Rulebook(tableRules, [carrying(decide, { houseRules, carried, heavierLoads })]);
  }

  let first;
  let before: string;

  beforeEach(async () => {
    table = await LedgerTable.create({ rulebook: firstRelease() });
    first = await table.send('ana', 'mules.carry');
    before = await exportOf(table);
    await table.restart({ rulebook: secondRelease() });
  });

  it('folds and lists an old event in its new shape, and leaves what is hashed as it was stored', async () => {
    await table.send('ana', 'mules.carry');
    const reader = await table.read('ana');
    expect(mules.of(reader.state)).toEqual({ kilos: 12 + 21 });
    const { items } = await listEvents(reader, { types: ['mules.carried'], limit: 9 });
    expect(items.map(({ text, data }) => [text, data])).toEqual([
      ['12 kilos', { stones: 2, kilos: 12 }],
      ['21 kilos', { stones: 3, kilos: 21, by: 'ana' }],
    ]);
    const [{ text, data, upcast }] = (await showEntry(reader, first.seq)).events;
    expect([text, data, upcast]).toEqual(['12 kilos', { stones: 2 }, { kilos: 12 }]);
    expect(linesIn(await exportOf(table)).slice(1, -1)).toEqual(linesIn(before).slice(1));
  });

  it('checks every entry, and undoes and redoes across the upgrade', async () => {
    await table.send('ana', 'mules.carry');
    await table.send('gm', 'ledger.undo', { after: first.seq - 2 });
    await table.send('gm', 'ledger.redo');
    expect(mules.of((await table.read()).state)).toEqual({ kilos: 33 });
    expect(await verification()).toMatchObject(WHOLLY_CHECKED);
  });

  it('gives the new default to new campaigns only, and not to an import of an old one', async () => {
    const { ledger } = table;
    const loadIn = async ({ id }) =>
      ledger.rulebook.settingsOf((await ledger.find(id)).aggregate.head.state).mules;
    expect(await loadIn(table)).toEqual({ load: 2 });
    expect(await loadIn(await importLedger(ledger, bytesOf(before)))).toEqual({ load: 2 });
    expect(await loadIn(await ledger.factory.create({ name: 'New' }))).toEqual({ load: 3 });
  });
});

it.each([1, 2])(
  'plays every game at random across an upgrade, and keeps every entry checked (seed %i)',
  async (seed) => {
    const games = await movesOfEveryGame();
    table = await LedgerTable.create({ rulebook: releaseOf(1) });
    const old = await playAtRandom(table, games, { seed, steps: 250 });
    const { state } = await table.read();
    await table.restart({ rulebook });
    expect((await table.read()).state).toEqual(state);

    const note = { by: 'gm', command: 'note.add', input: { text: 'Upgraded.' } };
    let crossings = 0;
    await playAtRandom(
      table,
      games.map(({ next }, index) => ({ next, setup: index === 0 ? [note] : [] })),
      {
        seed: seed + 100,
        steps: 250,
        async afterEach(present, _, chance) {
          const { seq, command } = chance.pick(old.slice(-120));
          const { reversals } = (await table.read()).history;
          if (
            !chance.odds(0.08) ||
            command.name.match(/^(ledger|session)\./) ||
            reversals.isUndone(seq, Infinity)
          )
            return;
          const undo = await table.send('gm', 'ledger.undo', { entry: seq, cascade: true });
          // Nothing depends on a note or a plain roll, whichever rules the entries after it were decided under.
          if (['note.add', 'dice.roll'].includes(command.name))
            expect(undo.events[0].data).toEqual({ entries: [seq] });
          await table.send('gm', 'ledger.redo');
          expect((await table.read()).state).toEqual(present);
          crossings++;
        },
      },
    );
    expect(crossings).toBeGreaterThan(5);
    const whole = await exportOf(table);
    expect([
      ...new Set(
        linesIn(whole)
          .slice(1)
          .map(({ rules }) => rules),
      ),
    ]).toEqual([1, rulebook.version]);
    expect(await verified(whole)).toMatchObject(WHOLLY_CHECKED);
    expect(faultIn(whole)).toBeUndefined();
  },
);

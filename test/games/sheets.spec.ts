import { listItems } from '@ledger/ledger';
import { listSessions } from '@ledger/projections';
import { Refusal } from '@ledger/rulebook';
import { charactersOf } from '@ledger/table';
import { exportOf, verified } from '@test/exports';
import { LedgerTable } from '@test/ledger-table';
import { seededChance } from '@test/moves/moves';
import { sheetsMoves } from '@test/moves/sheets';
import { everythingFetchedBy } from '@test/outsider';
import { RulesTable } from '@ledger/testing';
import { withSharedServer } from '@test/server';
import { faultIn } from '../proof/second-verifier.js';

const held = withSharedServer();

it.each([1, 2, 3])('conserves each resource through any gifts (seed %i)', (seed) => {
  const [table, chance] = [new RulesTable([]), seededChance(seed)];
  const [cast, resources] = [
    ['a', 'b', 'c', 'd'],
    ['gold', 'arrows', 'gems'],
  ];
  for (const character of cast) {
    table.send('gm', 'character.create', { name: character, kind: chance.pick(['pc', 'npc']) });
    if (character === 'd') continue;
    for (const resource of resources)
      table.send('gm', 'character.set-resource', {
        character,
        resource,
        amount: 10,
        max: chance.pick([null, 10, 14]),
      });
  }
  const outcomes = new Set();
  for (let step = 0; step < 200; step++) {
    const resource = chance.pick([...resources, 'GOLD', 'air']);
    const gift = { character: chance.pick(cast), to: chance.pick(cast), resource, amount: chance.int(1, 8) };
    try {
      outcomes.add(table.send('gm', 'character.give', gift)[0].type);
    } catch (error) {
      outcomes.add(error.code);
    }
    for (const key of resources) {
      const counts = charactersOf(table.state).flatMap((one) => one.resources[key] ?? []);
      expect(counts.reduce((sum, { current }) => sum + current, 0)).toBe(30);
      expect(counts.filter(({ current, max }) => current < 0 || current > (max ?? 30))).toEqual([]);
    }
  }
  expect(outcomes).toEqual(
    new Set(['resource.given', 'not-enough', 'no-room', 'same-character', 'unknown-resource']),
  );
});

/** Every view that needs no query, with the members and the sessions, for the GM and a player. */
async function viewsOf(table: LedgerTable) {
  const views = {};
  for (const member of ['gm', 'ana']) {
    const reader = await table.read(member);
    for (const [path, view] of reader.rulebook.views) {
      if (!reader.rulebook.isEnabled(view, reader.state)) continue;
      if (view.defines === 'collection')
        views[`${member} ${path}`] = await listItems(reader, view, { limit: 100 });
      else if (!view.query) views[`${member} ${path}`] = view.show(reader.viewContext(), {});
    }
    views[`${member} sessions`] = await listSessions(reader, { limit: 10 });
    views[`${member} campaign`] = reader.state.campaign;
  }
  // An undone reveal leaves its mark, since everyone can still read it.
  return JSON.parse(JSON.stringify(views, (key, value) => (key === 'known' ? undefined : value)));
}

it('leaves every view as it was when any of these commands is undone, and both verifiers accept the export', async () => {
  const table = await LedgerTable.create({ campaign: { rulesets: ['trump'] } });
  const chance = seededChance(19);
  await table.send('gm', 'session.start');
  await table.send('gm', 'session.end');
  const undone = new Set<string>();
  async function playUndoAndRedo({ by, command, input }) {
    const before = await viewsOf(table);
    const entry = await table.send(by, command, input).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
    if (!entry) return;
    const after = await viewsOf(table);
    await table.send('gm', 'ledger.undo', { entry: entry.seq });
    expect([command, await viewsOf(table)]).toEqual([command, before]);
    await table.send('gm', 'ledger.redo');
    expect([command, await viewsOf(table)]).toEqual([command, after]);
    undone.add(command);
  }
  for (const move of sheetsMoves.setup) await playUndoAndRedo(move);
  for (let step = 0; step < 350; step++)
    await playUndoAndRedo(sheetsMoves.next((await table.read()).state, chance));

  const ofCharacters =
    'add-condition amend award-xp create damage fill-in gain give grant-temporary-hit-points heal level-up remove-condition rename-resource rename-roll rename-stat rest reveal save-roll set-resource set-stats spend';
  expect([...undone].sort()).toEqual([
    ...ofCharacters.split(' ').map((name) => `character.${name}`),
    'dice.roll',
    ...['end', 'join', 'leave', 'next-round', 'next-turn', 'reorder', 'start'].map(
      (name) => `encounter.${name}`,
    ),
    'member.rename',
    'session.amend',
  ]);
  for (const member of ['admin', 'ana']) {
    const exported = await exportOf(table, member);
    expect([faultIn(exported), (await verified(exported)).fault]).toEqual([undefined, null]);
  }
  await table.close();
});

it("lets no route tell one hidden NPC from another, or one goblin's numbers from another's", async () => {
  async function evening(boss: string, number: number) {
    const table = await held.server.table({ rulesets: [] });
    const gm = (command, input = {}) => table.gm.send(command, input);
    const goblin = { character: 'goblin-1' };
    await gm('character.create', { name: 'Mira', player: 'ana', hitPoints: 30 });
    await gm('character.create', { name: boss, hidden: true, hitPoints: 50 + number });
    await gm('character.create', {
      name: 'Goblin',
      count: 1,
      hidden: true,
      copyOf: boss,
      stats: { initiative: number },
    });
    await gm('character.reveal', goblin);
    await gm('character.set-resource', {
      ...goblin,
      resource: boss,
      max: number,
      amount: 0,
      refills: 'long-rest',
    });
    await gm('character.save-roll', { ...goblin, name: boss, formula: `1d${number}` });
    await gm('encounter.start', { characters: ['mira', 'goblin-1'], initiative: { mira: 40 } });
    const blow = await gm('character.damage', {
      characters: ['mira', 'goblin-1', boss],
      half: number > 5 ? [boss] : [],
      amount: 8,
    });
    await gm('character.amend', { ...goblin, xp: number, corrects: number > 5 ? blow.seq : 3 });
    await gm('character.rest', { characters: ['mira', 'goblin-1', boss], kind: 'long' });
    return table;
  }
  const [one, other] = [await evening('lich', 2), await evening('dragon', 9)];
  const probes = ['lich', 'dragon'].flatMap((id) => [
    `/characters/${id}`,
    `/characters/${id}/statement`,
    `/events?character=${id}`,
  ]);
  expect(await everythingFetchedBy(one.ana, probes)).toEqual(await everythingFetchedBy(other.ana, probes));
  expect(await one.gm.get('/encounter')).not.toEqual(await other.gm.get('/encounter'));
});

it("keeps a hidden NPC's first name out of a disclosed roll and a reveal, while the GM goes on using it", async () => {
  const { gm, ana } = await held.server.table({ rulesets: [] });
  const lich = { character: 'lichlord' };
  await gm.send('character.create', { name: 'Lichlord', hidden: true, hitPoints: 90 });
  const roll = await gm.send('dice.roll', { ...lich, formula: '1d20', rolled: { roll: [7] } });
  await gm.send('ledger.disclose', { entry: roll.seq });
  const sentence = async () => (await ana.get(`/entries/${roll.seq}`)).events[0].text;
  expect(await sentence()).toBe('Someone rolls 1d20 with real dice: 7');
  await gm.send('character.amend', { ...lich, name: 'Old man' });
  await gm.send('character.reveal', lich);
  await gm.send('character.damage', { ...lich, amount: 5 });
  await gm.send('character.open-sheet', lich);
  expect(await sentence()).toBe('Old man rolls 1d20 with real dice: 7');
  expect(JSON.stringify(await everythingFetchedBy(ana))).not.toMatch(/lichlord/i);

  const { id } = await ana.get('/characters/old-man');
  expect((await ana.request('GET', '/characters/lichlord')).status).toBe(404);
  expect(await ana.all('/events?character=lichlord')).toEqual([]);
  expect(await gm.get('/characters/lichlord')).toMatchObject({ id, alias: 'lichlord' });
  expect(await gm.all('/events?character=lichlord&type=dice.rolled')).toHaveLength(1);
  expect(await gm.all('/characters/lichlord/statement')).toMatchObject([{ balance: 90 }, { balance: 85 }]);
  expect(await gm.get('/verification')).toMatchObject({ sound: true });
});

it('records a hidden source by its id, so that a disclosure does not show its name', async () => {
  const { gm, ana } = await held.server.table({ rulesets: ['ethnis'] });
  await gm.send('character.create', { name: 'Mara', player: 'ana' });
  await gm.send('character.create', { name: 'Lich King', hidden: true });
  await gm.send('ethnis.start-trial', { belligerents: ['mara'] });
  const { seq } = await gm.send('ethnis.target', { source: 'Lich King', character: 'mara' });
  await gm.send('ledger.disclose', { entry: seq });
  const shown = await ana.get(`/entries/${seq}`);
  expect(shown.events[1].text).toBe('What Targets Mara is Someone');
  expect(JSON.stringify(shown)).not.toMatch(/lich/i);
});

it("lists a rest in a resource's statement", async () => {
  const { gm } = await held.server.table({ rulesets: [] });
  const slots = { character: 'mira', resource: 'Slots' };
  await gm.send('character.create', { name: 'Mira' });
  await gm.send('character.set-resource', { ...slots, max: 3, refills: 'long-rest' });
  await gm.send('character.spend', { ...slots, amount: 2 });
  await gm.send('character.rest', { characters: ['mira'], kind: 'long' });
  expect(await gm.all('/characters/mira/statement?of=resource:slots')).toMatchObject([
    { change: 3, balance: 3 },
    { change: -2, balance: 1 },
    { change: 2, balance: 3, text: 'Mira takes a long rest, which restores 2 Slots' },
  ]);
});

describe('putting things right', () => {
  it('links an amendment and the entry that it makes up for, until it is undone', async () => {
    const { gm, ana } = await held.server.table({ rulesets: [] });
    await gm.send('character.create', { name: 'Mira', hitPoints: 30 });
    const slip = await gm.send('character.damage', { character: 'mira', amount: 20 });
    const input = { character: 'mira', currentHitPoints: 28, corrects: slip.seq };
    const amendment = await gm.send('character.amend', input);
    expect(amendment.events.at(-1)).toMatchObject({
      data: { corrects: slip.seq },
      text: `This makes up for entry ${slip.seq}`,
    });
    expect((await ana.get(`/entries/${slip.seq}`)).correctedBy).toEqual([amendment.seq]);
    await gm.send('ledger.undo', { entry: amendment.seq });
    expect(await ana.get(`/entries/${slip.seq}`)).not.toHaveProperty('correctedBy');
    expect((await gm.refused('character.amend', { ...input, corrects: 999 })).code).toBe('unknown-entry');
  });

  it('gives a session the title that was given last, and a member another name', async () => {
    const { gm, ana } = await held.server.table({ rulesets: [] });
    const title = async (query = '') => (await ana.get(`/sessions/1${query}`)).title;
    const start = await gm.send('session.start', { title: 'Frist' });
    await gm.send('session.amend', { session: 1, title: 'First' });
    expect([await title(), await title(`?at=${start.seq}`)]).toEqual(['First', 'Frist']);
    await gm.send('session.end', { title: 'The ambsuh' });
    expect(await title()).toBe('The ambsuh');
    await gm.send('session.amend', { session: 1, title: 'The ambush' });
    expect(await ana.get('/sessions/1/recap')).toMatch('# Session 1: The ambush');
    expect((await gm.refused('session.amend', { session: 2, title: 'Next' })).code).toBe('unknown-session');

    await gm.send('member.rename', { member: 'ana', name: 'Anaïs' });
    expect((await ana.get('')).you).toEqual({ id: 'ana', name: 'Anaïs', role: 'player' });
  });
});

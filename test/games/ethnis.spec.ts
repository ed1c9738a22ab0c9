import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededSource } from '@ledger/dice';
import { everythingFetchedBy } from '@test/outsider';
import { runProgram, withServer } from '@test/server';

const running = withServer({ command: 'demo' });

async function crew() {
  const table = await running.server.table({ rulesets: ['ethnis'] });
  const gm = (command, input = {}) => table.gm.send(`ethnis.${command}`, input);
  const mara = (command, input = {}) => table.ana.send(`ethnis.${command}`, { character: 'mara', ...input });
  const joss = (command, input = {}) => table.ben.send(`ethnis.${command}`, { character: 'joss', ...input });
  await table.gm.send('session.start');
  await table.gm.send('character.create', { name: 'Mara', player: 'ana' });
  await table.gm.send('character.create', { name: 'Joss', player: 'ben' });
  await table.gm.send('character.create', { name: 'Sniper', kind: 'npc' });
  await gm('set-sheet', { character: 'mara', rfx: 7, skills: { Athletics: 2 } });
  const ante = (character, cards) => gm('ante', { character, count: cards.length, cards });
  return { table, gm, mara, joss, ante };
}

const kick = { skill: 'Athletics', card: '9H' };

describe('Ethnis over HTTP', () => {
  it("plays the manual's first Trial, counts its card, and rebuilds it after a restart", async () => {
    const { table, gm, mara, ante } = await crew();
    await gm('set-obstacle', {
      name: 'Door',
      target: 6,
      factors: [{ reason: 'barred', value: 2, unseen: true }],
    });
    await gm('start-trial', { id: 'door', belligerents: ['mara'] });
    const anted = await ante('mara', ['9h', '4♣', 'king of spades']);
    const { events } = await mara('check', { ...kick, obstacle: 'door' });
    expect(events.at(-1).data).toMatchObject({
      character: 'mara',
      value: 8,
      target: 8,
      success: true,
      margin: 0,
    });
    await gm('resolve-trial', { outcome: 'The door gives' });
    await mara('end-turn');
    await gm('upkeep');
    await running.server.restart({ keepCaches: false });

    expect(await table.eye.get('/ethnis/trials/door')).toMatchObject({
      phase: 'ended',
      round: 1,
      order: ['mara'],
    });
    expect(await table.eye.get('/ethnis/decks/mara')).toMatchObject({
      draw: { count: 51 },
      discard: { count: 3 },
    });
    expect((await table.ana.get(`/ethnis/decks/mara?at=${anted.seq}`)).hand.cards).toEqual([
      '4C',
      '9H',
      'KS',
    ]);
    expect((await table.eye.get('')).clock.seconds).toBe(5);
    expect((await table.eye.get('/sessions/1')).totals.cardsPlayed).toBe(1);
  });

  it('names the rule that a command breaks, and moves no card', async () => {
    const { table, gm, ante } = await crew();
    await gm('start-trial', { belligerents: ['mara', 'joss'] });
    await ante('mara', ['9H', 'KS']);
    const tooMany = await table.ben.refused('ethnis.ante', { character: 'joss', count: 55 });
    await ante('joss', ['9H']);
    const before = [await table.gm.head(), await table.gm.all('/ethnis/decks')];
    const problems = [
      tooMany,
      await table.ana.refused('ethnis.check', { character: 'mara', ...kick, card: '2C' }),
      await table.ana.refused('ethnis.check', { character: 'mara', ...kick, card: 'KS' }),
      await table.ben.refused('ethnis.check', { character: 'joss', ...kick }),
      await table.ana.refused('ethnis.ante', { character: 'mara', count: 1 }),
      await table.ana.refused('ethnis.check', { character: 'mara', ...kick, card: '11H' }),
    ];
    expect(problems.map(({ status, code }) => `${status} ${code}`)).toEqual([
      '409 not-enough-cards',
      '409 missing-card',
      '409 not-a-numeric',
      '409 not-your-turn',
      '409 already-anted',
      '400 invalid-input',
    ]);
    expect([await table.gm.head(), await table.gm.all('/ethnis/decks')]).toEqual(before);
  });

  it("gives the odds to a deck's own player", async () => {
    const { table } = await crew();
    const path = '/ethnis/odds?character=mara&target=8&skill=Athletics';
    const { best, antes } = await table.ana.get(path);
    expect([best, antes.length, antes[2].numeric.fraction]).toEqual([2, 55, '190/477']);
    expect((await table.ben.request('GET', path)).status).toBe(403);
    expect((await table.ana.request('GET', '/ethnis/odds?character=mara')).status).toBe(400);
  });

  it('undoes a Check back into the hand, while the Target it revealed stays known', async () => {
    const { table, gm, mara, ante } = await crew();
    await gm('set-obstacle', { name: 'Door', target: 6 });
    await gm('start-trial', { belligerents: ['mara'] });
    const anted = await ante('mara', ['9H']);
    await mara('hold');
    await table.ana.send('ledger.undo');
    const checked = await mara('check', { ...kick, obstacle: 'door' });
    expect((await table.gm.refused('ledger.undo', { entry: anted.seq })).blockers).toEqual([checked.seq]);
    expect((await table.ana.refused('ledger.undo')).status).toBe(403);
    await table.gm.send('ledger.undo');
    expect((await table.ana.get('/ethnis/decks/mara')).hand.cards).toEqual(['9H']);
    expect((await table.ana.get('/ethnis/obstacles/door')).target).toBe(6);
  });

  it('keeps hands, Targets, unseen Factors and ambushers from outsiders, by every route, now and in the past', async () => {
    async function fetchedAfter({ spare, target, factors, hidden, source }) {
      const { table, gm, mara, joss, ante } = await crew();
      await gm('set-obstacle', { name: 'Door', target, factors });
      await gm('start-trial', { id: 'first', belligerents: ['mara', 'joss'], hidden });
      await gm('target', { source, character: 'joss', target, factors, unseen: true });
      await gm('cancel-trial');
      await gm('start-trial', { id: 'second', belligerents: ['joss', 'mara'], hidden });
      await ante('mara', spare);
      await table.gm.send('ledger.undo');
      await ante('mara', ['9H', ...spare]);
      await ante('joss', ['5D']);
      await mara('check', { ...kick, against: 'sniper' });
      await gm('grant-cards', { character: 'mara', count: 2 });
      await mara('end-turn');
      await joss('hold');
      const odds = ['/ethnis/odds?character=mara&target=5', '/ethnis/odds?character=joss&target=5'];
      return {
        outsiders: [await everythingFetchedBy(table.ben, odds), await everythingFetchedBy(table.eye, odds)],
        narrator: await Promise.all(
          ['decks', 'trials', 'obstacles'].map((path) => table.gm.all(`/ethnis/${path}`)),
        ),
      };
    }
    const trap = { reason: 'trap', value: 2, unseen: true };
    const calm = await fetchedAfter({ spare: ['2C'], target: 3, factors: [], hidden: [], source: 'a dart' });
    const dire = await fetchedAfter({
      spare: ['JK1'],
      target: 9,
      factors: [trap],
      hidden: ['sniper'],
      source: 'sniper',
    });
    expect(dire.outsiders).toEqual(calm.outsiders);
    for (const [index, view] of dire.narrator.entries()) expect(view).not.toEqual(calm.narrator[index]);
  });

  it('draws every card and tosses every coin from a committed seed', async () => {
    const { table, gm, mara, joss } = await crew();
    await gm('set-sheet', { character: 'joss', rfx: 7 });
    await gm('start-trial', { id: 't', belligerents: ['mara', 'joss'], ties: 'coin' });
    for (const count of [3, 20, 31]) {
      const { seeds, events } = await mara('ante', { count, entropy: `round of ${count}` });
      const { from, cards, draw, purpose, formula } = events[1].data;
      const face = seededSource(seeds.hidden, { ...draw, purpose, formula });
      const left = [...from];
      expect(cards).toEqual(Array.from({ length: count }, () => left.splice(face(left.length) - 1, 1)[0]));
      await joss('ante', { count: 2 });
      for (const character of (await table.gm.get('/ethnis/trials/t')).order)
        await gm('end-turn', { character });
      await gm('upkeep');
    }
    expect((await table.ana.get('/ethnis/decks/mara')).discard.count).toBe(54);
    // One coin and six Antes, of which Mara's player can check the coin and her own three.
    expect(await table.gm.get('/verification')).toMatchObject({
      sound: true,
      unchecked: 0,
      draws: { checked: 7, unchecked: 0 },
    });
    expect(await table.ana.get('/verification')).toMatchObject({
      sound: true,
      draws: { checked: 4, unchecked: 0 },
    });

    const file = join(running.server.folder, 'ethnis.jsonl');
    writeFileSync(file, (await table.admin.request('GET', '/export')).text);
    expect((await runProgram(['verify', file])).code).toBe(0);
  });

  it('has a demo campaign that verifies', async () => {
    const file = join(running.server.folder, 'demo.jsonl');
    const { text } = await running.server.admin.in('ethnis').request('GET', '/export');
    writeFileSync(file, text);
    expect(text.match(/"ethnis\.round-opened"/g)).toHaveLength(4);
    expect((await runProgram(['verify', file])).code).toBe(0);
  });
});

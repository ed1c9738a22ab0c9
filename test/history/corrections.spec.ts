import { verified } from '@test/exports';
import { withSharedServer } from '@test/server';
import { faultIn } from '../proof/second-verifier.js';

const running = withSharedServer();

/** Ana plays Corwin, who has 34 hit points. */
async function tableWithCorwin() {
  const table = await running.server.table();
  const { gm } = table;
  await gm.send('session.start');
  const made = await gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 34 });
  const act = async (name, amount, character = 'corwin') =>
    (await gm.send(`character.${name}`, { character, amount })).seq;
  const gold = async (name, amount) =>
    (await gm.send(`character.${name}`, { character: 'corwin', resource: 'gold', amount })).seq;
  const hitPoints = async (id = 'corwin', at = '') =>
    (await gm.get(`/characters/${id}${at}`)).hitPoints.current;
  const correct = async (entry, input) => (await gm.send('ledger.correct', { entry, input })).seq;
  const voidEntry = async (entry) => (await gm.send('ledger.correct', { entry, void: true })).seq;
  const offer = async (input, command = 'ledger.correct') =>
    (await gm.ok('POST', '/offers', { intents: [{ command, input }] })).offers[0];
  const statement = async (of = 'hit-points', by = gm, id = 'corwin') =>
    (await by.all(`/characters/${id}/statement?of=${of}`)).map(({ entry, change, balance }) => [
      entry,
      change,
      balance,
    ]);
  return { ...table, made: made.seq, act, gold, hitPoints, correct, voidEntry, offer, statement };
}

describe('a corrected number', () => {
  it('is worked through the later play, so that a heal is capped', async () => {
    const { gm, eye, made, act, hitPoints, correct, statement } = await tableWithCorwin();
    const [blow, heal] = [await act('damage', 17), await act('heal', 15)];
    const stored = (await gm.request('GET', '/export')).text.split('\n').slice(1, -1);
    const correction = await correct(blow, { amount: 7 });

    expect([await hitPoints(), await hitPoints('corwin', `?at=${heal}`)]).toEqual([34, 32]);
    expect(await statement()).toEqual([
      [made, 34, 34],
      [blow, -7, 27],
      [heal, 7, 34],
      [correction, 0, 34],
    ]);
    expect(await eye.get(`/entries/${blow}`)).toMatchObject({
      undone: false,
      correctedBy: [correction],
      events: [{ text: expect.stringContaining('17') }],
      restated: [{ text: expect.stringContaining(' 7 ') }],
    });
    expect((await eye.get(`/entries/${heal}`)).correctedBy).toEqual([correction]);
    expect((await eye.get(`/entries/${correction}`)).events[0].data).toEqual({
      entry: blow,
      by: 'gm',
      reason: null,
    });
    expect((await eye.get('/sessions/1')).totals).toMatchObject({ hitPointsLost: 7, hitPointsHealed: 7 });
    expect((await eye.get(`/sessions/1?at=${heal}`)).totals).toMatchObject({
      hitPointsLost: 17,
      hitPointsHealed: 15,
    });
    expect(await eye.all('/audit?kind=correction')).toMatchObject([{ seq: correction, by: 'gm' }]);
    expect((await gm.request('GET', '/export')).text.split('\n').slice(1, stored.length + 1)).toEqual(stored);
  });

  it('is found by its new words in the events, and by both in the entries', async () => {
    const { eye, act, correct } = await tableWithCorwin();
    const blow = await act('damage', 17);
    const first = await correct(blow, { amount: 23, reason: 'a troll' });
    await correct(blow, { reason: 'an ogre' });
    const events = async (q) => (await eye.all(`/events?type=hit-points.lost&q=${q}`)).map(({ seq }) => seq);
    const entries = async (q) => (await eye.all(`/entries?q=${q}`)).map(({ seq }) => seq);

    expect([await events('17'), await events('troll'), await events('23+ogre')]).toEqual([[], [], [blow]]);
    expect(await events(`troll&at=${first}`)).toEqual([blow]);
    expect([await entries('17'), await entries('troll')]).toEqual([[blow], [first]]);
  });

  it('holds after several corrections, and through the undo and redo of any of them', async () => {
    const { gm, act, hitPoints, correct } = await tableWithCorwin();
    const [blow, heal] = [await act('damage', 17), await act('heal', 15)];
    await act('damage', 4);
    const lighter = await correct(blow, { amount: 7 });
    const weaker = await correct(heal, { amount: 2 });
    const heavier = await correct(blow, { amount: 20 });
    const after = async (command, input = {}) => (await gm.send(command, input)) && hitPoints();

    expect(await hitPoints()).toBe(34 - 20 + 2 - 4);
    expect(await after('ledger.undo', { entry: lighter })).toBe(34 - 20 + 2 - 4);
    expect(await after('ledger.undo', { entry: heavier })).toBe(34 - 17 + 2 - 4);
    const undoOfHeavier = await gm.head();
    expect(await after('ledger.undo', { entry: weaker })).toBe(34 - 17 + 15 - 4);
    expect(await after('ledger.redo', { undo: undoOfHeavier })).toBe(34 - 20 + 15 - 4);
    expect(await after('ledger.redo')).toBe(34 - 20 + 2 - 4);
    await gm.send('ledger.redo');
    expect(await after('ledger.undo', { entry: heavier })).toBe(34 - 7 + 2 - 4);
  });

  it('leaves 20 of a gain that was 50, unless 300 have been spent', async () => {
    const { gm, gold, correct, offer, statement } = await tableWithCorwin();
    const [gain, spending] = [await gold('gain', 500), await gold('spend', 30)];
    const correction = await correct(gain, { amount: 50 });
    expect(await statement('resource:gold')).toEqual([
      [gain, 50, 50],
      [spending, -30, 20],
      [correction, 0, 20],
    ]);

    await gm.send('ledger.undo');
    const spree = await gold('spend', 300);
    const input = { entry: gain, input: { amount: 50 } };
    const blocked = {
      status: 409,
      code: 'blocked',
      blockers: [spree],
      detail: expect.stringContaining('gold'),
    };
    expect(await gm.refused('ledger.correct', input)).toMatchObject(blocked);
    expect((await offer(input)).problem).toMatchObject(blocked);
  });

  it('moves a blow to the character who really took it', async () => {
    const { gm, made, act, hitPoints, correct, statement } = await tableWithCorwin();
    const random = (await gm.send('character.create', { name: 'Random', player: 'ben', hitPoints: 20 })).seq;
    const blow = await act('damage', 9);
    const correction = await correct(blow, { character: 'random' });

    expect([await hitPoints(), await hitPoints('random')]).toEqual([34, 11]);
    expect((await statement()).map(([entry]) => entry)).toEqual([made, correction]);
    expect((await statement('hit-points', gm, 'random')).map(([entry]) => entry)).toEqual([
      random,
      blow,
      correction,
    ]);
    expect((await gm.all('/events?character=random&type=hit-points.lost')).map(({ seq }) => seq)).toEqual([
      blow,
    ]);
  });
});

describe('a voided entry', () => {
  async function afterFireball() {
    const table = await tableWithCorwin();
    const { gm, act } = table;
    for (const name of ['A', 'B', 'C']) await gm.send('character.create', { name, hitPoints: 44 });
    await act('damage', 4, 'a');
    await act('grant-temporary-hit-points', 5, 'b');
    const hit = async (amount, ...characters) =>
      (await gm.send('character.damage', { characters, amount })).seq;
    const fireball = await hit(10, 'a', 'b');
    const [heal, blow] = [await act('heal', 8, 'a'), await hit(9, 'b', 'c')];
    const party = () => Promise.all(['a', 'b', 'c'].map((id) => table.hitPoints(id)));
    return { ...table, fireball, heal, blow, party };
  }

  it('leaves the later play in place, as its offer says, and comes back with an undo', async () => {
    const { gm, fireball, heal, blow, party, offer, voidEntry } = await afterFireball();
    expect(await party()).toEqual([38, 30, 35]);
    expect(await offer({ entry: fireball, void: true })).toMatchObject({
      entries: [fireball, heal, blow],
      balances: [
        { character: 'a', of: 'hit-points', before: { balance: 38 }, after: { balance: 44 } },
        { character: 'b', of: 'hit-points', before: { balance: 30 }, after: { balance: 40 } },
      ],
    });
    const voiding = await voidEntry(fireball);

    expect(await party()).toEqual([44, 40, 35]);
    expect(await gm.get(`/entries/${fireball}`)).toMatchObject({ undone: true, correctedBy: [voiding] });
    await gm.send('ledger.undo');
    expect(await party()).toEqual([38, 30, 35]);
    for (const seq of [fireball, heal, blow]) {
      const { undone, correctedBy, restated } = await gm.get(`/entries/${seq}`);
      expect({ undone, correctedBy, restated }).toEqual({ undone: false });
    }
    await gm.send('ledger.redo');
    expect(await party()).toEqual([44, 40, 35]);
  });

  it('is in an export of format 1 that both verifiers accept', async () => {
    const { gm, ana, fireball, voidEntry } = await afterFireball();
    await voidEntry(fireball);
    for (const member of [gm, ana]) {
      const { text } = await member.request('GET', '/export');
      expect(JSON.parse(text.split('\n')[0]).format).toBe(1);
      expect(await verified(text)).toMatchObject({ fault: null });
      expect(faultIn(text)).toBeUndefined();
    }
    expect(await gm.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
  });

  it('is told in the recap of a session that had ended', async () => {
    const { gm, ana, act, correct, voidEntry } = await tableWithCorwin();
    const [blow, award] = [await act('damage', 17), await act('award-xp', 5)];
    await gm.send('session.end');
    const [correction, voiding] = [await correct(blow, { amount: 7 }), await voidEntry(award)];
    const recap = await ana.get('/sessions/1/recap');

    expect(recap).toContain('27 of 34 hit points');
    expect(recap).toContain(`Voided by entry ${voiding}: entry ${award}.`);
    expect(recap).toMatch(new RegExp(`Corrected by entry ${correction}: .*Corwin.* 7 `));
  });
});

describe('the dice', () => {
  it('stay as they fell when a bonus is corrected, and count once', async () => {
    const { gm, ana, correct } = await tableWithCorwin();
    const { seq, events } = await ana.send('dice.roll', { character: 'corwin', formula: '3d1000+2' });
    await correct(seq, { formula: '3d1000+5' });
    const { faces, total } = events[0].data;

    expect(await ana.all('/events?type=dice.rolled')).toMatchObject([{ data: { faces, total: total + 3 } }]);
    expect(await gm.get('/stats/dice')).toMatchObject({ rolls: 1 });
    expect(await gm.refused('ledger.correct', { entry: seq, input: { formula: '4d1000' } })).toMatchObject({
      code: 'not-correctable',
      detail: expect.stringContaining('4d1000'),
    });
  });

  it("take the GM's faces for a player's roll, or none for a plain number", async () => {
    const { ana, correct } = await tableWithCorwin();
    const { seq } = await ana.send('dice.roll', { character: 'corwin', formula: '1d6' });
    const rolls = async () =>
      (await ana.all('/events?type=dice.rolled')).map(({ data }) => [data.faces, data.total]);
    await correct(seq, { formula: '2d6+1', rolled: { roll: [2, 5] } });
    expect(await rolls()).toEqual([[[2, 5], 8]]);
    await correct(seq, { formula: '5', rolled: null });
    expect(await rolls()).toEqual([[[], 5]]);
  });

  it('follow a corrected stat, until there are more rolls than one entry can restate', async () => {
    const { gm, correct, offer } = await tableWithCorwin();
    const { seq } = await gm.send('character.set-stats', { character: 'corwin', stats: { str: 3 } });
    const roll = (formula) => gm.send('dice.roll', { character: 'corwin', formula });
    const [{ data: swing }] = (await roll('1d20+@str')).events;
    await correct(seq, { stats: { str: 5 } });
    expect(await gm.all('/events?type=dice.rolled')).toMatchObject([{ data: { total: swing.faces[0] + 5 } }]);

    for (let count = 0; count < 40; count++) await roll('1000d6+@str');
    const input = { entry: seq, input: { stats: { str: 4 } } };
    expect((await offer(input)).problem.code).toBe('entry-too-large');
    expect((await gm.refused('ledger.correct', input)).detail).toMatch(/^At least \d+ entries would change/);
  });

  it('that were voided and rolled again are in the audit as a reroll', async () => {
    const { gm, eye, voidEntry } = await tableWithCorwin();
    const roll = (face) =>
      gm.send('dice.roll', { character: 'corwin', formula: '1d20', rolled: { roll: [face] } });
    const first = await roll(3);
    await voidEntry(first.seq);
    const second = await roll(19);

    expect(await eye.all('/audit?kind=reroll')).toMatchObject([{ seq: second.seq }]);
    expect(await eye.all('/audit?kind=correction')).toMatchObject([
      { text: expect.stringContaining('1d20') },
    ]);
  });
});

describe('a correction', () => {
  it("of an NPC's number is sealed, and in no statement of a player's", async () => {
    const { gm, ana, act, correct, statement } = await tableWithCorwin();
    await gm.send('character.create', { name: 'Ogre', kind: 'npc', hitPoints: 900 });
    const blow = await act('damage', 111, 'ogre');
    const correction = await correct(blow, { amount: 222 });

    expect(JSON.stringify([await ana.all('/entries'), await ana.all('/audit')])).not.toMatch(
      /\b(222|678)\b(?!Z)/,
    );
    expect((await ana.get(`/entries/${correction}`)).command.sealed).toBe(true);
    expect((await statement('hit-points', gm, 'ogre')).slice(1)).toEqual([
      [blow, -222, 678],
      [correction, 0, 678],
    ]);
    expect(await statement('hit-points', ana)).toHaveLength(1);
  });

  it('tells the table who made it and why, unless its entry has a secret', async () => {
    const { gm, ana, act } = await tableWithCorwin();
    await gm.send('character.create', { name: 'Ogre', kind: 'npc', hitPoints: 900 });
    const blows = [await act('damage', 17), await act('damage', 111, 'ogre')];
    const told = [];
    for (const entry of blows) {
      const { seq } = await gm.send('ledger.correct', { entry, input: { amount: 7 }, reason: 'Misread' });
      const { command, events } = await ana.get(`/entries/${seq}`);
      told.push([command.sealed, events[0].data.by, events[0].data.reason]);
    }
    expect(told).toEqual([
      [true, 'gm', 'Misread'],
      [true, 'gm', null],
    ]);
  });

  it('cannot be disclosed, and nor can its undo or redo, since each holds copies of other secrets', async () => {
    const { gm, ana, ben, correct } = await tableWithCorwin();
    const { seq } = await gm.send('character.set-stats', { character: 'corwin', stats: { str: 1 } });
    const roll = await ana.send('dice.roll', {
      character: 'corwin',
      formula: '10+@str',
      visibility: 'private',
    });
    const correction = await correct(seq, { stats: { str: 2 } });
    for (const entry of [correction, (await gm.send('ledger.undo')).seq, (await gm.send('ledger.redo')).seq])
      expect(await gm.refused('ledger.disclose', { entry })).toMatchObject({ code: 'not-disclosable' });
    await gm.send('ledger.disclose', { entry: roll.seq });
    expect(await ben.all('/events?type=dice.rolled')).toMatchObject([{ data: { total: 12 } }]);
  });

  it('warns in its offer of each secret that it would show to others', async () => {
    const { gm, ana, act, offer } = await tableWithCorwin();
    await gm.send('character.create', { name: 'Ogre', kind: 'npc', hitPoints: 900 });
    const roll = await ana.send('dice.roll', { formula: '1d20', visibility: 'private' });
    const [shown, blow] = [await act('damage', 1, 'ogre'), await act('damage', 2, 'ogre')];
    await gm.send('ledger.disclose', { entry: shown });
    const warned = async (entry, input) =>
      (await offer({ entry, input })).quotes.flatMap(
        ({ text }) => /^Entry (\d+), secret when sent/.exec(text)?.[1] ?? [],
      );

    expect(await warned(roll.seq, { visibility: 'public' })).toEqual([`${roll.seq}`]);
    expect(await warned(blow, { character: 'corwin' })).toEqual([`${blow}`]);
    expect(await warned(shown, { amount: 5 })).toEqual([`${shown}`]);
    expect(await warned(blow, { amount: 3 })).toEqual([]);
  });

  it('of a bid after the close gives the Persona to the right god, at the right price', async () => {
    const { gm, ana, ben } = await running.server.table({ rulesets: ['donnerjack'] });
    for (const [character, player] of Object.entries({ seaga: 'ana', skyga: 'ben' })) {
      await gm.send('character.create', { name: character, player });
      await gm.send('donnerjack.set-sheet', { character, hoard: 20 });
    }
    await gm.send('donnerjack.grant-persona', { character: 'seaga', name: 'Tide' });
    await gm.send('donnerjack.place-persona', { persona: 'tide', status: 'lost' });
    await gm.send('donnerjack.open-auction', { id: 'sea', persona: 'tide', bidders: ['seaga', 'skyga'] });
    const high = await ana.send('donnerjack.bid', { auction: 'sea', character: 'seaga', amount: 12 });
    const low = await ben.send('donnerjack.bid', { auction: 'sea', character: 'skyga', amount: 7 });
    await gm.send('donnerjack.close-auction', { auction: 'sea' });
    async function saleAfter(command, input) {
      await gm.send(command, input);
      const { data } = (await gm.all('/events?type=donnerjack.persona-transferred')).at(-1);
      return [data.character, data.price];
    }

    expect(await saleAfter('ledger.correct', { entry: low.seq, input: { amount: 15 } })).toEqual([
      'skyga',
      15,
    ]);
    expect(await saleAfter('ledger.undo', {})).toEqual(['seaga', 12]);
    expect(await saleAfter('ledger.correct', { entry: high.seq, void: true })).toEqual(['skyga', 7]);
    expect(await saleAfter('ledger.undo', {})).toEqual(['seaga', 12]);
    expect(await saleAfter('ledger.correct', { entry: low.seq, void: true })).toEqual(['seaga', 12]);
    expect(await gm.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
  });

  it("gets its choices from the entry's own time, which only a GM may ask about", async () => {
    const { gm, ana, made } = await tableWithCorwin();
    await gm.send('character.create', { name: 'Random', hitPoints: 20 });
    const intents = [{ command: 'character.damage', choices: ['character'], declared: true }];
    const { offers } = await gm.ok('POST', `/offers?at=${made}`, { intents });

    expect(offers[0].choices[0].candidates.map(({ value }) => value)).toEqual(['corwin']);
    expect((await ana.request('POST', `/offers?at=${made}`, { intents })).body.code).toBe('gm-only');
  });

  it('is refused, with the cause, where it makes no sense', async () => {
    const { gm, ana, made, act, correct } = await tableWithCorwin();
    const [blow, gone] = [await act('damage', 5), await act('damage', 1)];
    const undo = await gm.send('ledger.undo');
    const correction = await correct(blow, { amount: 6 });
    const head = await gm.head();
    const refusal = async (input, by = gm) => {
      const { code, errors } = await by.refused('ledger.correct', input);
      return errors ? errors[0].field : code;
    };

    expect(await refusal({ entry: blow, void: true }, ana)).toBe('gm-only');
    expect(await refusal({ entry: blow })).toBe('input');
    expect(await refusal({ entry: blow, void: true, input: { amount: 1 } })).toBe('input');
    expect(await refusal({ entry: blow, input: { amount: 'many' } })).toBe('input.amount');
    expect(await refusal({ entry: blow, input: { ammount: 3 } })).toBe('input.ammount');
    expect(await refusal({ entry: blow, input: { note: 'In other words' } })).toBe('input.note');
    expect(await refusal({ entry: blow, input: { amount: 6 } })).toBe('nothing-to-change');
    expect(await refusal({ entry: blow, input: { character: 'nobody' } })).toBe('unknown-character');
    expect(await refusal({ entry: made, input: { player: 'ben' } })).toBe('not-correctable');
    expect((await gm.refused('ledger.correct', { entry: made, input: { name: 'Korwin' } })).detail).toContain(
      'To rename one',
    );
    expect(await refusal({ entry: made, void: true })).toBe('blocked');
    expect(await refusal({ entry: gone, void: true })).toBe('already-undone');
    for (const entry of [2, undo.seq, correction])
      expect(await refusal({ entry, void: true })).toBe('not-correctable');
    expect(await refusal({ entry: head + 1, void: true })).toBe('unknown-entry');
    expect(await gm.head()).toBe(head);
  });
});

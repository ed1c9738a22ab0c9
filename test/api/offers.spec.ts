import { LedgerClient } from '@ledger/client';
import { withServer } from '@test/server';

const held = withServer();

async function tableWithCorwin() {
  const table = await held.server.table();
  await table.gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 30, xp: 10 });
  return table;
}

const offerOf = async (caller, command, input = {}, asking = {}) =>
  (await caller.ok('POST', '/offers', { intents: [{ command, input, ...asking }] })).offers[0];

describe('POST /offers', () => {
  it('answers each intent as sending it would, and writes nothing', async () => {
    const { gm, ana, eye } = await tableWithCorwin();
    const head = await gm.head();
    const refused = [
      ['character.spend-xp', { character: 'corwin', amount: 11 }],
      ['character.spend-xp', { character: 'corwin', amount: 'lots' }],
      ['character.spend-xp', { character: 'nobody', amount: 1 }],
      ['session.start', {}],
    ] as const;
    const incomplete = [
      ['character.spend-xp', { character: 'corwin' }],
      ['character.damage', { character: 'corwin' }],
    ] as const;
    const asked = [...refused, ...incomplete];
    const intents = [...asked, ['dice.roll', { formula: '1d20' }]].map(([command, input]) => ({
      command,
      input,
    }));
    const { status, headers, body } = await ana.request('POST', '/offers', { intents });

    expect([status, headers.get('ledger-seq'), await gm.head()]).toEqual([200, String(head), head]);
    expect(body.offers.map((offer) => offer.status)).toEqual([
      ...refused.map(() => 'refused'),
      ...incomplete.map(() => 'incomplete'),
      'allowed',
    ]);
    for (const [index, [command, input]] of asked.entries())
      expect(body.offers[index].problem).toEqual(await ana.refused(command, input));
    expect((await offerOf(eye, 'dice.roll')).problem.code).toBe('read-only');
    expect((await offerOf(gm, 'member.add')).problem.code).toBe('unknown-command');
    expect((await offerOf(gm, 'dice.roll', {}, { choices: ['colour'] })).problem.detail).toContain(
      '"colour"',
    );
  });

  it('refuses a batch that is too long or of the wrong shape', async () => {
    const { gm } = await tableWithCorwin();
    for (const intents of [Array(101).fill({ command: 'dice.roll' }), [{ command: 'dice.roll', input: [] }]])
      expect((await gm.request('POST', '/offers', { intents })).body.code).toBe('invalid-input');
  });

  it('knows a redo that is spent, an undo that is blocked, and a disclosure that no undo takes back', async () => {
    const { gm, ana } = await tableWithCorwin();
    const award = await gm.send('character.award-xp', { character: 'corwin', amount: 5 });
    const undo = await gm.send('ledger.undo');
    expect((await offerOf(gm, 'ledger.redo', { undo: undo.seq })).status).toBe('allowed');
    await gm.send('ledger.redo');
    expect((await offerOf(gm, 'ledger.redo', { undo: undo.seq })).problem.code).toBe('nothing-to-redo');

    const spent = await ana.send('character.spend-xp', { character: 'corwin', amount: 15 });
    expect((await offerOf(gm, 'ledger.undo', { entry: award.seq })).problem.blockers).toEqual([spent.seq]);
    expect(await offerOf(ana, 'ledger.undo')).toMatchObject({ status: 'allowed', quotes: [] });

    const { seq: entry } = await gm.send('note.add', { text: 'Eric did it', visibility: 'private' });
    expect((await offerOf(gm, 'ledger.undo', { entry })).quotes).toEqual([]);
    expect((await offerOf(gm, 'ledger.disclose', { entry })).quotes).toMatchObject([{ kind: 'warning' }]);
    await gm.send('ledger.disclose', { entry });
    expect((await offerOf(gm, 'ledger.disclose', { entry })).problem.code).toBe('nothing-sealed');
    expect((await offerOf(gm, 'ledger.undo', { entry })).quotes[0].text).toBe(
      'What this revealed stays known: what entry 13 disclosed',
    );
  });

  it('names the entries that an undo or a redo would reverse', async () => {
    const { gm, ana } = await tableWithCorwin();
    const award = await gm.send('character.award-xp', { character: 'corwin', amount: 5 });
    await gm.send('session.start');
    expect((await offerOf(gm, 'ledger.undo')).entries).toEqual([award.seq]);
    expect(await offerOf(ana, 'ledger.undo')).not.toHaveProperty('entries');
    await gm.send('ledger.undo');
    expect((await offerOf(gm, 'ledger.redo')).entries).toEqual([award.seq]);
  });

  it('lists a field’s declared choices with their labels, and else all that its schema allows', async () => {
    const { gm, ana } = await tableWithCorwin();
    await gm.send('character.create', { name: 'Eric', player: 'ben' });
    const candidates = async (declared) =>
      (await offerOf(ana, 'character.spend-xp', {}, { choices: ['character'], declared })).choices[0]
        .candidates;
    expect(await candidates(true)).toEqual([{ value: 'corwin', label: 'Corwin' }]);
    expect((await candidates(false)).map(({ value, problem }) => [value, problem?.code])).toEqual([
      ['corwin', undefined],
      ['eric', 'not-your-character'],
    ]);
  });

  it('stops checking large intents once the request has had its share of work', async () => {
    const { gm } = await held.server.table();
    const characters = Array.from({ length: 100 }, (_, index) => `c${index}`);
    await Promise.all(characters.map((name) => gm.send('character.create', { name })));
    const intent = { command: 'character.award-xp', input: { characters, amount: 1 } };
    const { offers } = await gm.ok('POST', '/offers', { intents: Array(100).fill(intent) });
    // Each costs 1, 1 for its 600 characters of input and 100 for its events, so the 20th passes 2,000.
    expect(offers.map(({ checked }) => checked)).toEqual([...Array(20).fill(true), ...Array(80).fill(false)]);
  });

  it('leaves a deep undo unchecked, and serves the typed client', async () => {
    const { gm } = await tableWithCorwin();
    const entry = await gm.head();
    await Promise.all(Array.from({ length: 101 }, () => gm.send('dice.roll', { formula: 'd6' })));
    const client = new LedgerClient({ url: held.server.url, key: gm.key }).campaign();
    expect(
      await client.offers([{ command: 'ledger.undo', input: { entry } }, { command: 'ledger.undo' }]),
    ).toMatchObject([
      { status: 'allowed', checked: false },
      { status: 'allowed', checked: true },
    ]);
  });

  it('names the entries of a redo that is too deep to check', async () => {
    const { gm } = await tableWithCorwin();
    const after = await gm.head();
    const notes = await Promise.all(Array.from({ length: 101 }, () => gm.send('note.add', { text: 'Rain' })));
    await gm.send('ledger.undo', { after });
    const client = new LedgerClient({ url: held.server.url, key: gm.key }).campaign();
    expect(await client.offers([{ command: 'ledger.redo' }])).toMatchObject([
      { status: 'allowed', checked: false, entries: notes.map(({ seq }) => seq).sort((a, b) => a - b) },
    ]);
  });
});

describe('GET /awaited', () => {
  it('tells each member what waits for them, now or at a past position, until the campaign is archived', async () => {
    const { gm, ana, ben } = await tableWithCorwin();
    const before = await gm.head();
    await gm.send('encounter.start', { characters: ['corwin'] });
    const turn = { command: 'encounter.next-turn', input: { character: 'corwin' }, ruleset: null };
    const client = new LedgerClient({ url: held.server.url, key: ana.key }).campaign();
    expect(await client.get('/awaited')).toEqual({ awaited: [turn] });
    expect(await ben.get('/awaited')).toEqual({ awaited: [] });
    expect(await ana.get(`/awaited?at=${before}`)).toEqual({ awaited: [] });
    await gm.send('campaign.archive');
    expect(await ana.get('/awaited')).toEqual({ awaited: [] });
  });
});

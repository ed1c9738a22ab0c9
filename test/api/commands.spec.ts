import { withServer } from '@test/server';

const held = withServer({ inProcess: false });

async function seated() {
  const table = await held.server.table();
  await table.gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 40, xp: 700 });
  return table;
}

const times = (count, act) => Promise.all(Array.from({ length: count }, act));
const ROLL = { formula: '1d20+5', character: 'corwin' };

describe('a command', () => {
  it('gives its entry', async () => {
    const { ana } = await seated();
    const { status, headers, body } = await ana.request('POST', '/commands/dice.roll', {
      ...ROLL,
      note: 'For luck',
    });
    const [face] = body.events[0].data.faces;
    expect([status, headers.get('ledger-seq')]).toEqual([201, '9']);
    expect(body).toMatchObject({
      seq: 9,
      session: null,
      undone: false,
      command: { name: 'dice.roll', by: 'ana', input: { ...ROLL, note: 'For luck' } },
      events: [
        {
          seq: 9,
          type: 'dice.rolled',
          text: `Corwin rolls 1d20+5: ${face + 5}`,
          data: { ...ROLL, purpose: 'roll', modifiers: [], total: face + 5, source: 'server' },
        },
      ],
    });
    expect(await ana.get('/entries/9')).toEqual(body);
  });

  it('spends 100 of 700 XP seven times, of thirty sent at once', async () => {
    const { ana } = await seated();
    const spend = () =>
      ana.request('POST', '/commands/character.spend-xp', { character: 'corwin', amount: 100 });
    const answers = (await times(30, spend)).map(({ status, body }) => body.code ?? status);
    expect(answers.sort()).toEqual([...Array(7).fill(201), ...Array(23).fill('not-enough-xp')]);
    expect((await ana.get('/characters/corwin')).xp).toBe(0);
  });

  it('is refused unless the head is as expected', async () => {
    const { ana } = await seated();
    const answers = await times(5, () => ana.request('POST', '/commands/dice.roll?expect=8', ROLL));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 409, 409, 409, 409]);
    expect(answers.find(({ status }) => status === 409).body).toMatchObject({ code: 'stale', head: 9 });
  });
});

describe('an idempotency key', () => {
  const send = (caller, key, body = ROLL, path = 'dice.roll') =>
    caller.request('POST', `/commands/${path}`, body, { 'idempotency-key': key });

  it('gives one roll for twenty sends at once, and the same after a kill', async () => {
    const { ana } = await seated();
    const answers = await times(20, () => send(ana, 'one'));
    await held.server.restart({ signal: 'SIGKILL' });
    answers.push(await send(ana, '"one"', { character: 'Corwin', formula: '1d20+5' }, 'dice.roll?expect=8'));

    for (const { status, body } of answers) expect([status, body]).toEqual([201, answers[0].body]);
    expect(answers.filter(({ headers }) => !headers.has('idempotent-replayed'))).toHaveLength(1);
    expect(await ana.all('/events?type=dice.rolled')).toHaveLength(1);
  });

  it('is refused for another body or command, and belongs to one member', async () => {
    const { ana, gm } = await seated();
    await send(ana, 'one');
    expect((await send(ana, 'one', { formula: 'd6' })).body).toMatchObject({
      status: 422,
      code: 'idempotency-key-reused',
    });
    expect(
      (await send(ana, 'one', { character: 'corwin', formula: '1d20+5' }, 'character.heal')).status,
    ).toBe(422);
    expect((await send(gm, 'one')).body).toMatchObject({ seq: 10, command: { by: 'gm' } });
    expect((await send(ana, 'x'.repeat(256))).body.errors[0].field).toBe('Idempotency-Key');
  });

  it('is not used up by a refusal', async () => {
    const { ana, gm } = await seated();
    const spend = () => send(ana, 'one', { character: 'corwin', amount: 800 }, 'character.spend-xp');
    expect((await spend()).status).toBe(409);
    await gm.send('character.award-xp', { character: 'corwin', amount: 100 });
    expect((await spend()).status).toBe(201);
  });
});

describe('bad input', () => {
  let table;
  beforeAll(async () => void (table = await seated()));
  const hurt = (more) => ['character.damage', { character: 'corwin', amount: 1, ...more }];

  it.each([
    [['dice.roll', '{"formula": '], 400, 'invalid-json', /not JSON/],
    [['dice.roll', '{“formula”: “d6”}'], 400, 'invalid-json', /straight quotes/],
    [['note.add', Buffer.from('{"text":"caf\xe9"}', 'latin1')], 400, 'invalid-json', /not UTF-8/],
    [
      ['dice.roll', '['.repeat(100_000) + ']'.repeat(100_000)],
      400,
      'invalid-input',
      /^body must be a JSON object/,
    ],
    [['note.add', { text: 'x'.repeat(300_000) }], 413, 'body-too-large', /262144 bytes/],
    [['note.add', { text: 'x'.repeat(20_001) }], 400, 'invalid-input', /^text must be at most 20000/],
    [['dice.roll', {}], 400, 'invalid-input', /^formula is required/],
    [['dice.roll', { formula: '1001d6' }], 400, 'invalid-input', /^formula cannot be rolled: .*1,?000/],
    [hurt({ amont: 2 }), 400, 'invalid-input', /^amont is not a field here/],
    [hurt({ amount: 1.5 }), 400, 'invalid-input', /^amount must be a whole number/],
    [hurt({ amount: -1 }), 400, 'invalid-input', /^amount must be a whole number/],
    [['character.damage', '{"character":"corwin","amount":1e999}'], 400, 'invalid-input', /^amount must be/],
    [hurt({ character: 'constructor' }), 400, 'invalid-input', /^character must not be the reserved word/],
    [hurt({ character: 'toString' }), 404, 'unknown-character', /no character "tostring"/],
    [['character.create', { id: 'corwin', name: 'Twin' }], 409, 'id-taken', /"corwin" is taken/],
    [
      ['campaign.configure', { settings: { tabledice: 'all' } }],
      400,
      'invalid-input',
      /^settings.tabledice is not/,
    ],
    [['dice.roll?expected=8', { formula: 'd6' }], 400, 'invalid-input', /^expected is not a field here/],
    [['spendXp', {}], 404, 'unknown-command', /Did you mean character.spend-xp\?/],
    [['member.add', { name: 'x', role: 'gm' }], 404, 'unknown-command', /GET \/commands/],
    [['trump.next-round', {}], 404, 'unknown-command', /is gone.*encounter\.next-round/],
  ])(
    '%#: gets a problem that names the cause, and appends nothing',
    async ([command, body], status, code, detail) => {
      const answer = await table.gm.request('POST', `/commands/${command}`, body);
      expect(answer.headers.get('content-type')).toMatch(/^application\/problem\+json/);
      expect(answer).toMatchObject({ status, body: { status, code, detail: expect.stringMatching(detail) } });
      expect(await table.gm.head()).toBe(8);
    },
  );

  it.each([
    ['/characters/constructor', 404, 'unknown-character'],
    ['/characters/__proto__', 404, 'unknown-character'],
    ['/characters/%E0%A4%A', 400, 'bad-request'],
    ['/entries/1e3', 404, 'unknown-entry'],
    ['/entries?limit=1001', 400, 'invalid-input'],
    ['/characters?at=2026-03-07T19:00', 400, 'invalid-input'],
    ['/events?type=dice.roll', 400, 'invalid-input'],
    ['/nothing', 404, 'unknown-route'],
  ])('in the URL %s gets %i %s', async (path, status, code) => {
    expect((await table.gm.request('GET', path)).body).toMatchObject({ status, code });
  });
});

describe('input as people send it', () => {
  it.each([
    ['with a byte order mark', '\ufeff{"text":"Hi"}\r\n', 'application/json'],
    ['as curl -d labels it', '{"text":"Hi"}', 'application/x-www-form-urlencoded'],
    ['as fetch labels it', '{"text":"Hi"}', 'text/plain;charset=UTF-8'],
    ['with nulls and blanks', '{"text":" Hi ","visibility":null,"note":""}', 'application/json'],
  ])('is the same %s', async (_, body, type) => {
    const { ana } = await seated();
    const { command, events } = await ana.ok('POST', '/commands/note.add', body, { 'content-type': type });
    expect([command.input, events[0].data]).toEqual([
      { redactable: ['text'] },
      { member: 'ana', text: 'Hi' },
    ]);
  });

  it('may have no body', async () => {
    const { gm } = await seated();
    await gm.ok('POST', '/commands/session.start');
    expect(
      (await gm.ok('POST', '/commands/session.end', '', { 'content-type': 'application/json' })).session,
    ).toBe(1);
  });

  it('may name characters in any script', async () => {
    const { gm } = await held.server.table();
    const names = ['Корвин', 'コーウィン', 'كوروين', 'Zoë 🃏'];
    for (const name of names) await gm.send('character.create', { name });
    expect((await gm.all('/characters?limit=3')).map(({ id, name }) => [id, name])).toEqual([
      ['character-7', names[0]],
      ['character-9', names[1]],
      ['character-11', names[2]],
      ['zoe', names[3]],
    ]);
  });
});

import { readFileSync } from 'node:fs';
import { withServer } from '@test/server';

const held = withServer({ args: ['--max-streams', '3'] });

const outcome = async (request) => {
  const { status, body } = await request;
  return `${status} ${body.code ?? ''}`.trim();
};

async function issue(by, member, body) {
  const { id, key } = await by.ok('POST', `/members/${member}/keys`, { name: 'Bot', ...body });
  return Object.assign(held.server.caller(key), { id });
}

const roll = (caller) => outcome(caller.request('POST', '/commands/dice.roll', { formula: 'd6' }));
const read = (caller) => outcome(caller.request('GET', ''));
const openStream = (caller, signal?) =>
  fetch(caller.urlOf('/stream'), { headers: { authorization: `Bearer ${caller.key}` }, signal });

describe('an extra key', () => {
  it("acts as its member, beside the member's first key", async () => {
    const { ana } = await held.server.table();
    const phone = await issue(ana, 'Ana', { name: ' My  phone ' });
    const secret = await ana.send('note.add', { text: 'The owl knows.', visibility: 'private' });

    expect((await phone.send('dice.roll', { formula: 'd6' })).command.by).toBe('ana');
    expect(await phone.get(`/entries/${secret.seq}`)).toEqual(secret);
    expect(await outcome(phone.request('POST', '/commands/session.start', {}))).toBe('403 gm-only');
    expect(await phone.get('/members/ana/keys')).toEqual({
      items: [{ id: 'key-7', name: 'My phone', commands: null, reads: 'all', by: 'ana', seq: 7 }],
      next: null,
    });
  });

  it('is issued, listed and deleted by its member or a GM, and in public', async () => {
    const { gm, ana, ben, eye, admin } = await held.server.table();
    const bot = await issue(gm, 'ana', { commands: [' Dice.Roll', 'character.*'] });
    await issue(ana, 'ana', { name: 'Overlay', commands: [] });
    expect(
      await Promise.all(
        [
          ben.request('POST', '/members/ana/keys', { name: 'x' }),
          ben.request('GET', '/members/ana/keys'),
          ben.request('DELETE', `/members/ana/keys/${bot.id}`),
          ben.request('DELETE', `/members/ben/keys/${bot.id}`),
          eye.request('POST', '/members/eye/keys', { name: 'x' }),
          admin.request('POST', '/members/ana/keys', { name: 'x' }),
          gm.request('POST', '/members/zed/keys', { name: 'x' }),
          gm.request('GET', '/members/zed/keys'),
        ].map(outcome),
      ),
    ).toEqual([
      ...['403 gm-only', '403 gm-only', '403 gm-only', '404 unknown-extra-key'],
      ...['403 read-only', '403 gm-only', '404 unknown-member', '404 unknown-member'],
    ]);
    expect((await gm.all('/members/ana/keys?limit=1')).map(({ id }) => id)).toEqual(['key-7', 'key-8']);

    await ana.ok('DELETE', `/members/ana/keys/${bot.id}`);
    expect([await read(bot), await read(ana)]).toEqual(['401 unknown-key', '200']);
    expect((await eye.all('/events?type=member.key-*')).map(({ text }) => text)).toEqual([
      'GM issues an extra key for ana that sends only dice.roll and character.*: Bot',
      'ana issues an extra key for ana that only reads: Overlay',
      'ana deletes an extra key for ana: Bot',
    ]);
    expect(await gm.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
  });

  it('is refused with a misspelt command, and past 20 for a member', async () => {
    const { ana } = await held.server.table();
    const refusal = async (commands) =>
      (await ana.request('POST', '/members/ana/keys', { name: 'Bot', commands })).body.detail;
    expect(await refusal(['dice.rol'])).toContain('"dice.rol", which is no command');
    expect(await refusal(['member.add'])).toContain('"member.add", which is no command');
    expect(await refusal(['*.roll'])).toContain('commands item 1 must be a name, or a family');
    expect(await refusal('dice.roll')).toContain('commands must be a list');
    await Promise.all(Array.from({ length: 20 }, () => issue(ana, 'ana', {})));
    expect(await outcome(ana.request('POST', '/members/ana/keys', { name: 'x' }))).toBe('409 too-many-keys');
  });

  it('is issued once for an Idempotency-Key', async () => {
    const { ana } = await held.server.table();
    const send = (name) => ana.request('POST', '/members/ana/keys', { name }, { 'idempotency-key': 'once' });
    const [first, again] = [await send('Bot'), await send('Bot')];
    expect([again.body, again.headers.get('idempotent-replayed')]).toEqual([first.body, 'true']);
    expect(await outcome(send('Other'))).toBe('422 idempotency-key-reused');
    expect(await ana.all('/members/ana/keys')).toHaveLength(1);
  });

  it("ends with its member's first key, and with the member", async () => {
    const { gm } = await held.server.table();
    const bots = [await issue(gm, 'ana', {}), await issue(gm, 'ben', {}), await issue(gm, 'cy', {})];
    await gm.ok('POST', '/members/ana/key');
    await gm.ok('DELETE', '/members/ben');
    expect(await Promise.all(bots.map(read))).toEqual(['401 unknown-key', '401 unknown-key', '200']);
    expect([await gm.all('/members/ana/keys'), await gm.all('/members/ben/keys')]).toEqual([[], []]);
  });

  it("takes its streams with it, and no other key's", async () => {
    const { ana } = await held.server.table();
    const [one, other] = [await issue(ana, 'ana', {}), await issue(ana, 'ana', {})];
    const ended = (await openStream(one)).text();
    const others = other.streamed('/stream?after=8', 10);
    await ana.ok('DELETE', `/members/ana/keys/${one.id}`);
    await ana.send('dice.roll', { formula: 'd6' });
    expect(await ended).not.toContain('data: {');
    expect((await others).map(({ seq }) => seq)).toEqual([9, 10]);
  });

  it('brings its member no more streams', async () => {
    const { ana } = await held.server.table();
    const bot = await issue(ana, 'ana', {});
    const closing = new AbortController();
    const responses = [];
    for (const caller of [ana, ana, bot, bot]) responses.push(await openStream(caller, closing.signal));
    closing.abort();
    expect(responses.map(({ status }) => status)).toEqual([200, 200, 200, 429]);
  });

  it('outlasts an undo and a restart, stays out of a fork, and is stored nowhere', async () => {
    const { server } = held;
    const { gm } = await server.table();
    const before = await gm.send('dice.roll', { formula: 'd6' });
    const [kept, deleted] = [await issue(gm, 'gm', { commands: ['dice.*'] }), await issue(gm, 'gm', {})];
    await gm.ok('DELETE', `/members/gm/keys/${deleted.id}`);
    await gm.send('ledger.undo', { after: before.seq - 1 });
    const fork = server.caller((await gm.ok('POST', '/forks', {})).key);
    expect(await fork.all('/members/gm/keys')).toEqual([]);
    expect(await read(server.caller(kept.key.replace(gm.campaign, fork.campaign)))).toBe('401 unknown-key');

    await server.restart();
    expect([await roll(kept), await roll(deleted)]).toEqual(['201', '401 unknown-key']);
    expect((await kept.refused('session.start')).code).toBe('out-of-scope');
    expect(readFileSync(server.store, 'latin1').includes(kept.key.split('.').at(-1))).toBe(false);
  });
});

describe('a key with commands', () => {
  it('sends those, as far as its member may, and is offered no others', async () => {
    const { gm, ana } = await held.server.table({ rulesets: [] });
    await gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 9 });
    const bot = await issue(ana, 'ana', { commands: ['dice.roll', 'character.*'] });
    await bot.send('character.damage', { character: 'corwin', amount: 1 });
    expect(await roll(bot)).toBe('201');
    expect((await bot.refused('character.award-xp', { character: 'corwin', amount: 1 })).code).toBe(
      'gm-only',
    );
    expect(await bot.refused('ledger.undo')).toMatchObject({
      status: 403,
      code: 'out-of-scope',
      detail: 'This key only reads and sends dice.roll and character.*. Use another key for this.',
    });

    const families = (await bot.all('/commands')).map(({ name }) => name.split('.')[0]);
    expect(new Set(families)).toEqual(new Set(['character', 'dice']));
    const { offers } = await bot.ok('POST', '/offers', { intents: [{ command: 'note.add' }] });
    expect(offers).toMatchObject([{ status: 'refused', problem: { code: 'out-of-scope' } }]);
  });

  it.each([
    ['only reads', [], () => true],
    ['has every command', ['*'], (path) => !path.includes('/commands/')],
  ])("is refused by every other route that writes, even a GM's that %s", async (_, commands, isClosed) => {
    const { id, gm } = await held.server.table();
    const bot = await issue(gm, 'gm', { commands });
    const { paths } = await gm.get('/openapi.json');
    const outcomes = {};
    for (const [path, operations] of Object.entries(paths)) {
      for (const method of Object.keys(operations).filter((method) => method !== 'get')) {
        if (path.endsWith('/offers') || !isClosed(path)) continue;
        const url = path.replace('{campaign}', id).replace(/{\w+}/g, 'gm');
        const request = bot.request(method.toUpperCase(), url, method === 'post' ? {} : undefined);
        outcomes[`${method} ${path}`] = await outcome(request);
      }
    }
    expect(outcomes['post /v1/campaigns/{campaign}/forks']).toBe('403 out-of-scope');
    const letIn = Object.entries(outcomes).filter(
      ([, was]) => !/^403 (out-of-scope|admin-only|not-a-code)$/.test(was),
    );
    expect(letIn).toEqual([]);
    expect(await bot.head()).toBe(7);
  });
});

import { readFileSync } from 'node:fs';
import { ADMIN_KEY, withServer } from '@test/server';

const held = withServer({ inProcess: false });
const outcome = async (request) => {
  const { status, body } = await request;
  return `${status} ${body.code ?? ''}`.trim();
};

describe('campaigns', () => {
  it('are created by the admin, with every rule set and a GM', async () => {
    const { server } = held;
    const created = await server.admin.request('POST', '/v1/campaigns', {
      id: 'Amber',
      name: 'Nine Princes',
    });
    expect(created).toMatchObject({ status: 201, body: { id: 'amber', name: 'Nine Princes' } });
    const gm = server.caller(created.body.key);
    expect(await gm.in('AMBER').get('')).toEqual({
      id: 'amber',
      name: 'Nine Princes',
      archived: false,
      rulesets: ['trump', 'donnerjack', 'ethnis'],
      settings: expect.objectContaining({ tableDice: 'gm' }),
      clock: { days: 0, hours: 0, minutes: 0, seconds: 0, elapsed: 0 },
      session: null,
      origin: { kind: 'created', from: null },
      you: { id: 'gm', name: 'GM', role: 'gm' },
      head: { seq: 2, hash: expect.stringMatching(/^[0-9a-f]{64}$/) },
    });
    expect(await outcome(server.admin.request('POST', '/v1/campaigns', { id: 'amber', name: 'x' }))).toBe(
      '409 id-taken',
    );
    expect(await outcome(gm.request('POST', '/v1/campaigns', { name: 'x' }))).toBe('403 admin-only');
  });

  it('get different ids when made at once under one name', async () => {
    const create = () => held.server.admin.ok('POST', '/v1/campaigns', { name: '琥珀' });
    const made = await Promise.all(Array.from({ length: 8 }, create));
    expect(new Set(made.map(({ id }) => id)).size).toBe(8);
  });

  it("are all listed for the admin under today's names, and only their own for members", async () => {
    const { id, gm, ana, admin } = await held.server.table({ name: 'Before' });
    await gm.send('campaign.configure', { name: 'After', settings: { tableDice: 'all' } });
    expect(await admin.all('/v1/campaigns?limit=3')).toContainEqual(
      expect.objectContaining({ id, name: 'After' }),
    );
    expect(await ana.get('/v1/campaigns')).toEqual({
      items: [{ id, name: 'After', archived: false }],
      next: null,
    });
    expect((await ana.get('')).settings.tableDice).toBe('all');
    expect((await ana.get('?at=6')).settings.tableDice).toBe('gm');
  });

  it('offer only the commands and views of their rule sets, to those who may send them', async () => {
    const { gm, ana, eye } = await held.server.table({ rulesets: ['ethnis'] });
    const names = async (caller) => (await caller.all('/commands')).map(({ name }) => name);
    expect(await names(gm)).toEqual(
      expect.arrayContaining(['character.create', 'ethnis.ante', 'ledger.redo']),
    );
    expect((await names(gm)).filter((name) => /^(trump|member)\./.test(name))).toEqual(['member.rename']);
    expect(await names(ana)).toEqual(expect.arrayContaining(['dice.roll', 'ethnis.ante', 'ledger.undo']));
    expect(await names(ana)).not.toContain('character.amend');
    expect(await names(eye)).toEqual([]);
    expect(await outcome(gm.request('GET', '/trump/cards'))).toBe('404 ruleset-not-played');
  });
});

describe('a key', () => {
  it('is needed, and must be known', async () => {
    const { id } = await held.server.table();
    const { status, headers } = await held.server.caller().in(id).request('GET', '');
    expect([status, headers.get('www-authenticate')]).toEqual([401, 'Bearer']);
    for (const key of ['nonsense', `${id}.${'0'.repeat(48)}`, 'constructor.x', '__proto__.x', '.']) {
      expect(await outcome(held.server.caller(key).in(id).request('GET', ''))).toBe('401 unknown-key');
    }
  });

  it('opens no other campaign, and does not tell whether one exists', async () => {
    const [one, other] = [await held.server.table(), await held.server.table()];
    const [real, unreal] = [
      await one.gm.in(other.id).refused('session.start'),
      await one.gm.in('none').refused('session.start'),
    ];
    expect(real).toMatchObject({ status: 404, code: 'unknown-campaign' });
    expect(unreal).toEqual(real);
    expect(await other.gm.head()).toBe(6);
  });

  it('stops working once revoked, and the last GM cannot be', async () => {
    const { gm, ana, ben } = await held.server.table();
    expect(await outcome(ben.request('DELETE', '/members/ana'))).toBe('403 gm-only');
    expect(await outcome(gm.request('DELETE', '/members/Ana'))).toBe('204');
    expect(await ana.refused('dice.roll', { formula: 'd6' })).toMatchObject({
      status: 401,
      code: 'unknown-key',
    });
    expect(await outcome(ana.request('GET', '/entries?at=3'))).toBe('401 unknown-key');
    expect(await outcome(gm.request('POST', '/members/ana/key'))).toBe('404 unknown-member');
    expect(await outcome(gm.request('DELETE', '/members/gm'))).toBe('409 last-gm');
    expect(await ben.all('/members?limit=2')).toContainEqual({
      id: 'ana',
      name: 'ana',
      label: 'ana',
      role: 'player',
      revoked: true,
      founder: false,
      hasKey: false,
    });
  });

  it('is replaced in public, by the GM or its holder', async () => {
    const { gm, ana, ben, eye } = await held.server.table();
    expect(await outcome(ben.request('POST', '/members/ana/key'))).toBe('403 gm-only');
    const own = held.server.caller((await ana.ok('POST', '/members/ana/key')).key);
    const taken = held.server.caller((await gm.ok('POST', '/members/ana/key')).key);
    expect(
      await Promise.all(
        [ana, own, taken].map(({ key }) => outcome(held.server.caller(key).request('GET', ''))),
      ),
    ).toEqual(['401 unknown-key', '401 unknown-key', '200']);
    expect((await eye.all('/events?type=member.key-replaced')).map(({ text }) => text)).toEqual([
      'ana issues a new key for ana',
      'GM issues a new key for ana',
    ]);
  });

  it("of the admin replaces a lost GM's key, and does not play", async () => {
    const { admin } = await held.server.table();
    const gm = held.server.caller((await admin.ok('POST', '/members/gm/key')).key);
    expect((await gm.get('')).you.role).toBe('gm');
    expect(await outcome(admin.request('POST', '/members/ana/key'))).toBe('403 gm-only');
    expect((await admin.refused('dice.roll', { formula: 'd6' })).code).toBe('admin-does-not-play');
    expect(await outcome(admin.request('GET', '/characters'))).toBe('403 admin-does-not-play');
    expect((await gm.ok('POST', '/members', { name: 'Admin', role: 'player' })).id).toBe('admin-8');
  });

  it('travels in a URL only if it can send nothing', async () => {
    const { id, ana, eye } = await held.server.table();
    const extra = async (scope) =>
      (await ana.ok('POST', '/members/ana/keys', { name: 'Sheet', ...scope })).key;
    const reading = [await extra({ commands: [] }), await extra({ commands: [], reads: 'all' })];
    const sending = [
      await extra({}),
      await extra({ reads: 'public' }),
      await extra({ commands: ['dice.roll'] }),
    ];
    const withToken = (key) =>
      outcome(held.server.caller().in(id).request('GET', `/members?access_token=${key}`));
    for (const key of [eye.key, ...reading]) expect(await withToken(key)).toBe('200');
    for (const key of [ana.key, ADMIN_KEY, ...sending]) expect(await withToken(key)).toBe('401 key-in-url');
  });

  it('is in no log line, stored record or cache', async () => {
    const { server } = held;
    const { id, gm, eye } = await server.table();
    await server.caller().in(id).request('GET', `/events?access_token=${eye.key}`);
    await gm.request('GET', `/no/such/route/${gm.key}`);
    await gm.request('GET', `/characters/${gm.key}%`);
    await gm.request('POST', '/commands/dice.roll', `{${gm.key}`);
    await server.halt();
    const { stdout, stderr } = server.output;
    const kept = [
      stdout,
      stderr,
      ...['', '.cache'].map((suffix) => readFileSync(server.store + suffix, 'latin1')),
    ].join();
    await server.run();

    expect(
      stderr
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toContainEqual(
      expect.objectContaining({
        method: 'GET',
        route: '/v1/campaigns/:campaign/events',
        status: 200,
        campaign: id,
      }),
    );
    for (const key of [ADMIN_KEY, gm.key, eye.key]) expect(kept.includes(key.split('.').at(-1))).toBe(false);
  });
});

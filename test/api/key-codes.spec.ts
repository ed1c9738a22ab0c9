import { everythingFetchedBy } from '@test/outsider';
import { withServer } from '@test/server';

const held = withServer();

const outcome = async (request) => {
  const { status, body } = await request;
  return `${status} ${body.code ?? ''}`.trim();
};

async function issue(by, member, body = {}) {
  const wanted = { name: 'Chat', commands: ['dice.roll', 'character.damage', 'note.add'], ...body };
  const { id, key } = await by.ok('POST', `/members/${member}/keys`, wanted);
  return Object.assign(held.server.caller(key), { id });
}
const redeem = (code, headers?) => code.request('POST', '/key', undefined, headers);

describe('a code', () => {
  it('gives its key once, and opens nothing else before or after', async () => {
    const { ana, admin } = await held.server.table();
    const code = await issue(ana, 'ana', { code: true });
    const tries = () =>
      Promise.all(
        [code.request('GET', ''), code.request('POST', '/commands/dice.roll', { formula: 'd6' })].map(
          outcome,
        ),
      );
    expect(await tries()).toEqual(['401 unknown-key', '401 unknown-key']);

    const answers = await Promise.all([redeem(code), redeem(code)]);
    expect((await Promise.all(answers.map(outcome))).sort()).toEqual(['201', '403 code-spent']);
    const { key, ...rest } = answers.find(({ status }) => status === 201).body;
    expect(rest).toEqual({ id: 'key-7', member: 'ana' });

    for (const keepCaches of [true, false]) {
      await held.server.restart({ keepCaches });
      expect(await outcome(redeem(code))).toBe('403 code-spent');
      expect(await tries()).toEqual(['401 unknown-key', '401 unknown-key']);
      expect((await held.server.caller(key).send('dice.roll', { formula: 'd6' })).via).toBe('key-7');
    }
    expect(await admin.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
  });

  it('gives the same key again only for the same Idempotency-Key', async () => {
    const { ana } = await held.server.table();
    const code = await issue(ana, 'ana', { code: true });
    const first = await redeem(code, { 'idempotency-key': 'one' });
    expect((await redeem(code, { 'idempotency-key': 'one' })).body).toEqual(first.body);
    expect(await outcome(redeem(code, { 'idempotency-key': 'two' }))).toBe('403 code-spent');
  });

  it("ends with the member's next code, with their first key, and after 15 minutes", async () => {
    const { gm, ana, ben, cy } = await held.server.table();
    const [replaced, next] = [
      await issue(ana, 'ana', { code: true }),
      await issue(ana, 'ana', { code: true }),
    ];
    expect(await ana.all('/members/ana/keys')).toMatchObject([{ id: next.id, code: 'unused' }]);
    const [orphan, old] = [await issue(ben, 'ben', { code: true }), await issue(cy, 'cy', { code: true })];
    await gm.ok('POST', '/members/ben/key');
    for (const ended of [replaced, orphan]) expect(await outcome(redeem(ended))).toBe('401 unknown-key');

    const now = Date.now();
    const clock = jest.spyOn(Date, 'now');
    try {
      clock.mockReturnValue(now + 14 * 60_000);
      expect((await redeem(next)).body.id).toBe(next.id);
      clock.mockReturnValue(now + 16 * 60_000);
      expect(await outcome(redeem(old))).toBe('403 code-expired');
      expect(await outcome(redeem(next))).toBe('403 code-spent');
    } finally {
      clock.mockRestore();
    }
  });

  it('is told from a key, and is never for one that reads secrets', async () => {
    const { ana, eye, admin } = await held.server.table();
    for (const caller of [ana, eye, admin, await issue(ana, 'ana')])
      expect(await outcome(redeem(caller))).toBe('403 not-a-code');
    for (const field of ['code', 'seesOwnRolls']) {
      const { body } = await ana.request('POST', '/members/ana/keys', { name: 'All', [field]: true });
      expect(body.detail).toBe(`${field} is only for a key that reads what is public.`);
    }
  });
});

it("lets a limited key delete itself unless it only reads, and no other, even a GM's", async () => {
  const { gm, admin } = await held.server.table();
  const [bot, other] = [await issue(gm, 'gm'), await issue(gm, 'gm')];
  expect(await outcome(bot.request('DELETE', `/members/gm/keys/${other.id}`))).toBe('403 out-of-scope');
  const link = await issue(gm, 'gm', { commands: [] });
  expect(await outcome(link.request('DELETE', `/members/gm/keys/${link.id}`))).toBe('403 out-of-scope');
  await bot.ok('DELETE', `/members/gm/keys/${bot.id}`);
  expect(await Promise.all([bot, other].map((one) => outcome(one.request('GET', ''))))).toEqual([
    '401 unknown-key',
    '200',
  ]);
  expect(await admin.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
});

describe('a key that sees its own rolls', () => {
  const totals = ({ events }) => events.map(({ data }) => data?.total ?? 'sealed');

  it('is shown them in the answer alone, and only if its member is', async () => {
    const { ana } = await held.server.table();
    const [bot, plain] = [await issue(ana, 'ana', { seesOwnRolls: true }), await issue(ana, 'ana')];
    const roll = (by, key, formula = '/gr 1d1+4') =>
      by.ok('POST', '/commands/dice.roll', { formula }, { 'idempotency-key': key });

    const first = await roll(bot, 'own');
    expect([totals(first), totals(await roll(bot, 'own'))]).toEqual([[5], [5]]);
    expect(first.events[0].seenBy).toEqual({ gm: true, members: ['ana'] });
    expect(totals(await bot.get(`/entries/${first.seq}`))).toEqual(['sealed']);
    expect(totals(await roll(bot, 'blind', '/br 1d1+4'))).toEqual(['sealed']);
    expect(totals(await roll(plain, 'plain'))).toEqual(['sealed']);
    await roll(ana, 'from the page');
    expect(totals(await roll(bot, 'from the page'))).toEqual(['sealed']);
  });

  async function evening(secret: number, name: string) {
    const { gm } = await held.server.table({ rulesets: [] });
    const code = await issue(gm, 'gm', { seesOwnRolls: true, code: true });
    const bot = held.server.caller((await redeem(code)).body.key);
    await gm.send('character.create', { name, kind: 'npc', hidden: true });
    await gm.send('character.create', { name: 'Corwin' });
    await gm.send('character.create', {
      name: 'Ogre',
      kind: 'npc',
      hitPoints: secret,
      level: secret,
      stats: { [name]: secret },
    });
    await gm.send('character.save-roll', { character: 'ogre', name, formula: `1d1+${secret}` });
    await gm.send('character.save-roll', { character: 'corwin', name, formula: `/gr 1d1+${secret}` });

    const learnt = [];
    for (const [command, input] of [
      ['dice.roll', { character: 'ogre', formula: '1d1+2' }],
      ['dice.roll', { character: 'ogre', formula: '@level' }],
      ['dice.roll', { character: 'ogre', formula: '@lich' }],
      ['dice.roll', { character: 'ogre', saved: 'Lich' }],
      ['dice.roll', { character: 'corwin', saved: 'Lich' }],
      ['dice.roll', { character: 'corwin', saved: 'Lich', visibility: 'public' }],
      ['dice.roll', { character: 'lich', formula: '1d1' }],
      ['character.damage', { character: 'ogre', formula: '1d1+@level' }],
      ['character.damage', { character: 'ogre', formula: '1d1' }],
    ]) {
      const { body } = await bot.request('POST', `/commands/${command}`, input);
      learnt.push(body.events ? totals(body) : body);
    }
    return { gm, bot, learnt };
  }

  it("learns nothing else by rolling, even a GM's", async () => {
    const [one, other] = [await evening(3, 'Lich'), await evening(9, 'Dragon')];
    expect(one.learnt).toEqual(other.learnt);
    expect([one.learnt[0], one.learnt.at(-1)]).toEqual([[3], ['sealed', 'sealed']]);
    expect(await everythingFetchedBy(one.bot)).toEqual(await everythingFetchedBy(other.bot));
    expect(await one.gm.get('/verification')).toMatchObject({ sound: true });
  });
});

import { linesIn } from '@test/exports';
import { everythingFetchedBy } from '@test/outsider';
import { withServer } from '@test/server';
import { faultIn } from '../proof/second-verifier.js';

const held = withServer({ args: ['--webhooks-allow', '127.0.0.1'] });

const outcome = async (request) => {
  const { status, body } = await request;
  return `${status} ${body.code ?? ''}`.trim();
};
const works = async (caller) => (await caller.request('GET', '')).status === 200;

async function keyFrom(by, path, body?) {
  const { id, key } = await by.ok('POST', path, body);
  return Object.assign(held.server.caller(key), { id });
}
const issue = (by, member, body = {}) => keyFrom(by, `/members/${member}/keys`, { name: 'Bot', ...body });
const invite = (by, name, role) => keyFrom(by, '/members', { name, role });

async function expectSound(admin) {
  expect(await admin.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
  expect(faultIn(await admin.get('/export'))).toBeUndefined();
}

describe('an entry that an extra key sent', () => {
  it('names the key to those who see its command, under its hash', async () => {
    const { gm, ana, ben, admin } = await held.server.table();
    const spy = await issue(gm, 'ana');
    const open = await spy.send('dice.roll', { formula: 'd6' });
    const secret = await spy.send('note.add', { text: 'I did it.', visibility: 'private' });
    await ana.send('dice.roll', { formula: 'd6' });
    const vias = async (caller, list) => (await caller.all(`${list}?after=7`)).map(({ via }) => via);
    expect([open.via, secret.via]).toEqual(['key-7', 'key-7']);
    expect(await vias(ana, '/entries')).toEqual(['key-7', 'key-7', undefined]);
    expect(await vias(ben, '/entries')).toEqual(['key-7', undefined, undefined]);
    expect(await vias(ben, '/events')).toEqual(['key-7', undefined]);

    const file = await admin.get('/export');
    expect(linesIn(file).at(-3).command.input).toEqual({ formula: 'd6', via: 'key-7' });
    expect(faultIn(file.replace(',"via":"key-7"', ''))).toBeDefined();
    await expectSound(admin);
  });

  it('can be undone after the key is deleted, and no caller can claim a key', async () => {
    const { gm, ana, admin } = await held.server.table();
    const phone = await issue(ana, 'ana');
    const first = await ana.send('note.add', { text: 'First' });
    await phone.send('dice.roll', { formula: 'd6' });
    await ana.ok('DELETE', `/members/ana/keys/${phone.id}`);
    await gm.send('ledger.undo', { entry: first.seq });
    expect((await ana.refused('dice.roll', { formula: 'd6', via: phone.id })).code).toBe('invalid-input');
    await expectSound(admin);
  });
});

describe('a key that reads what is public', () => {
  async function evening(name, hitPoints, wanted) {
    const { gm, eye } = await held.server.table({ rulesets: [] });
    const bot = await issue(gm, 'gm', wanted);
    await gm.send('character.create', { name, kind: 'npc', hidden: true });
    await gm.send('character.create', { name: 'Ogre', kind: 'npc', hitPoints, xp: hitPoints });
    const answer = await bot.send('dice.roll', { character: 'ogre', formula: '1d20' });
    const refusals = [
      await bot.refused('character.spend-xp', { character: 'ogre', amount: 500 }),
      await bot.refused('dice.roll', { character: 'lich', formula: '1d20' }),
    ];
    const intents = [{ command: 'character.spend-xp', input: { character: 'ogre', amount: 20 } }];
    const offers = await bot.ok('POST', '/offers', { intents });
    return { gm, eye, bot, learnt: [answer.events.map(({ sealed }) => sealed), refusals, offers] };
  }

  it.each([
    ['is limited to some commands', { commands: ['dice.roll', 'character.*'] }],
    ['asks for that', { reads: 'public' }],
  ])("learns none of a GM's secrets if it %s", async (_, wanted) => {
    const [one, other] = [await evening('Lich', 30, wanted), await evening('Dragon', 9, wanted)];
    expect(one.learnt).toEqual(other.learnt);
    expect(await everythingFetchedBy(one.bot)).toEqual(await everythingFetchedBy(other.bot));
    expect(await one.bot.all('/entries')).toEqual(await one.eye.all('/entries'));
    expect((await one.bot.get('')).you).toEqual({
      id: 'gm',
      name: 'GM',
      role: 'gm',
      via: 'key-7',
      reads: 'public',
    });
  });

  it('cannot get itself more', async () => {
    const { gm } = await held.server.table();
    const bot = await issue(gm, 'gm', { reads: 'public' });
    const tries = [
      bot.request('POST', '/members/gm/keys', { name: 'More' }),
      bot.request('POST', '/members', { name: 'Mole', role: 'gm' }),
      bot.request('POST', '/forks'),
      bot.request('GET', '/characters?as=gm'),
      bot.request('GET', '/webhooks'),
    ];
    expect(await Promise.all(tries.map(outcome))).toEqual([
      ...Array(3).fill('403 out-of-scope'),
      '403 gm-only',
      '403 gm-only',
    ]);
  });

  it('is not what a limited key is if it asks for all', async () => {
    const { gm } = await held.server.table();
    const bot = await issue(gm, 'gm', { commands: [], reads: 'all' });
    await gm.send('note.add', { text: 'The butler.', visibility: 'blind' });
    expect(await bot.all('/entries')).toEqual(await gm.all('/entries'));
  });
});

describe('ending a key', () => {
  // It wants a type of event that never comes, so nothing is sent.
  const addWebhook = async (by) =>
    (await by.ok('POST', '/webhooks', { url: `${held.server.url}/nowhere`, types: ['session.ended'] })).id;
  const webhooksOf = async (gm) => (await gm.all('/webhooks')).map(({ id }) => id);

  it('ends all that it made, however many steps away, and nothing else', async () => {
    const { gm, ana, ben, eye, admin } = await held.server.table();
    const [kept, keptWebhook] = [await issue(gm, 'ana'), await addWebhook(gm)];
    const leaked = await issue(gm, 'gm');
    const child = await issue(leaked, 'gm');
    const grandchild = await issue(child, 'ana');
    const invited = await invite(child, 'Mole', 'gm');
    const mole = await keyFrom(invited, '/members/mole/key');
    const made = [
      child,
      grandchild,
      mole,
      await issue(mole, 'mole'),
      await keyFrom(mole, '/members/ben/key'),
    ];
    await addWebhook(leaked);
    await addWebhook(mole);

    await gm.ok('DELETE', `/members/gm/keys/${leaked.id}`);
    expect(await Promise.all([leaked, ben, ...made].map(works))).toEqual(Array(7).fill(false));
    expect(await Promise.all([gm, ana, kept].map(works))).toEqual([true, true, true]);
    expect(await webhooksOf(gm)).toEqual([keptWebhook]);
    expect((await eye.all('/events?type=member.keys-ended')).map(({ text }) => text)).toEqual([
      'What was made with an ending key ends too: the key of ben and Mole, 3 extra keys and 2 webhooks',
    ]);
    const keyless = async () =>
      (await gm.all('/members')).filter(({ hasKey }) => !hasKey).map(({ id }) => id);
    expect(await keyless()).toEqual(['ben', 'mole']);
    expect(await works(await keyFrom(gm, '/members/ben/key'))).toBe(true);
    expect(await keyless()).toEqual(['mole']);
    await expectSound(admin);
  });

  it.each([
    ['replaced', 'POST', '/members/dee/key'],
    ['removed', 'DELETE', '/members/dee'],
  ])(
    "takes a GM's extra keys and webhooks when they are %s, and leaves their guests",
    async (_, method, path) => {
      const { gm, admin } = await held.server.table();
      const dee = await invite(gm, 'Dee', 'gm');
      const [spy, guest] = [await issue(dee, 'ana'), await invite(dee, 'Eve', 'player')];
      await addWebhook(dee);
      await gm.ok(method, path);
      expect([await works(spy), await works(guest), await webhooksOf(gm)]).toEqual([false, true, []]);
      await expectSound(admin);
    },
  );

  it('never leaves the table with no GM who has a key', async () => {
    const { gm } = await held.server.table();
    await invite(await issue(gm, 'gm'), 'Dee', 'gm');
    expect(await outcome(gm.request('DELETE', '/members/gm'))).toBe('409 last-gm');
    const dee = await keyFrom(gm, '/members/dee/key');
    await gm.ok('DELETE', '/members/gm');
    expect(await works(dee)).toBe(true);
  });

  it('is not escaped by replacing the key that made it', async () => {
    const { gm } = await held.server.table();
    const dee = await invite(gm, 'Dee', 'gm');
    const leaked = await issue(dee, 'dee');
    for (const thief of [leaked, await invite(leaked, 'Mole', 'gm')])
      expect(await outcome(thief.request('POST', '/members/dee/key'))).toBe('403 key-made-by-member');
    expect(await works(dee)).toBe(true);
  });
});

describe('the founder', () => {
  const takeOver = (by, member) =>
    Promise.all(
      [
        by.request('POST', `/members/${member}/keys`, { name: 'Mine' }),
        by.request('POST', `/members/${member}/key`),
        by.request('DELETE', `/members/${member}`),
      ].map(outcome),
    );
  const founderOf = async (caller) => (await caller.all('/members')).find(({ founder }) => founder).id;

  it('is neither removed nor given a key by another GM', async () => {
    const { gm } = await held.server.table();
    const dee = await invite(gm, 'Dee', 'gm');
    expect(await takeOver(dee, 'GM')).toEqual(Array(3).fill('403 founder-only'));
    expect([await works(gm), await founderOf(dee)]).toEqual([true, 'gm']);
  });

  it('is, by the admin or by themselves', async () => {
    for (const who of ['admin', 'gm']) {
      const table = await held.server.table();
      await invite(table.gm, 'Dee', 'gm');
      await issue(table[who], 'gm');
      const replaced = await keyFrom(table[who], '/members/gm/key');
      await (who === 'gm' ? replaced : table.admin).ok('DELETE', '/members/gm');
      expect(await works(replaced)).toBe(false);
      expect(await outcome(table.admin.request('DELETE', '/members/ana'))).toBe('403 gm-only');
      await expectSound(table.admin);
    }
  });

  it('of a fork is the GM who forked it', async () => {
    const { gm } = await held.server.table();
    const dee = await keyFrom(await invite(gm, 'Dee', 'gm'), '/forks');
    const guest = await keyFrom(dee, '/members/gm/key');
    expect(await founderOf(guest)).toBe('dee');
    expect(await takeOver(guest, 'dee')).toEqual(Array(3).fill('403 founder-only'));
  });
});

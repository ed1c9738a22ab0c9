import { LedgerClient } from '@ledger/client';
import { Witness } from '@ledger/witness';
import { everythingFetchedBy } from '@test/outsider';
import { Server, withSharedServer } from '@test/server';

const held = withSharedServer();

const roll = (caller) => caller.send('dice.roll', { formula: '1d20' });
const keyFrom = async (caller, path, body?) => held.server.caller((await caller.ok('POST', path, body)).key);

async function outcome(caller, method = 'GET', path = '', body?) {
  const { status, body: answer } = await caller.request(method, path, body);
  return `${status} ${answer.code ?? ''}`.trim();
}

/** A table and a fork of it, which is still closed. `own` has the fork's own key, and Dee is a second GM of both. */
async function forked() {
  const table = await held.server.table({ rulesets: [] });
  const { gm } = table;
  const dee = await keyFrom(gm, '/members', { name: 'Dee', role: 'gm' });
  await gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 40 });
  const own = await keyFrom(gm, '/forks', { name: 'Had he lived' });
  const fork = own.campaign;
  return { ...table, dee, own, fork, opening: `/forks/${fork}/opening` };
}

async function opened() {
  const table = await forked();
  await table.gm.ok('POST', table.opening);
  return table;
}

describe('GET /forks', () => {
  it("lists a campaign's own forks to its GMs, and the open ones to everyone", async () => {
    const { gm, dee, ana, own, fork, opening } = await forked();
    const second = await keyFrom(dee, '/forks', { name: 'Earlier', at: 6 });
    const grandchild = await keyFrom(own, '/forks', { at: 6 });
    await forked();
    await second.send('campaign.archive');
    const times = { madeAt: expect.any(String), lastPlayed: expect.any(String) };
    expect(await dee.all('/forks?limit=1')).toEqual([
      { id: fork, name: 'Had he lived', at: await gm.head(), archived: false, open: false, ...times },
      { id: second.campaign, name: 'Earlier', at: 6, archived: true, open: false, ...times },
    ]);
    expect(await own.all('/forks')).toMatchObject([{ id: grandchild.campaign }]);
    expect(await ana.all('/forks')).toEqual([]);

    await gm.ok('POST', opening);
    for (const list of [ana.all('/forks'), gm.all('/forks?open=true'), gm.all('/forks?as=ana')])
      expect(await list).toMatchObject([{ id: fork, open: true }]);
    expect(await outcome(ana, 'GET', `/forks?after=${second.campaign}`)).toBe('400 invalid-input');
  });

  it("keeps an imported copy's forks apart from its source's", async () => {
    const { gm, admin, fork } = await forked();
    const copy = await keyFrom(admin, `/v1/imports?id=copy-of-${fork}`, await admin.get('/export'));
    const ofCopy = await keyFrom(copy, '/forks', { at: 6 });
    expect(await gm.all('/forks')).toMatchObject([{ id: fork }]);
    expect(await copy.all('/forks')).toMatchObject([{ id: ofCopy.campaign }]);
    expect(await outcome(copy, 'POST', `/forks/${fork}/opening`)).toBe('404 unknown-fork');
  });

  it('lets no route tell a player whether there is a closed fork, or what is secret in an open one', async () => {
    const withFork = await forked();
    const without = await held.server.table({ rulesets: [] });
    await without.gm.ok('POST', '/members', { name: 'Dee', role: 'gm' });
    await without.gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 40 });
    expect(await everythingFetchedBy(withFork.ben)).toEqual(await everythingFetchedBy(without.ben));

    async function seenByBen(text) {
      const { id, ana, ben, fork } = await opened();
      await ana.in(fork).send('note.add', { text, visibility: 'private' });
      const fetched = JSON.stringify(await everythingFetchedBy(ben.in(fork)));
      return JSON.parse(fetched.replace(new RegExp(`\\b${id}\\b`, 'g'), 'CAMPAIGN'));
    }
    expect(await seenByBen('I pocket the ring.')).toEqual(await seenByBen('I leave it.'));
  });
});

describe('opening a fork', () => {
  it('lets each member read and play there as themselves, with the key that they have', async () => {
    const { id, gm, ana, ben, eye, own, fork, opening } = await forked();
    expect(await outcome(ana.in(fork))).toBe('404 unknown-campaign');
    expect(await outcome(ana, 'POST', opening)).toBe('403 gm-only');
    await new LedgerClient({ url: held.server.url, key: gm.key }).campaign().forks.open(fork);

    const inFork = new LedgerClient({ url: held.server.url, key: ana.key }).campaign(fork);
    expect((await inFork.get('/')).you).toEqual({ id: 'ana', name: 'ana', role: 'player', keyOf: id });
    const damage = { character: 'corwin', amount: 9 };
    expect((await inFork.send('character.damage', damage)).command).toMatchObject({ by: 'ana' });
    const hitPoints = async (caller) => (await caller.get('/characters/corwin')).hitPoints.current;
    expect([await hitPoints(eye.in(fork)), await hitPoints(eye)]).toEqual([31, 40]);
    expect((await ben.in(fork).refused('character.damage', damage)).code).toBe('not-your-character');
    await gm.in(fork).send('ledger.undo');
    expect(await own.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
    expect(await ben.all('/audit?kind=key')).toContainEqual(
      expect.objectContaining({ text: 'GM opens a fork to the table: Had he lived' }),
    );

    const witness = new Witness({ url: held.server.url, key: ana.key, fork });
    await witness.catchUp();
    expect(witness.memory.progress.position.seq).toBe(await own.head());
  });

  it("opens nothing the other way, no fork of the fork, and nobody else's campaign", async () => {
    const { id, gm, ana, own, fork } = await opened();
    const grandchild = (await keyFrom(own, '/forks')).campaign;
    await own.ok('POST', `/forks/${grandchild}/opening`);
    const stranger = await forked();
    const later = await keyFrom(gm, '/forks');
    for (const caller of [own.in(id), ana.in(grandchild), stranger.ana.in(fork), later.in(fork)])
      expect(await outcome(caller)).toBe('404 unknown-campaign');
    for (const other of [stranger.fork, stranger.id, grandchild, id, 'nowhere'])
      expect(await outcome(gm, 'POST', `/forks/${other}/opening`)).toBe('404 unknown-fork');
  });

  it("lets the original's key make nothing that would outlast the opening", async () => {
    const { gm, ana, fork } = await opened();
    for (const [caller, path, body] of [
      [ana, '/members/ana/key'],
      [ana, '/members/ana/keys', { name: 'Spare' }],
      [gm, '/members', { name: 'Spy', role: 'gm' }],
      [gm, '/webhooks', { url: 'http://127.0.0.1/' }],
      [gm, '/forks', {}],
    ])
      expect(await outcome(caller.in(fork), 'POST', path, body)).toBe('403 out-of-scope');
  });

  it('lets a later member only watch, even if their id is someone else’s in the fork', async () => {
    const { gm, own, fork, opening } = await forked();
    const namesake = await keyFrom(own, '/members', { id: 'eve', name: 'Eve of the fork', role: 'player' });
    await namesake.send('note.add', { text: 'I pocket the ring.', visibility: 'private' });
    const eve = await keyFrom(gm, '/members', { name: 'Eve', role: 'gm' });
    expect(await outcome(eve, 'POST', opening)).toBe('403 not-in-fork');
    await gm.ok('POST', opening);

    expect((await eve.in(fork).get('')).you).toMatchObject({ name: 'Eve', role: 'observer' });
    expect(await eve.in(fork).all('/events?q=ring')).toEqual([]);
    expect((await eve.in(fork).refused('dice.roll', { formula: 'd6' })).code).toBe('read-only');
    expect(await outcome(held.server.caller().in(fork), 'GET', `?access_token=${eve.key}`)).toBe(
      '401 key-in-url',
    );
  });

  it("takes a member's own second device, and no bot's key or one that a GM issued", async () => {
    const { gm, ana, fork } = await opened();
    const extra = async (by, body = {}) =>
      (await keyFrom(by, '/members/ana/keys', { name: 'Spare', ...body })).in(fork);
    expect((await roll(await extra(ana))).command.by).toBe('ana');
    const issued = await extra(gm);
    for (const caller of [
      issued,
      await extra(issued.in(ana.campaign)),
      await extra(ana, { commands: ['dice.*'] }),
      await extra(ana, { reads: 'public' }),
    ])
      expect(await outcome(caller)).toBe('403 key-not-for-fork');
  });

  it('follows a key that is replaced, and a member who is removed from either campaign', async () => {
    const { gm, ana, ben, cy, own, fork } = await opened();
    const replaced = await keyFrom(gm, '/members/ana/key');
    await gm.ok('DELETE', '/members/ben');
    await own.ok('DELETE', '/members/cy');
    const outcomes = await Promise.all([ana, ben, cy].map((caller) => outcome(caller.in(fork))));
    expect(outcomes).toEqual(['401 unknown-key', '401 unknown-key', '403 not-in-fork']);
    expect((await roll(replaced.in(fork))).command.by).toBe('ana');
  });

  it("keeps out a GM who has been removed from the fork, even with a player's key", async () => {
    const { gm, dee, own, fork, opening } = await opened();
    await own.ok('DELETE', '/members/dee');
    expect(await outcome(dee.in(fork))).toBe('403 not-in-fork');
    expect(await outcome(dee, 'POST', opening)).toBe('403 not-in-fork');
    const taken = await keyFrom(dee, '/members/ana/key');
    const coveredUp = await keyFrom(taken, '/members/ana/key');
    expect((await coveredUp.in(fork).get('')).you.role).toBe('observer');
    const restored = await keyFrom(gm, '/members/ana/key');
    expect((await restored.in(fork).get('')).you.role).toBe('player');
  });
});

describe('a way into a fork', () => {
  const remove = (id) => held.server.admin.ok('DELETE', `/v1/campaigns/${id}?confirm=${id}&forks=keep`);

  it.each([
    ['the fork is closed', ({ gm, opening }) => gm.ok('DELETE', opening), '404 unknown-campaign'],
    ['the fork is deleted', ({ fork }) => remove(fork), '404 unknown-campaign'],
    ['the original is deleted', ({ id }) => remove(id), '401 unknown-key'],
    ['the key is replaced', ({ gm }) => gm.ok('POST', '/members/ana/key'), '401 unknown-key'],
  ])('ends, with its live stream, when %s', async (_, end, answer) => {
    const table = await opened();
    const ana = table.ana.in(table.fork);
    const stream = await fetch(ana.urlOf('/stream'), { headers: { authorization: `Bearer ${ana.key}` } });
    expect(stream.status).toBe(200);
    await end(table);
    await stream.text();
    expect(await outcome(ana)).toBe(answer);
  });

  it("is closed once, leaves the fork's own keys working, and is not listed once the fork is deleted", async () => {
    const { gm, ana, own, fork, opening } = await opened();
    await gm.send('campaign.archive');
    await gm.ok('DELETE', opening);
    expect(await outcome(gm, 'DELETE', opening)).toBe('409 fork-not-open');
    await roll(own);
    await gm.ok('POST', opening);
    await roll(ana.in(fork));
    await remove(fork);
    expect([await gm.all('/forks'), await ana.all('/forks')]).toEqual([[], []]);
  });

  it('ends on a second server of the store before it streams another entry', async () => {
    const { gm, ana, own, fork, opening } = await opened();
    const second = await Server.start({ store: held.server.store, inProcess: true });
    try {
      const there = second.caller(ana.key).in(fork);
      const stream = await fetch(there.urlOf('/stream'), { headers: { authorization: `Bearer ${ana.key}` } });
      expect(stream.status).toBe(200);
      await gm.ok('DELETE', opening);
      await own.send('note.add', { text: 'After the close.' });
      expect(await stream.text()).not.toContain('After the close');
      expect(await outcome(there)).toBe('404 unknown-campaign');
    } finally {
      await second.stop();
    }
  });
});

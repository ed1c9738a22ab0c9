import { hashSeed } from '@ledger/dice';
import { hashKey } from '@ledger/ledger';
import { Witness } from '@ledger/witness';
import { exportOf, linesIn, verified } from '@test/exports';
import { LedgerTable } from '@test/ledger-table';
import { movesOfEveryGame } from '@test/moves/every-game';
import { everythingFetchedBy } from '@test/outsider';
import { playAtRandom } from '@test/random-play';
import { ALLOW_RECEIVER, withReceiver } from '@test/receiver';
import { withServer } from '@test/server';
import { sample } from '@test/sweeps';
import { rulebook } from '../../apps/api/src/rulebook.js';
import { faultIn } from '../proof/second-verifier.js';
import { until } from '../third-parties/until.js';

const held = withServer({ args: [...ALLOW_RECEIVER, '--costly-limit', '0'] });
const listening = withReceiver();

jest.setTimeout(120_000);

async function unseal(gm) {
  await gm.send('campaign.archive');
  return gm.send('campaign.unseal');
}

const bringBack = (gm) => gm.send('campaign.archive', { archived: false });
const whisper = (caller, text) => caller.send('note.add', { text, visibility: 'private' });
const textsFor = async (caller, query = '') => (await caller.all(`/events${query}`)).map(({ text }) => text);
const forkOf = async (gm, body = {}) => held.server.caller((await gm.ok('POST', '/forks', body)).key);

/** A session with a hidden NPC, a blind roll, an undone secret and a player's private note. */
async function evening() {
  const table = await held.server.table({ rulesets: [] });
  const { gm, ana } = table;
  await gm.send('session.start');
  await gm.send('character.create', { name: 'Corwin', player: 'ana', hitPoints: 40 });
  await gm.send('character.create', { name: 'Pale King', kind: 'npc', hidden: true, hitPoints: 90 });
  await gm.send('character.damage', { character: 'pale-king', amount: 7 });
  await gm.send('dice.roll', { character: 'pale-king', formula: '1d20', rolled: { roll: [20] } });
  await whisper(gm, 'A slip of the pen.');
  await gm.send('ledger.undo');
  await whisper(ana, 'I pocket the ring.');
  await gm.send('session.end');
  return table;
}

/** Ana has bid 37 in an open auction. */
async function auction() {
  const table = await held.server.table({ rulesets: ['donnerjack'] });
  const { gm, ana } = table;
  await gm.send('character.create', { name: 'Seaga', player: 'ana' });
  await gm.send('character.create', { name: 'Skyga', kind: 'npc' });
  await gm.send('donnerjack.grant-persona', { character: 'seaga', name: 'Tide' });
  await gm.send('donnerjack.place-persona', { persona: 'tide', status: 'lost' });
  await gm.send('donnerjack.open-auction', { id: 'sea', persona: 'tide', bidders: ['seaga', 'skyga'] });
  const bid = (amount) => ana.send('donnerjack.bid', { auction: 'sea', character: 'seaga', amount });
  return { ...table, bid, first: await bid(37) };
}

const bidsFor = async (caller) =>
  (await caller.get('/donnerjack/auctions/sea')).bids.map(({ amount, sealed }) => ({ amount, sealed }));

describe('campaign.unseal', () => {
  it("is a GM's to send, once, in an archived campaign, and is in the audit for good", async () => {
    const { gm, ana } = await evening();
    expect(await gm.refused('campaign.unseal')).toMatchObject({ status: 409, code: 'not-archived' });
    await gm.send('campaign.archive');
    expect(await ana.refused('campaign.unseal')).toMatchObject({ status: 403, code: 'gm-only' });
    const { offers } = await gm.ok('POST', '/offers', { intents: [{ command: 'campaign.unseal' }] });
    expect(offers[0].quotes).toEqual([
      { kind: 'warning', text: expect.stringContaining('including whispers, private notes') },
    ]);
    expect(await textsFor(ana, '?q=pale')).toEqual([]);

    const { seq } = await gm.send('campaign.unseal');
    expect(await gm.refused('campaign.unseal')).toMatchObject({ code: 'nothing-to-change' });
    expect((await ana.get('')).unsealed).toEqual({ upTo: seq });
    expect(await ana.all('/audit?kind=disclosure')).toMatchObject([{ seq, by: 'gm' }]);
    await bringBack(gm);
    expect(await gm.refused('ledger.undo', { entry: seq })).toMatchObject({ code: 'not-undoable' });
    const [note] = await ana.all('/events?q=ring');
    expect(await gm.refused('ledger.disclose', { entry: note.entry })).toMatchObject({
      code: 'nothing-sealed',
    });
  });

  it('shows a player and an observer, by every route, all that a GM sees', async () => {
    const { gm, ben, eye, admin } = await evening();
    // Totals are kept by audience, and these are from before the unsealing.
    expect((await ben.get('/stats/dice')).rolls).toBe(0);
    await unseal(gm);

    expect((await ben.get('/characters/pale-king')).hitPoints).toMatchObject({ current: 83, max: 90 });
    expect((await ben.get('/stats/dice')).rolls).toBe(1);
    expect(await ben.get('/sessions/1/recap')).toMatch(/Pale King[^]*I pocket the ring/);
    expect(await ben.get('/export')).toBe(await admin.get('/export'));

    const byAlias = [
      '/characters/pale-king/statement?of=hit-points',
      '/series?character=pale-king',
      '/events?q=pale',
    ];
    const ofOwnRole = /^(\?|$|\/(offers|webhooks|undo-preview|members\/.*\/keys))/;
    const story = async (caller) =>
      Object.entries(await everythingFetchedBy(caller, byAlias)).filter(([path]) => !ofOwnRole.test(path));
    const whole = Object.fromEntries(await story(gm));
    expect(byAlias.map((path) => whole[path].body.items.length)).toEqual([2, 2, 4]);
    for (const caller of [ben, eye]) expect(Object.fromEntries(await story(caller))).toEqual(whole);
  });

  it("shows no key's hash, webhook's address or seed in use", async () => {
    const table = await evening();
    const inbox = await listening.receiver.webhook(table.gm);
    await unseal(table.gm);
    const text = (await table.ben.get('/export')) + JSON.stringify(await table.ben.all('/entries'));
    for (const secret of [hashKey(table.gm.key), hashKey(table.ana.key), inbox.secret, 'password'])
      expect(text).not.toContain(secret);

    await bringBack(table.gm);
    const rolls = [
      await table.gm.send('dice.roll', { formula: '1d20' }),
      await table.gm.send('dice.roll', { formula: '1d20', visibility: 'blind' }),
    ];
    for (const seed of [rolls[0].seeds.open, rolls[1].seeds.hidden]) {
      expect(text).toContain(hashSeed(seed));
      expect(text).not.toContain(seed);
    }
  });

  it('tells a live stream to read afresh, and has a witness check the secrets and their seeds', async () => {
    const { gm, ben } = await evening();
    await gm.send('dice.roll', { formula: '1d20', visibility: 'blind' });
    const witness = new Witness({ url: held.server.url, key: ben.key });
    await witness.catchUp();
    expect(witness.memory.progress.counts).toMatchObject({ sealed: 6, draws: { checked: 0 } });

    const head = await ben.head();
    const streaming = ben.streamed(`/stream?after=${head}`, head + 2);
    await unseal(gm);
    const streamed = await streaming;
    expect(streamed.map(({ resync }) => resync)).toEqual([undefined, true]);
    await witness.see(streamed);
    expect(witness.memory.progress.counts).toMatchObject({ sealed: 0, draws: { checked: 1, unchecked: 0 } });
    await witness.recheckAll();
  });

  it('posts no old secret through a webhook that is behind', async () => {
    const { gm, ana } = await held.server.table({ rulesets: [] });
    let release;
    const reply = new Promise<number>((resolve) => (release = resolve));
    const add = (settings) => listening.receiver.webhook(gm, settings, () => reply);
    const inboxes = [await add({}), await add({ format: 'discord' })];
    await gm.send('session.start');
    await until(() => inboxes.every(({ requests }) => requests.length > 0));
    await whisper(ana, 'I pocket the ring.');
    await gm.send('session.end');
    await unseal(gm);
    release(204);

    for (const { requests } of inboxes) {
      const posted = () => requests.map(({ text }) => text).join();
      await until(() => posted().includes('is unsealed'));
      expect(posted()).not.toContain('pocket');
    }
  });

  it('shows the bids of an open auction to the whole table at once, and seals a new bid again', async () => {
    const { gm, ben, bid } = await auction();
    await gm.send('campaign.archive');
    await gm.ok('POST', '/offers', { intents: [{ command: 'campaign.unseal' }] });
    expect(await bidsFor(gm)).toEqual([{ sealed: true }]);
    await gm.send('campaign.unseal');
    await bringBack(gm);
    for (const caller of [gm, ben]) expect(await bidsFor(caller)).toEqual([{ amount: 37, sealed: false }]);

    await bid(41);
    for (const caller of [gm, ben]) expect(await bidsFor(caller)).toEqual([{ sealed: true }]);
    expect((await gm.request('POST', '/forks')).body.code).toBe('sealed-from-gm');
  });
});

describe('a campaign that is brought back after its unsealing', () => {
  async function playedOn({ name, amount, face, text }) {
    const table = await evening();
    const { gm, ana } = table;
    await unseal(gm);
    await bringBack(gm);
    await gm.send('session.start');
    await gm.send('character.damage', { character: 'pale-king', amount });
    await gm.send('dice.roll', { character: 'pale-king', formula: '1d20', rolled: { roll: [face] } });
    await gm.send('character.amend', { character: 'pale-king', name });
    await whisper(ana, text);
    // Streams share their messages, so the GM's must not become anyone else's.
    await gm.streamed('/stream?after=0', await gm.head());
    return table;
  }

  it('lets no route tell one new secret from another, and keeps the old ones known', async () => {
    const one = await playedOn({ name: 'Oberon', amount: 3, face: 1, text: 'I sell it.' });
    const other = await playedOn({ name: 'Dworkin', amount: 50, face: 19, text: 'I keep it.' });
    const extra = ['/events?q=oberon', '/characters/pale-king', '/series?character=pale-king'];
    expect(await everythingFetchedBy(one.ben, extra)).toEqual(await everythingFetchedBy(other.ben, extra));

    const { ben, gm } = one;
    const { upTo } = (await ben.get('')).unsealed;
    const namesAt = async (query) => (await ben.all(`/characters${query}`)).map(({ name }) => name);
    expect([await namesAt(''), await namesAt(`?at=${upTo}`)]).toEqual([['Corwin'], ['Corwin', 'Pale King']]);
    expect(await textsFor(ben, '?type=dice.rolled')).toEqual([expect.stringMatching(/^Pale King rolls/)]);
    expect([(await ben.get('/stats/dice')).rolls, (await gm.get('/stats/dice')).rolls]).toEqual([1, 2]);

    await unseal(gm);
    expect(await namesAt('')).toEqual(['Corwin', 'Oberon']);
    expect(await ben.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
  });

  it('takes no new secret into an unsealed entry, and nor does its fork', async () => {
    const { gm } = await evening();
    const [corwin, king] = await gm.all('/events?type=character.numbered');
    await unseal(gm);
    const fork = await forkOf(gm);
    await bringBack(gm);
    for (const one of [gm, fork]) {
      const correction = { entry: king.entry, input: { hitPoints: 777 } };
      expect(await one.refused('ledger.correct', correction)).toMatchObject({
        code: 'not-correctable',
        detail: expect.stringContaining('has been unsealed'),
      });
      await one.send('ledger.correct', { entry: corwin.entry, input: { hitPoints: 41 } });
    }
  });
});

describe('unsealing and forks', () => {
  it('is refused in a fork, and in a fork of that, until the original is unsealed', async () => {
    const { gm, id } = await evening();
    const fork = await forkOf(gm);
    const second = await forkOf(fork);
    await gm.send('campaign.archive');
    for (const one of [fork, second]) await one.send('campaign.archive');
    const refusal = { status: 409, code: 'original-sealed' };
    expect(await fork.refused('campaign.unseal')).toMatchObject(refusal);
    const { offers } = await fork.ok('POST', '/offers', { intents: [{ command: 'campaign.unseal' }] });
    expect(offers).toMatchObject([{ status: 'refused', problem: refusal }]);
    expect(await second.refused('campaign.unseal')).toMatchObject(refusal);
    await held.server.admin.ok(
      'DELETE',
      `/v1/campaigns/${fork.campaign}?confirm=${fork.campaign}&forks=keep`,
    );
    expect((await second.refused('campaign.unseal')).detail).toContain(`"${id}"`);

    await gm.send('campaign.unseal');
    await second.send('campaign.unseal');
    expect(await second.get('/verification?as=ben')).toMatchObject({ sound: true, unchecked: 0 });
  });

  it('is no way for a GM to read an undone bid that the original could redo', async () => {
    const { gm, ana, first } = await auction();
    await ana.send('ledger.undo', { entry: first.seq });
    const fork = await forkOf(gm);
    await fork.send('campaign.archive');
    expect(await fork.refused('campaign.unseal')).toMatchObject({ code: 'original-sealed' });
    expect((await fork.get(`/entries/${first.seq}`)).command.sealed).toBe(true);
  });

  it('is allowed in a fork that shares no secret, and in one whose original is deleted', async () => {
    const { gm, id } = await evening();
    const [early, late] = [await forkOf(gm, { at: 7 }), await forkOf(gm)];
    await unseal(early);
    expect(await textsFor(gm, '?q=ring&as=ben')).toEqual([]);
    await held.server.admin.ok('DELETE', `/v1/campaigns/${id}?confirm=${id}&forks=keep`);
    await unseal(late);
    expect(await textsFor(late, '?q=ring&as=ben')).toHaveLength(1);
  });

  it("carries into a later fork from an earlier position, and leaves that fork's own secrets sealed", async () => {
    const { gm, first } = await auction();
    await unseal(gm);
    const fork = await forkOf(gm, { at: first.seq });
    await whisper(fork, 'Only in the fork.');
    expect((await fork.get(`/entries/${first.seq}?as=ben`)).command.input.amount).toBe(37);
    expect(await textsFor(fork, '?q=only&as=ben')).toEqual([]);
    expect(await fork.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
  });
});

describe.each(sample([1, 2, 3]))('random play of every game, unsealed twice (seed %i)', (seed) => {
  it('gives a player the whole export and every view, and no seed that is drawn from again', async () => {
    const table = await LedgerTable.create();
    const games = await movesOfEveryGame();
    const gms = (command, input = {}) => ({ by: 'gm', command, input });
    const hidden = gms('character.create', { name: 'Pale King', kind: 'npc', hidden: true, hitPoints: 9 });
    const rounds = [
      games.map((game, index) => (index > 0 ? game : { ...game, setup: [...game.setup, hidden] })),
      games.map((game, index) => ({
        ...game,
        setup: index > 0 ? [] : [gms('campaign.archive', { archived: false })],
      })),
    ];
    let text;
    for (const [round, moves] of rounds.entries()) {
      await playAtRandom(table, moves, { seed: seed + 10 * round, steps: 350 });
      expect((await verified(await exportOf(table, 'ben'))).unchecked).toBeGreaterThan(0);
      await table.send('gm', 'campaign.archive');
      await table.send('gm', 'campaign.unseal');
      // A server that has just started spends the seeds before it uses them.
      await table.restart();

      text = await exportOf(table, 'ben');
      expect(text).toBe(await exportOf(table));
      expect(await verified(text)).toMatchObject({ sound: true, unchecked: 0, draws: { unchecked: 0 } });
      const viewsFor = async (member, at) => {
        const context = (await table.read(member, at)).viewContext();
        return [...rulebook.views.values()].map((view) =>
          view.defines === 'collection'
            ? view.current(context.state).map((item) => view.show(item, context))
            : !view.query && view.show(context, {}),
        );
      };
      for (const at of [undefined, 300])
        expect(await viewsFor('eye', at)).toEqual(await viewsFor('admin', at));
    }
    expect(faultIn(text)).toBeUndefined();

    const entries = linesIn(text).slice(1);
    const seeds = entries.flatMap((entry) => Object.values(entry.seeds));
    expect(new Set(seeds).size).toBe(seeds.length);
    const secrets = entries.flatMap(({ events }) => events.filter(({ audience }) => audience !== 'everyone'));
    expect([...new Set(secrets.map(({ type }) => type.split('.')[0]))]).toEqual(
      expect.arrayContaining(['trump', 'donnerjack', 'ethnis', 'note', 'character', 'dice']),
    );
    expect(entries.map(({ command }) => command.name)).toEqual(
      expect.arrayContaining(['ledger.undo', 'ledger.spend-seeds', 'donnerjack.bid']),
    );
    await table.close();
  });
});

import { everythingFetchedBy } from '@test/outsider';
import { withSharedServer } from '@test/server';

const held = withSharedServer();

const bidOf = (amount, more = {}) => ({ auction: 'the-sea', character: 'seaga', amount, ...more });
const ONCE = { 'idempotency-key': 'bid-1' };

/** Ana plays Seaga, and the GM has Skyga. The GM was handed Ana's key, and a second GM's. */
async function auction() {
  const table = await held.server.table({ rulesets: ['donnerjack'] });
  const { gm } = table;
  const { key } = await gm.ok('POST', '/members', { name: 'Dee', role: 'gm' });
  await gm.send('session.start');
  await gm.send('character.create', { name: 'Seaga', player: 'ana' });
  await gm.send('character.create', { name: 'Skyga', kind: 'npc' });
  await gm.send('donnerjack.grant-persona', { character: 'seaga', name: 'Tide' });
  await gm.send('donnerjack.place-persona', { persona: 'tide', status: 'lost' });
  await gm.send('donnerjack.open-auction', { id: 'the-sea', persona: 'tide', bidders: ['seaga', 'skyga'] });
  return { ...table, dee: held.server.caller(key) };
}

const amountsFor = async (caller) =>
  (await caller.get('/donnerjack/auctions/the-sea')).bids.map((bid) => bid.amount);

/** All that a GM can get with every key that they were handed or can make, and by guessing that Ana bid 37. */
async function allThatTheGmLearns(anas, dees) {
  const { gm, ana, dee } = await auction();
  await gm.send('donnerjack.grant-persona', { character: 'skyga', name: 'Gale' });
  await gm.send('donnerjack.place-persona', { persona: 'gale', status: 'lost' });
  await gm.send('donnerjack.open-auction', { id: 'the-sky', persona: 'gale', bidders: ['seaga'] });
  const hoard = await gm.send('donnerjack.set-sheet', { character: 'seaga', hoard: 50 });
  const bid = await ana.ok('POST', '/commands/donnerjack.bid', anas, ONCE);
  await dee.send('donnerjack.bid', dees);
  const guess = await ana.request('POST', '/commands/donnerjack.bid?expect=1', bidOf(37), ONCE);
  const learnt = { guess: [guess.status, guess.body.events.map((event) => event.data ?? 'sealed')] };
  const close = await gm.send('donnerjack.close-auction', { auction: 'the-sky' });
  learnt.previews = [];
  for (const input of [
    { entry: hoard.seq, input: { hoard: 10 } },
    { entry: bid.seq, input: { amount: 37 } },
    { entry: bid.seq, void: true },
    { entry: close.seq, input: { auction: 'the-sea' } },
  ])
    learnt.previews.push(await gm.ok('POST', '/offers', { intents: [{ command: 'ledger.correct', input }] }));
  const keyFrom = async (path, body?) => held.server.caller((await gm.ok('POST', path, body)).key);
  const extra = await keyFrom('/members/ana/keys', { name: 'Spy' });
  for (const [name, caller] of Object.entries({ gm, ana, dee, extra }))
    learnt[name] = await everythingFetchedBy(caller);
  learnt.replaced = await everythingFetchedBy(await keyFrom('/members/ana/key'), ['/events?q=37']);
  learnt.forks = [
    (await gm.request('POST', '/forks')).body.code,
    (await dee.request('POST', '/forks')).body.code,
  ];
  return learnt;
}

describe('a sealed bid', () => {
  it('looks the same, whatever it is, to a GM who has every key', async () => {
    const skyga = (amount) => bidOf(amount, { character: 'skyga' });
    const one = await allThatTheGmLearns(bidOf(37), skyga(5));
    const other = await allThatTheGmLearns(bidOf(4, { seedsFirst: true, note: 'A bluff' }), skyga(120));
    expect(one).toEqual(other);
    expect(one.guess[0]).toBe(201);
    expect(one.forks).toEqual(['sealed-from-gm', 'sealed-from-gm']);
  });

  it('is in the answer to its command, and then in nothing until the close', async () => {
    const { gm, ana } = await auction();
    const entry = await ana.send('donnerjack.bid', bidOf(37));
    expect([entry.command.input.amount, entry.events[1].data.amount]).toEqual([37, 37]);
    expect(await ana.get(`/entries/${entry.seq}`)).toMatchObject({
      hash: entry.hash,
      command: { sealed: true },
      events: [{ type: 'donnerjack.bid-sealed' }, { sealed: true }],
    });
    expect(await amountsFor(ana)).toEqual([undefined]);
    await gm.send('donnerjack.close-auction', { auction: 'the-sea' });
    expect([await amountsFor(ana), await amountsFor(gm)]).toEqual([[37], [37]]);
  });

  it('names in public the extra key that sent it', async () => {
    const { gm, ana } = await auction();
    const { id, key } = await gm.ok('POST', '/members/ana/keys', { name: 'Spy' });
    const { seq } = await held.server.caller(key).send('donnerjack.bid', bidOf(0));
    expect((await ana.get(`/entries/${seq}`)).events[0].data).toMatchObject({ by: 'ana', via: id });
  });

  it("cannot be disclosed, or read in a fork, by a GM who has its sender's key", async () => {
    const { dee } = await auction();
    const { seq } = await dee.send('donnerjack.bid', bidOf(5, { character: 'skyga' }));
    expect((await dee.refused('ledger.disclose', { entry: seq })).code).toBe('sealed-from-gm');
    expect((await dee.request('POST', '/forks')).body.code).toBe('sealed-from-gm');
  });

  it('counts once when it is repeated, and its Idempotency-Key serves no other bidder', async () => {
    const { gm } = await auction();
    const send = (input) => gm.request('POST', '/commands/donnerjack.bid', input, ONCE);
    const [first, again] = [await send(bidOf(37)), await send(bidOf(37))];
    expect([again.body.hash, again.headers.get('idempotent-replayed')]).toEqual([first.body.hash, 'true']);
    expect((await send(bidOf(37, { character: 'skyga' }))).body.code).toBe('idempotency-key-reused');
  });

  it('can still be taken back by its sender', async () => {
    const { ana, admin } = await auction();
    await ana.send('donnerjack.bid', bidOf(37));
    const { offers } = await ana.ok('POST', '/offers', { intents: [{ command: 'ledger.undo' }] });
    expect(offers[0].status).toBe('allowed');
    await ana.send('ledger.undo');
    expect(await amountsFor(ana)).toEqual([]);
    expect(await admin.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
  });

  it("is not the GM's to replace once its player has sent it, and the player is told of replacing the GM's", async () => {
    const { gm, ana } = await auction();
    await gm.send('donnerjack.bid', bidOf(1));
    const { offers } = await ana.ok('POST', '/offers', {
      intents: [{ command: 'donnerjack.bid', input: bidOf(0) }],
    });
    expect(offers[0].quotes).toEqual([
      { kind: 'warning', text: 'This replaces the sealed bid that GM sent for Seaga' },
    ]);
    await ana.send('donnerjack.bid', bidOf(37));
    expect(await gm.refused('donnerjack.bid', bidOf(2))).toMatchObject({
      code: 'player-has-bid',
      detail: 'ana has already bid for Seaga, and only they can change that bid.',
    });
    await gm.send('donnerjack.close-auction', { auction: 'the-sea' });
    expect(await amountsFor(gm)).toEqual([37]);
  });
});

import { attack, dataOf, disrupt, haque, PANTHEON, run, typesOf } from '@test/donnerjack-table';
import { linesIn } from '@test/exports';
import { everythingFetchedBy } from '@test/outsider';
import { withServer } from '@test/server';

const running = withServer({ command: 'demo' });

const send = (caller, command: string, input: object = {}) => caller.send(`donnerjack.${command}`, input);
const resolve = async ({ gm }) => (await send(gm, 'resolve-tick')).events;

async function pantheon() {
  const table = await running.server.table({ rulesets: ['donnerjack'] });
  for (const [command, input] of PANTHEON) await table.gm.send(command, input);
  await send(table.ben, 'manifest', { character: 'skyga', name: 'Storm', personae: ['weather'] });
  return table;
}

const auction = 'sale';

async function salvage(means: object = { hoard: 8, seeds: 1 }) {
  const table = await pantheon();
  await send(table.gm, 'set-sheet', { character: 'seaga', ...means });
  await send(table.gm, 'grant-favor', { id: 'boon', debtor: 'earthma', creditor: 'seaga', points: 3 });
  await send(table.gm, 'destroy', { target: 'storm' });
  await send(table.gm, 'open-auction', { id: auction, persona: 'weather', bidders: ['seaga', 'skyga'] });
  return table;
}

async function bid({ ana, ben }, seaga: number, skyga: number) {
  await send(ana, 'bid', { auction, character: 'seaga', amount: seaga });
  await send(ben, 'bid', { auction, character: 'skyga', amount: skyga });
}

describe("the source's examples", () => {
  it('makes Moby Dick of a whale in three haques', async () => {
    const table = await pantheon();
    const { ana, eye } = table;
    const intoWhale = (attribute) =>
      send(ana, 'declare', { actor: 'seaga', ...haque(attribute, { proge: 'whale' }) });
    const empowerments = async () => (await eye.get('/donnerjack/proges/whale')).empowerments;
    const ram = { actor: 'whale', ...attack('proge', 'storm') };

    await intoWhale('proge');
    expect(await ana.refused('donnerjack.declare', ram)).toMatchObject({ code: 'unknown-actor' });
    await resolve(table);

    await send(ana, 'declare', ram);
    await intoWhale('genius');
    expect(await empowerments()).toEqual(['proge']);
    expect(dataOf(await resolve(table), 'attack-resolved')).toMatchObject([{ attacker: 'whale', margin: 2 }]);

    await intoWhale('anima');
    expect(await empowerments()).toEqual(['proge', 'genius']);
    await resolve(table);

    expect(await eye.get('/donnerjack/tick')).toMatchObject({ number: 4 });
    expect(await empowerments()).toEqual(['proge', 'genius', 'anima']);
  });

  it("lets Earthma's quicksand stop a shapeshift, but not a sea snake", async () => {
    const table = await pantheon();
    const against = async (action) => {
      await send(table.gm, 'declare', { actor: 'earthma', ...disrupt('will', 'seaga'), intent: 'quicksand' });
      await send(table.ana, 'declare', { actor: 'seaga', ...action });
      return (await resolve(table)).map(({ text }) => text);
    };
    expect(await against(haque('will', { intent: 'shapeshift' }))).toEqual([
      'Earthma disrupts the Will of Seaga (quicksand), 1 rank ahead',
      'The Will haque of Seaga falls apart (shapeshift)',
      'Tick 1 ends',
    ]);
    expect(await against(haque('proge', { proge: 'Sea Snake' }))).toEqual([
      'Earthma fails to disrupt the Will of Seaga (quicksand)',
      'Seaga haques Proge into Sea Snake',
      "Seaga's proge Sea Snake comes into being",
      'Tick 2 ends',
    ]);
  });

  it('sets the Kraken against the Cloud of Death', async () => {
    const table = await pantheon();
    const { gm, ana, ben, eye } = table;
    const held = async () => (await eye.get('/donnerjack/tick')).heldAttacks.map(({ intent }) => intent);
    const kraken = [haque('proge'), haque('genius'), haque('anima')];
    const cloud = [haque('genius'), { action: 'haque', core: true }];
    await send(ana, 'buy-algorithm', { character: 'seaga', name: 'Summon Kraken', steps: kraken });
    await send(ben, 'buy-algorithm', { character: 'skyga', name: 'Cloud of Death', steps: cloud });
    expect((await gm.all('/donnerjack/algorithms')).map(({ cost }) => cost)).toEqual([1, 1]);

    await send(ana, 'declare', { actor: 'seaga', ...run('summon-kraken', { proge: 'kraken' }) });
    await send(ben, 'declare', { actor: 'storm', ...attack('genius', 'seaga'), intent: 'lightning' });
    await resolve(table);
    expect(await held()).toEqual(['lightning']);

    const abort = await ana.refused('donnerjack.declare', { actor: 'seaga', action: 'pass' });
    expect(abort).toMatchObject({ status: 409, code: 'algorithm-running' });
    await send(ben, 'declare', { actor: 'storm', ...attack('genius', 'kraken'), intent: 'blizzard' });
    expect(typesOf(await resolve(table))).not.toContain('attack-resolved');
    expect(await held()).toEqual(['lightning', 'blizzard']);
    expect(await eye.get('/donnerjack/proges/kraken')).toMatchObject({
      status: 'building',
      empowerments: ['proge', 'genius'],
    });

    await send(ben, 'declare', {
      actor: 'storm',
      ...run('cloud-of-death', { proge: 'cloud', persona: 'weather' }),
    });
    await send(gm, 'rule-on-core', { actor: 'storm', attribute: 'genius' });
    expect(dataOf(await resolve(table), 'attack-resolved')).toMatchObject([
      { attacker: 'storm', target: 'seaga', attribute: 'genius', landed: true, margin: 2 },
      { attacker: 'storm', target: 'kraken', attribute: 'genius', landed: true, margin: 1 }, // empowered once so far
    ]);
    expect(await held()).toEqual([]);

    await send(ana, 'declare', { actor: 'seaga', ...haque('genius'), intent: 'hide' });
    await send(ana, 'declare', { actor: 'kraken', ...attack('will', 'storm'), intent: 'stall' });
    const last = await resolve(table);
    expect(dataOf(last, 'algorithm-finished')).toMatchObject([{ name: 'Cloud of Death' }]);
    expect(dataOf(last, 'attack-resolved')).toMatchObject([{ attacker: 'kraken', target: 'storm' }]);
    expect(await eye.all('/donnerjack/proges')).toMatchObject([
      { id: 'cloud', status: 'independent', empowerments: ['genius', 'genius'], personae: ['weather'] },
      { id: 'kraken', status: 'independent', empowerments: ['proge', 'genius', 'anima'] },
    ]);
    expect(await gm.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
  });
});

describe('an auction', () => {
  const ownerAt = async ({ eye }, at: number) => {
    const { status, owner } = (await eye.all(`/donnerjack/personae?at=${at}`)).find(
      ({ id }) => id === 'weather',
    );
    return [status, owner];
  };

  it('says who owned what at any moment, and gives everything back when its close is undone', async () => {
    const table = await salvage();
    const { gm, eye } = table;
    const holdings = async () => [await gm.all('/characters'), await gm.all('/donnerjack/personae')];
    const [manifested] = await eye.all('/events?type=donnerjack.persona-moved');
    await bid(table, 20, 12);
    const before = await holdings();
    const closed = await send(gm, 'close-auction', { auction });
    expect((await gm.get('/characters/seaga')).donnerjack).toMatchObject({
      hoard: 0,
      seeds: 0,
      favors: [{ debtor: 'seaga', creditor: 'skyga', points: 4 }],
    });

    const undone = await gm.send('ledger.undo');

    expect(await holdings()).toEqual(before);
    expect(before[0][0].donnerjack).toMatchObject({ hoard: 8, seeds: 1, favors: [{ id: 'boon' }] });
    expect(await eye.get('/donnerjack/auctions/sale')).toMatchObject({
      status: 'open',
      bids: [{ amount: 20 }, { amount: 12 }],
    });
    const moments = [manifested.seq - 2, manifested.seq, closed.seq - 1, closed.seq, undone.seq];
    expect(await Promise.all(moments.map((at) => ownerAt(table, at)))).toEqual([
      ['dormant', 'skyga'],
      ['manifest', 'skyga'],
      ['lost', null],
      ['dormant', 'seaga'],
      ['lost', null],
    ]);
  });

  it('appends nothing for a bad bid, and counts the good ones alike for everyone', async () => {
    const table = await salvage();
    const { gm, ana, eye } = table;
    await gm.send('session.start');
    await bid(table, 10, 10);
    const refusal = async (caller, more) => {
      const head = await gm.head();
      const { status, code } = await caller.refused('donnerjack.bid', {
        auction,
        character: 'seaga',
        amount: 1,
        ...more,
      });
      expect(await gm.head()).toBe(head);
      return [status, code];
    };
    expect(await refusal(ana, { amount: -1 })).toEqual([400, 'invalid-input']);
    expect(await refusal(ana, { amount: 2.5 })).toEqual([400, 'invalid-input']);
    expect(await refusal(gm, { character: 'earthma' })).toEqual([409, 'not-eligible']);
    await send(gm, 'close-auction', { auction });
    expect(await refusal(ana, {})).toEqual([409, 'no-auction']);
    expect(await eye.get('/donnerjack/personae/weather')).toMatchObject({ status: 'destroyed' });
    for (const caller of [ana, eye]) expect((await caller.get('/sessions/1')).totals.bids).toBe(2);
  });
});

describe('non-interference', () => {
  async function expectAlike(tables, outsiders: string[], insider: string) {
    const fetchedBy = (member) => Promise.all(tables.map((table) => everythingFetchedBy(table[member])));
    for (const member of outsiders) {
      const [one, other] = await fetchedBy(member);
      expect(other).toEqual(one);
    }
    const told = async (table) =>
      linesIn(await table[insider].get('/export'))
        .slice(2)
        .flatMap(({ events }) => events.map(({ data }) => data));
    expect(await told(tables[1])).not.toEqual(await told(tables[0]));
  }

  it('keeps an open bid from a rival and from the GM, in forks and refusals too', async () => {
    const tables = [await salvage(), await salvage()];
    await bid(tables[0], 0, 12);
    await bid(tables[1], 500, 12);
    await expectAlike(tables, ['ben', 'gm'], 'admin');

    const probe = async ({ gm, ben }) => {
      const [opened] = await gm.all('/events?type=donnerjack.auction-opened');
      const [sealed] = await gm.all('/events?type=donnerjack.bid-sealed');
      const problems = [
        (await gm.request('POST', '/forks', {})).body,
        await gm.refused('ledger.disclose', { entry: sealed.seq + 1 }),
        await gm.refused('ledger.undo', { entry: opened.seq }),
        await ben.refused('donnerjack.bid', { auction, character: 'seaga', amount: 12 }),
      ];
      return problems.map(({ status, code, detail, blockers }) => ({ status, code, detail, blockers }));
    };
    const answers = await probe(tables[0]);
    expect(answers[0].status).toBe(409);
    expect(await probe(tables[1])).toEqual(answers);
  });

  it('keeps a declaration, its actor and its Core ruling from other players', async () => {
    const tables = [await pantheon(), await pantheon()];
    await send(tables[0].ben, 'declare', {
      actor: 'storm',
      action: 'haque',
      persona: 'weather',
      proge: 'squall',
    });
    await send(tables[0].gm, 'rule-on-core', { actor: 'storm', attribute: 'proge' });
    await send(tables[1].gm, 'declare', { actor: 'earthma', ...attack('will', 'seaga') });
    await send(tables[1].ben, 'declare', { actor: 'skyga', action: 'pass' });
    for (const { ana } of tables)
      await send(ana, 'declare', { actor: 'seaga', ...haque('proge', { proge: 'squall' }) });
    await expectAlike(tables, ['ana'], 'ben');
  });

  it('keeps Attribute points and hoards from bystanders, through an Attack and a winning bid', async () => {
    const tables = [
      await salvage({ attributes: { anima: 16 }, hoard: 0, seeds: 0 }),
      await salvage({ attributes: { anima: 900 }, hoard: 70, seeds: 3 }),
    ];
    for (const table of tables) {
      await send(table.ana, 'declare', { actor: 'seaga', ...attack('anima', 'skyga') });
      await resolve(table);
      await bid(table, 20, 0);
      await send(table.gm, 'close-auction', { auction });
    }
    await expectAlike(tables, ['ben'], 'ana');
  });
});

it('plays the Kraken fight and an auction into the demo', async () => {
  const lines = (await running.server.admin.in('virtu').request('GET', '/export')).text.trim().split('\n');
  const events = lines.slice(1).flatMap((line) => JSON.parse(line).events);
  expect(dataOf(events, 'attack-held')).toMatchObject([{ target: 'seaga' }, { target: 'kraken' }]);
  expect(dataOf(events, 'bid-paid')).toMatchObject([
    { character: 'seaga', price: 20, hoard: 8, seeds: 1, owed: 4 },
  ]);
});

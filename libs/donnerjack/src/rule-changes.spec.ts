import { attack, dataOf, defend, GodsTable, haque, run, typesOf } from '@test/donnerjack-table';

const blows = (events) => dataOf(events, 'attack-resolved').map(({ landed, margin }) => [landed, margin]);
const lastSentence = (table, by) => table.feed(by).findLast((event) => event !== 'sealed').text;

function inConflict(table = new GodsTable()) {
  table.tick({ earthma: { action: 'pass' } });
  return table;
}

it.each([
  ['buy-algorithm', { name: 'Surge', steps: [haque('will'), haque('will')] }, 29],
  ['buy-persona', { name: 'Reefs', tier: 'demi' }, 20],
])('leaves %s to the GM during a conflict', (command, input, hoard) => {
  const table = inConflict();
  expect(table.refused('ana', command, { character: 'seaga', ...input }).code).toBe('in-conflict');
  table.gm(command, { character: 'seaga', ...input });
  expect(table.sheet('seaga').hoard).toBe(hoard);
});

describe('Defends', () => {
  const guarded = (table) => table.current().defends.map(({ attribute }) => attribute);

  it('stand side by side, each until an Attack breaks it', () => {
    const table = new GodsTable();
    table.tick({ skyga: defend('will') });
    table.tick({ skyga: defend('anima') });
    // Seaga equals Skyga in Will, and is a rank above him in Anima.
    expect(blows(table.tick({ seaga: attack('will', 'skyga') }))).toEqual([[false, 0]]);
    expect(blows(table.tick({ seaga: attack('anima', 'skyga') }))).toEqual([[true, 1]]);
    expect(guarded(table)).toEqual(['will']);
  });

  it.each([
    [1, ['anima']],
    [2, ['anima', 'will']],
  ])('raised by one algorithm under rules %d leave %j', (rules, left) => {
    const table = new GodsTable({}, rules);
    table.learn('skyga', 'Bulwark', defend('will'), defend('anima'));
    table.tick({ skyga: run('bulwark') });
    table.tick();
    expect(guarded(table)).toEqual(left);
  });

  it('are cancelled one at a time, or all together', () => {
    const table = new GodsTable();
    for (const attribute of ['will', 'anima', 'proge']) table.tick({ skyga: defend(attribute) });
    table.gm('cancel-defend', { actor: 'skyga', attribute: 'anima' });
    expect(guarded(table)).toEqual(['proge', 'will']);
    table.gm('cancel-defend', { actor: 'skyga' });
    expect(guarded(table)).toEqual([]);
  });

  it('cannot share a Persona', () => {
    const table = new GodsTable().storm();
    table.tick({ storm: defend('will', { persona: 'weather' }) });
    const second = { actor: 'storm', ...defend('anima', { persona: 'weather' }) };
    expect(table.refused('ben', 'declare', second).code).toBe('persona-busy');
  });
});

describe("changing an avatar's Persona", () => {
  const unhaque = { actor: 'storm', action: 'unhaque', persona: 'weather' };
  const bind = { actor: 'skyga', action: 'bind', persona: 'stars', target: 'storm' };

  it.each([
    [unhaque, bind],
    [bind, unhaque],
  ])('takes two ticks, starting with %j', (first, second) => {
    const table = new GodsTable().storm();
    table.play('ben', 'declare', first);
    expect(table.refused('ben', 'declare', second).code).toBe('two-ticks-to-change');
    table.tick();
    table.play('ben', 'declare', second);
    table.tick();
    expect(table.one('avatars', 'storm').personae).toEqual(['stars']);
  });
});

it('lets a god with no avatar left spend a tick to manifest a dormant Persona', () => {
  const table = inConflict(new GodsTable().storm());
  table.gm('destroy', { target: 'storm' });
  table.play('ben', 'declare', { actor: 'skyga', action: 'manifest', persona: 'stars', avatar: 'Comet' });
  expect(lastSentence(table, 'ben')).toBe('Skyga means to manifest the Persona Stars as Comet');
  expect(table.one('avatars', 'comet')).toBeUndefined();
  table.tick();
  expect(table.one('avatars', 'comet')).toMatchObject({ character: 'skyga', personae: ['stars'] });
});

describe('added power', () => {
  function whaleAndMinnow(table) {
    for (const attribute of ['proge', 'genius', 'anima'])
      table.tick({ seaga: haque(attribute, { proge: 'Whale' }) });
    table.tick({ seaga: haque('proge', { proge: 'Minnow' }) });
    return blows(table.tick({ minnow: attack('will', 'skyga'), whale: attack('will', 'skyga') })).map(
      ([, margin]) => margin,
    );
  }

  // Seaga and Skyga are equal in Will, so each margin is all added power.
  it.each([
    [{}, [0, 2]],
    [{ empowermentRanks: 2 }, [0, 4]],
    [{ empowermentRanks: 0 }, [0, 0]],
  ])('under %j gives a one-tick minnow and a three-tick whale margins of %j', (houseRules, margins) => {
    expect(whaleAndMinnow(new GodsTable(houseRules))).toEqual(margins);
  });

  it('stays at nothing in a campaign that began before it', () => {
    const table = new GodsTable({}, 1);
    table.upgrade();
    expect(whaleAndMinnow(table)).toEqual([0, 0]);
  });

  it('counts a rank for a Core Attack, a Core Defend, and a Persona in a proge', () => {
    const table = new GodsTable().storm();
    const persona = 'weather';
    expect(blows(table.tick({ storm: attack('will', 'seaga', { persona }) }))).toEqual([[true, 1]]);
    // Earthma is a rank above Skyga in Will.
    const met = table.tick({ storm: defend('will', { persona }), earthma: attack('will', 'storm') });
    expect(blows(met)).toEqual([[false, 0]]);
    table.gm('cancel-defend', { actor: 'storm' });
    table.tick({ storm: haque('proge', { persona, proge: 'Squall' }) });
    expect(blows(table.tick({ squall: attack('will', 'seaga') }))).toEqual([[true, 1]]);
  });
});

describe('a move in a conflict', () => {
  const flee = { actor: 'seaga', action: 'move', place: 'mount-meru' };
  const abroad = () => {
    const table = new GodsTable();
    table.play('ana', 'move', { character: 'seaga', place: 'elsewhere' });
    return inConflict(table);
  };

  it('takes a tick', () => {
    const table = abroad();
    expect(table.refused('ana', 'move', { character: 'seaga', place: 'mount-meru' }).code).toBe(
      'in-conflict',
    );
    table.play('ana', 'declare', flee);
    expect(table.sheet('seaga').place).toBe('elsewhere');
    table.tick();
    expect(table.refused('gm', 'claim', { character: 'seaga' }).code).toBe('safe-on-mount-meru');
  });

  it('cannot break off an algorithm, though the GM may still move the god', () => {
    const table = abroad();
    table.learn('seaga', 'Surge', haque('will'), haque('will'));
    table.tick({ seaga: run('surge') });
    expect(table.refused('ana', 'declare', flee).code).toBe('algorithm-running');
    table.gm('move', { character: 'seaga', place: 'mount-meru' });
    expect(table.sheet('seaga').place).toBe('mount-meru');
  });
});

function atAuction(table, bids) {
  table.gm('place-persona', { persona: 'weather', status: 'lost' });
  table.gm('open-auction', { id: 'sale', persona: 'weather', bidders: Object.keys(bids) });
  for (const [character, amount] of Object.entries(bids))
    table.gm('bid', { auction: 'sale', character, amount });
  return table;
}

describe('Favors', () => {
  const terms = { debtor: 'seaga', creditor: 'skyga', points: 3 };

  it('are given by their debtor and passed on by their holder, and by nobody else', () => {
    const table = new GodsTable();
    expect(table.refused('ben', 'grant-favor', terms).code).toBe('gm-only');
    expect(table.refused('ana', 'grant-favor', { ...terms, id: 'probe' }).code).toBe('gm-only');
    const { favor } = table.play('ana', 'grant-favor', terms)[0].data;
    expect(table.refused('ana', 'pass-favor', { favor, creditor: 'earthma' }).code).toBe('not-your-favor');
    table.play('ben', 'pass-favor', { favor, creditor: 'earthma' });
    for (const by of ['ana', 'ben'])
      expect(lastSentence(table, by)).toBe(
        'Skyga passes on a Favor: Seaga now owes a 3-point Favor to Earthma',
      );
    expect(table.feed('cy').at(-1)).toBe('sealed');
    expect(table.view('ben', 'donnerjack/favors')).toEqual([]);
  });

  it('tell their old holder when the GM moves them, and look to others like any correction', () => {
    const [moved, repriced] = [{ creditor: 'earthma' }, { points: 4 }].map((change) => {
      const table = new GodsTable();
      table.gm('grant-favor', { id: 'debt', ...terms });
      table.gm('amend-favor', { favor: 'debt', ...change });
      return table;
    });
    expect(lastSentence(moved, 'ben')).toBe(
      'The GM moves a Favor: Seaga no longer owes a 3-point Favor to Skyga',
    );
    expect(moved.everything('cy')).toEqual(repriced.everything('cy'));
  });

  it('tell their debtor when they are cashed in, and tell others nothing', () => {
    const [cashed, kept] = [8, 30].map((hoard) => {
      const table = new GodsTable();
      table.gm('set-sheet', { character: 'skyga', hoard });
      table.gm('grant-favor', terms);
      atAuction(table, { skyga: 11 }).gm('close-auction', { auction: 'sale' });
      return table;
    });
    expect(lastSentence(cashed, 'ana')).toBe('Skyga cashes in 1 Favor that Seaga owed, worth 3 points');
    expect(cashed.everything('cy')).toEqual(kept.everything('cy'));
  });
});

it("shows a retired god's bid as void, also once he is back", () => {
  const table = atAuction(new GodsTable(), { seaga: 2, skyga: 2, earthma: 40 });
  table.send('gm', 'character.retire', { character: 'earthma' });
  table.gm('close-auction', { auction: 'sale' });
  table.send('gm', 'character.retire', { character: 'earthma', retired: false });
  expect(table.one('auctions', 'sale', 'eye')).toMatchObject({
    outcome: 'tied',
    bids: [
      { amount: 2, void: false },
      { amount: 2, void: false },
      { amount: 40, void: true },
    ],
  });
});

it('returns to peace when every declaration is taken back before the first tick, and not later', () => {
  const table = new GodsTable();
  const conflictAfterCancelling = (actor) => {
    table.gm('cancel-declaration', { actor });
    return table.current().conflict;
  };
  for (const actor of ['seaga', 'skyga']) table.gm('declare', { actor, ...haque('will') });
  expect(['seaga', 'skyga'].map(conflictAfterCancelling)).toEqual([true, false]);
  inConflict(table).gm('declare', { actor: 'seaga', ...haque('will') });
  expect(conflictAfterCancelling('seaga')).toBe(true);
});

describe('an id that is used again', () => {
  function replaceStorm(table) {
    table.gm('destroy', { target: 'storm' });
    table.gm('grant-proge', { id: 'storm', character: 'earthma', name: 'Mole' });
  }

  it('does not take the Attack declared on its last owner, but can be attacked anew', () => {
    const table = new GodsTable().storm();
    table.gm('declare', { actor: 'seaga', ...attack('will', 'storm') });
    replaceStorm(table);
    expect(dataOf(table.tick(), 'action-lapsed')).toMatchObject([{ cause: 'unknown-target' }]);
    expect(blows(table.tick({ seaga: attack('will', 'storm') }))).toEqual([[true, -1]]);
  });

  it("does not take a running algorithm's later Attack", () => {
    const table = new GodsTable().storm();
    table.learn('seaga', 'Lunge', haque('will'), { action: 'attack', attribute: 'will' });
    table.tick({ seaga: run('lunge', { target: 'storm' }) });
    replaceStorm(table);
    expect(typesOf(table.tick())).toEqual([
      'algorithm-stepped',
      'action-lapsed',
      'algorithm-finished',
      'tick-resolved',
    ]);
  });

  it('does not start, and so show, a new algorithm in place of the one declared', () => {
    const table = new GodsTable();
    table.learn('seaga', 'Surge', haque('will'), haque('will'));
    table.gm('declare', { actor: 'seaga', ...run('surge') });
    table.gm('remove-algorithm', { algorithm: 'surge' });
    table.gm('buy-algorithm', {
      id: 'surge',
      character: 'seaga',
      name: 'Secret',
      steps: [haque('anima'), haque('anima')],
    });
    expect(typesOf(table.tick())).toEqual(['action-lapsed', 'tick-resolved']);
  });

  it("does not inherit the GM's approval of a destroyed Persona", () => {
    const table = new GodsTable().storm();
    table.gm('declare', { actor: 'storm', ...haque('will', { persona: 'weather' }) });
    table.gm('rule-on-core', { actor: 'storm' });
    table.gm('place-persona', { persona: 'weather', status: 'destroyed' });
    table.gm('grant-persona', { character: 'skyga', name: 'Weather' });
    table.gm('place-persona', { persona: 'weather', status: 'manifest', host: 'storm' });
    expect(dataOf(table.tick(), 'action-lapsed')).toMatchObject([{ cause: 'unknown-persona' }]);
  });

  it("keeps a new auction's bids sealed, and its debt apart from the old one's", () => {
    const table = atAuction(new GodsTable(), { seaga: 35 });
    table.gm('close-auction', { auction: 'sale' });
    atAuction(table, { skyga: 37 });
    expect(table.one('auctions', 'sale', 'eye').bids).toEqual([
      { character: 'skyga', by: 'gm', entry: table.history.length, sealed: true, void: false },
    ]);
    table.gm('close-auction', { auction: 'sale' });
    const [{ data }] = table.gm('name-creditor', { auction: 'sale', creditor: 'earthma' });
    expect(data).toMatchObject({ debtor: 'skyga', points: 7 });
  });
});

it("seals the reason with an aion's numbers, though the Patron is public", () => {
  const table = new GodsTable();
  table.gm('set-sheet', { character: 'seaga', hoard: 5, patron: 'earthma', reason: 'paid her 25' });
  expect(lastSentence(table, 'eye')).toBe('Seaga has Earthma as Patron');
  expect(table.feed('ana').at(-2).text).toBe("Seaga's sheet is set: hoard -25 (paid her 25)");
});

it('names avatars and Personae in the sentence of a declaration', () => {
  const table = new GodsTable().storm();
  table.gm('manifest', { character: 'seaga', id: 'a1', name: 'Wave', personae: ['tides'] });
  table.gm('declare', { actor: 'storm', ...attack('will', 'a1', { persona: 'weather' }) });
  expect(lastSentence(table, 'ben')).toBe(
    "Skyga's avatar Storm means to attack Seaga's avatar Wave with Will and the Persona Weather",
  );
});

it.each([
  [1, 'Wolf'],
  [2, 'Wolf 2'],
])("calls a god's second Wolf, under rules %d, %s", (rules, label) => {
  const table = new GodsTable({}, rules);
  for (const id of ['wolf', 'cub']) table.gm('grant-proge', { character: 'seaga', id, name: 'Wolf' });
  table.gm('amend-proge', { proge: 'cub', empowerments: ['will'] });
  expect(table.one('proges', 'cub')).toMatchObject({ name: 'Wolf', label });
  table.gm('destroy', { target: 'cub' });
  expect(lastSentence(table, 'ben')).toBe(`Seaga's proge ${label} is destroyed`);
});

it.each([
  [1, true],
  [2, false],
])("shows an NPC's payment with its open sheet, under rules %d: %s", (rules, shown) => {
  const table = new GodsTable({}, rules);
  table.gm('grant-favor', { debtor: 'seaga', creditor: 'earthma', points: 3 });
  table.gm('place-persona', { persona: 'weather', status: 'lost' });
  table.gm('open-auction', { id: 'lot', persona: 'weather', bidders: ['earthma'] });
  table.gm('bid', { auction: 'lot', character: 'earthma', amount: 33 });
  table.gm('close-auction', { auction: 'lot' });
  table.send('gm', 'character.open-sheet', { character: 'earthma' });
  expect(table.feed('ben').some(({ type }) => type === 'donnerjack.bid-paid')).toBe(shown);
});

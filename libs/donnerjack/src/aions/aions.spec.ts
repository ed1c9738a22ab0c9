import { GodsTable } from '@test/donnerjack-table';

describe('sheets', () => {
  it('ranks by points, ties equals and skips no rank', () => {
    const table = new GodsTable();
    table.gm('set-sheet', { character: 'earthma', attributes: { anima: 30 } });
    expect(table.view('eye', 'donnerjack/ranks').anima).toEqual([
      { character: 'earthma', rank: 1 },
      { character: 'seaga', rank: 1 },
      { character: 'skyga', rank: 2 },
    ]);
    expect(table.sheet('earthma')).toMatchObject({ attributes: { anima: 30, will: 50 }, hoard: 30 });
  });

  it("keeps points from rivals, and an NPC's until its sheet is opened", () => {
    const table = new GodsTable();
    const hoards = () => ['seaga', 'skyga', 'earthma'].map((god) => table.sheet(god, 'ana').hoard);
    expect(hoards()).toEqual([30, undefined, undefined]);
    table.send('gm', 'character.open-sheet', { character: 'earthma' });
    expect(hoards()).toEqual([30, undefined, 30]);
  });

  it('allows no overdraft outside an auction', () => {
    const table = new GodsTable();
    table.gm('award-points', { character: 'seaga', amount: 5 });
    table.play('ana', 'spend-points', { character: 'seaga', amount: 34 });
    expect(table.refused('ana', 'spend-points', { character: 'seaga', amount: 2 }).detail).toBe(
      'Seaga has hoarded 1 point and cannot pay 2.',
    );
  });

  it("keeps an aion from taking an avatar's id", () => {
    const table = new GodsTable().storm();
    table.send('gm', 'character.create', { name: 'Storm' });
    expect(table.refused('gm', 'set-sheet', { character: 'storm' }).code).toBe('id-taken');
  });
});

describe('Personae and avatars', () => {
  it.each([
    ['greater', 25],
    ['lesser', 15],
    ['demi', 10],
  ])('sells a %s Persona for %d', (tier, price) => {
    const table = new GodsTable();
    table.play('ana', 'buy-persona', { character: 'seaga', name: 'Reef', tier, url: 'www.example.com' });
    expect(table.sheet('seaga').hoard).toBe(30 - price);
    expect(table.one('personae', 'reef')).toMatchObject({
      status: 'dormant',
      provenance: [{ how: 'bought', price }],
    });
  });

  it('takes only a web page for a url', () => {
    const input = { character: 'seaga', name: 'Reef', url: 'javascript:alert(1)' };
    expect(new GodsTable().refused('gm', 'grant-persona', input).code).toBe('invalid-input');
  });

  it('manifests and withdraws at once only outside a conflict', () => {
    const table = new GodsTable().storm();
    const second = { character: 'skyga', personae: ['stars'] };
    expect(table.refused('ben', 'manifest', { ...second, personae: ['weather'] }).code).toBe(
      'persona-not-dormant',
    );
    table.gm('declare', { actor: 'seaga', action: 'pass' });
    expect(table.refused('gm', 'manifest', second).code).toBe('in-conflict');
    expect(table.refused('ben', 'manifest', { ...second, force: true }).code).toBe('gm-only');
    expect(table.refused('ben', 'withdraw', { avatar: 'storm' }).code).toBe('in-conflict');
    table.gm('end-conflict');
    table.play('ben', 'withdraw', { avatar: 'storm' });
    expect(table.one('avatars', 'storm')).toMatchObject({ status: 'withdrawn', personae: ['weather'] });
    expect(table.one('personae', 'weather').status).toBe('dormant');
  });

  it("lets the GM place a Persona, but only in a host of its owner's", () => {
    const table = new GodsTable().storm();
    const place = { status: 'manifest', host: 'storm' };
    table.gm('place-persona', { persona: 'stars', ...place });
    expect(table.one('avatars', 'storm').personae).toEqual(['stars', 'weather']);
    expect(table.refused('gm', 'place-persona', { persona: 'tides', ...place }).code).toBe(
      'persona-not-owned',
    );
  });
});

it('lets only the creditor call in a Favor, which outsiders do not know of', () => {
  const table = new GodsTable();
  table.gm('grant-favor', { id: 'boon', debtor: 'skyga', creditor: 'seaga', points: 3 });
  expect(table.refused('cy', 'call-in-favor', { favor: 'boon' }).code).toBe('unknown-favor');
  expect(table.refused('ben', 'call-in-favor', { favor: 'boon' }).code).toBe('not-your-favor');
  table.play('ana', 'call-in-favor', { favor: 'boon' });
  expect(table.view('gm', 'donnerjack/favors')).toEqual([]);
});

describe("Death's bargain", () => {
  const character = 'skyga';
  const roundTrip = (table, more = {}) => {
    table.gm('move', { character, place: 'Deep Fields', ...more });
    table.gm('move', { character, place: 'mount-meru' });
  };

  it('spares a god on Mount Meru who was only a guest in Deep Fields, moiré or not', () => {
    const table = new GodsTable();
    roundTrip(table, { invited: true });
    table.gm('mark-moire', { character });
    expect(table.refused('gm', 'claim', { character }).code).toBe('safe-on-mount-meru');
  });

  it('takes a trespasser even there, with all that he had', () => {
    const table = new GodsTable().storm();
    roundTrip(table);
    table.gm('claim', { character });
    expect(table.sheet(character, 'eye')).toMatchObject({
      dead: true,
      ranks: null,
      personae: [],
      avatars: [],
    });
    expect(table.one('personae', 'stars')).toMatchObject({ status: 'lost', suggestedBidders: ['earthma'] });
    expect(table.refused('ben', 'declare', { actor: character, action: 'pass' }).code).toBe('aion-dead');
    table.gm('revive', { character });
    table.gm('mark-trespass', { character, trespassed: false });
    expect(table.refused('gm', 'claim', { character }).code).toBe('safe-on-mount-meru');
  });
});

it("keeps a Persona's latest 25 owners, so that the state does not grow with history", () => {
  const table = new GodsTable();
  const gifts = Array.from({ length: 26 }, (_, turn) =>
    table.gm('transfer-persona', { persona: 'weather', character: turn % 2 ? 'skyga' : 'seaga' }),
  );
  expect(table.one('personae', 'weather').provenance.map(({ seq }) => seq)).toEqual(
    gifts.slice(1).map(([{ seq }]) => seq),
  );
});

describe("the GM's corrections", () => {
  it('tell only what a sheet gained or lost', () => {
    const table = new GodsTable();
    table.gm('set-sheet', { character: 'seaga', attributes: { anima: 30, will: 25 }, seeds: 2 });
    expect(table.feed('ana').at(-1)).toMatchObject({ text: "Seaga's sheet is set: Will +5 and Seeds +2" });
  });

  it("change a Persona's name or tier, and leave the other", () => {
    const table = new GodsTable();
    expect(table.refused('gm', 'amend-persona', { persona: 'tides' }).code).toBe('invalid-input');
    table.gm('amend-persona', { persona: 'tides', tier: 'demi' });
    table.gm('amend-persona', { persona: 'tides', name: 'Currents' });
    expect(table.one('personae', 'tides')).toMatchObject({ name: 'Currents', tier: 'demi' });
  });

  it.each([
    ['manifest', 'storm', { avatar: 'storm', proge: null }],
    ['haqued', 'hound', { avatar: null, proge: 'hound' }],
    ['lost', undefined, { owner: null }],
    ['destroyed', undefined, { owner: null }],
  ])('make a Persona %s, with a host only if that takes one', (status, host, shown) => {
    const table = new GodsTable().storm();
    table.gm('grant-proge', { character: 'skyga', name: 'Hound' });
    const wrong = { persona: 'stars', status, host: host ? undefined : 'storm' };
    expect(table.refused('gm', 'place-persona', wrong).code).toBe('invalid-input');
    table.gm('place-persona', { persona: 'stars', status, host });
    expect(table.one('personae', 'stars')).toMatchObject({ status, ...shown });
  });
});

it('lets an aion send out 50 avatars and no more', () => {
  const table = new GodsTable();
  for (let count = 1; count <= 50; count++) {
    table.gm('grant-persona', { character: 'seaga', name: `Wave ${count}` });
    table.gm('manifest', { character: 'seaga', name: `Form ${count}`, personae: [`wave-${count}`] });
  }
  expect(table.refused('ana', 'manifest', { character: 'seaga', personae: ['tides'] }).code).toBe(
    'too-many-avatars',
  );
});

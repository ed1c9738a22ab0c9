import { Amber, dataOf, expectAlike } from '@test/amber';

const contact = 'link';
const artist = { performRanks: 5, perform: 15, character: { xp: 1000 } };
const seenOf = (amber: Amber, by: string, events) =>
  amber
    .feed(by)
    .slice(events[0].seq - 1)
    .filter((event) => event !== 'sealed');

describe('an id that is used again', () => {
  it('does not tell a painter whether someone memorised the card that had it', () =>
    expectAlike('cy', ['corwin-eric', 'corwin-brand'], (learned) => {
      const amber = new Amber({ fiona: artist });
      amber.rule('memorize', { character: 'corwin', cards: [learned], ready: true });
      amber.act('corwin', 'destroy-card', { card: 'corwin-eric' });
      amber.act('fiona', 'paint', { id: 'corwin-eric', place: 'the Abyss', take: 10 });
      return amber;
    }));

  it('gives a new card neither the traps nor the memory of the old', () => {
    const amber = new Amber({ fiona: artist });
    const card = 'corwin-eric';
    amber.rule('memorize', { character: 'corwin', cards: [card], ready: true });
    amber.act('corwin', 'set-trap', { card, effect: 'paralysis' });
    amber.act('corwin', 'destroy-card', { card });
    amber.rule('paint', { character: 'fiona', id: card, place: 'the Abyss', take: 10 });
    expect(amber.item('gm', 'trump/cards', card).traps).toEqual([]);
    amber.act('fiona', 'give-card', { card, to: 'corwin' });
    expect(dataOf(amber.act('corwin', 'call', { card }), 'call-placed').subject).toBe('eric');
  });

  it('shows each contact and contest only to its own sides', () => {
    const amber = new Amber();
    for (const [caller, subject] of [
      ['corwin', 'eric'],
      ['fiona', 'brand'],
    ]) {
      amber.link(caller, subject).act(caller, 'lower', { id: 'out', contact });
      amber.act(subject, 'defend', { contest: 'out', willing: true });
    }
    const known = (by) => [
      amber.view(by, 'trump/contacts').map(({ caller }) => caller),
      amber.view(by, 'trump/contests').map(({ attacker }) => attacker),
    ];
    expect(['ben', 'cy', 'eye'].map(known)).toEqual([
      [['corwin'], ['corwin']],
      [['fiona'], ['fiona']],
      [[], []],
    ]);
  });

  it('gives a new barrier neither the helpers nor the open DC of the old', () => {
    const amber = new Amber();
    amber.rule('raise-barrier', { id: 'ward', characters: ['eric'], dc: 12, open: true });
    amber.act('fiona', 'aid', { barrier: 'ward' });
    amber.rule('drop-barrier', { barrier: 'ward' });
    amber.rule('raise-barrier', { id: 'ward', characters: ['eric'], dc: 30 });
    const ward = amber.item('ana', 'trump/barriers', 'ward');
    expect([ward.dc, ward.helpers]).toEqual([undefined, []]);
  });
});

describe('a cost on an open sheet', () => {
  it('does not say that it was for painting', () => {
    const amber = new Amber({ fiona: artist });
    const events = amber.act('fiona', 'paint', { place: 'Arden', take: 10 });
    expect(seenOf(amber, 'eye', events).map(({ text }) => text)).toEqual(['Fiona spends 100 XP']);
  });

  it('is owed for a peaceful contact, and does not say what it was for when it is paid', () => {
    const amber = new Amber().link('corwin', 'eric', 'deep');
    const events = amber.act('corwin', 'deepen', { contact, rolled: { cost: [3] } });
    amber.rule('end-scene');
    expect(seenOf(amber, 'eye', events).map(({ text }) => text)).toEqual([
      'The scene ends',
      'Corwin spends 3 hit points',
    ]);
  });

  const disguised = (caller: string, changes = {}) => {
    const amber = new Amber(changes);
    amber.rule('raise-barrier', { characters: ['eric'], dc: 10 });
    const rolled = { attack: [15], cost: [6] };
    amber.act(caller, 'breach', { id: contact, card: `${caller}-eric`, disguiseAs: 'brand', rolled });
    return amber;
  };

  it('does not name someone who breaches a barrier in disguise', () =>
    expectAlike('ben', ['corwin', 'fiona'], (caller) => disguised(caller)));

  it('is paid for such a breach when a scene ends after the call has', () => {
    const amber = disguised('corwin');
    const afterAScene = () => {
      amber.rule('end-scene');
      return [amber.hitPoints('corwin'), amber.sheet('corwin', 'ana').unpaidHitPoints];
    };
    expect(afterAScene()).toEqual([100, 6]);
    amber.act('eric', 'answer', { contact });
    expect(afterAScene()).toEqual([100, 6]);
    amber.act('eric', 'hang-up', { contact });
    expect(afterAScene()).toEqual([94, 0]);
  });

  it.each([
    ['heal', { amount: 4 }, 2],
    ['rest', { kind: 'long' }, 0],
  ])('is made up for unseen, by a character who is otherwise whole: %s', (command, input, owed) => {
    const amber = disguised('corwin');
    amber.act('corwin', 'hang-up', { contact });
    amber.send('ana', `character.${command}`, { character: 'corwin', ...input });
    expect([amber.hitPoints('corwin'), amber.sheet('corwin').unpaidHitPoints]).toEqual([100, owed]);
  });

  it('is paid at once if it fells the caller, whose call then does not ring', () => {
    const amber = disguised('corwin', { corwin: { character: { hitPoints: 5 } } });
    expect([amber.hitPoints('corwin'), amber.view('ben', 'trump/contacts')]).toEqual([-1, []]);
  });

  it.each([
    [94, 6],
    [95, -1],
  ])('leaves someone who owes 6 of 100 and takes %i damage at %i', (amount, left) => {
    const amber = disguised('corwin');
    amber.send('gm', 'character.damage', { character: 'corwin', amount });
    expect(amber.hitPoints('corwin')).toBe(left);
  });

  it('counts against further costs while it is owed', () => {
    const amber = disguised('corwin', { corwin: { character: { hitPoints: 6 } } });
    amber.act('corwin', 'hang-up', { contact });
    expect(amber.refused('corwin', 'breach', { card: 'corwin-eric' }).code).toBe('cannot-pay');
  });
});

it('shows an eavesdropper the same failure whether or not the subject is in a contact', () =>
  expectAlike('cy', ['eric', 'brand'], (called) => {
    const amber = new Amber().link('corwin', called);
    amber.act('fiona', 'eavesdrop', { card: 'fiona-eric', rolled: { check: [15] } });
    return amber;
  }));

describe('a false face', () => {
  const call = { id: contact, character: 'brand', card: 'brand-eric', disguiseAs: 'fiona' };
  function answered(appearance: string, rolled = {}, bluff = 20, houseRules = {}) {
    const amber = new Amber({ brand: { disguise: 6 }, eric: { spot: 3 } }, houseRules);
    amber.rule('call', { ...call, appearance, rolled: { bluff: [bluff], 'sense-motive': [5] } });
    amber.rule('answer', { character: 'eric', contact, rolled });
    return amber;
  }

  it.each([
    [10, 'fiona'],
    [9, 'brand'],
  ])('pits Disguise +6 against a Spot of 13 + 3: a %i shows %s', (face, seen) => {
    const amber = answered('disguise', { disguise: [face], spot: [13] });
    expect(amber.contact(contact, 'ben')).toMatchObject({ level: 'surface', caller: seen });
  });

  it("holds by magic with no roll, unless the Bluff failed, and magic is the GM's to allow", () => {
    expect([20, 1].map((bluff) => answered('magic', {}, bluff).contact(contact, 'ben').caller)).toEqual([
      'fiona',
      'brand',
    ]);
    const posing = { card: 'corwin-eric', disguiseAs: 'fiona', appearance: 'magic' };
    expect(new Amber().refused('corwin', 'call', posing).code).toBe('gm-only');
  });

  it('is not given away by a refusal, and falls away in a contest or a passage', () => {
    const [fought, pulled] = [answered('magic'), answered('magic')];
    expect(fought.refused('eric', 'step-through', { contact }).detail).toMatch(/^The caller has not agreed/);
    fought.act('eric', 'deepen', { contact });
    pulled.act('eric', 'offer-hand', { contact });
    pulled.act('brand', 'pull-through', { contact });
    for (const amber of [fought, pulled]) expect(amber.contact(contact, 'ben').caller).toBe('brand');
  });

  it('looks just like a true one from first to last, even if hideFalseFaces is sent as false', () =>
    expectAlike('ben', ['brand', 'fiona'], (caller) => {
      const amber = new Amber({ brand: { bluff: 30 } }, { hideFalseFaces: false });
      if (caller === 'brand') amber.rule('call', { ...call, appearance: 'magic' });
      else amber.act('fiona', 'call', { id: contact, card: 'fiona-eric' });
      amber.act('eric', 'answer', { contact });
      amber.act(caller, 'maintain', { contact, mode: 'quiet' });
      amber.act(caller, 'offer-hand', { contact });
      expect(amber.contact(contact, 'ben')).toMatchObject({ keeper: 'fiona', handsOffered: ['fiona'] });
      amber.act('eric', 'hang-up', { contact });
      return amber;
    }));
});

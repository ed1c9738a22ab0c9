import { trump } from '@ledger/trump';
import { Amber, dataOf, expectAlike, rollOf } from '@test/amber';
import { RulesTable } from '@ledger/testing';

const contact = 'link';
const artist = { performRanks: 5, perform: 15, character: { xp: 1000 } };
const said = (amber: Amber, by: string, events) =>
  amber
    .feed(by)
    .slice(events[0].seq - 1)
    .flatMap((event) => event['text'] ?? []);
const call = (amber: Amber, caller: string) =>
  amber.act(caller, 'call', { id: contact, card: `${caller}-eric` });
const wound = (amber: Amber, character: string, amount: number, rolled = {}) =>
  amber.send('gm', 'character.damage', { character, amount, rolled });

describe('a breach', () => {
  it('does not name its caller, whatever their effort and sheet', () =>
    expectAlike(
      'ben',
      [
        ['corwin', 0],
        ['fiona', 2],
        ['brand', 1],
      ],
      ([caller, effort]) => {
        const amber = new Amber();
        amber.rule('raise-barrier', { characters: ['eric'], dc: 10 });
        amber.act(caller, 'breach', {
          id: contact,
          card: `${caller}-eric`,
          effort,
          rolled: { attack: [15] },
        });
        amber.rule('end-scene');
        amber.act('eric', 'decline', { contact });
        return amber;
      },
    ));

  it('looks like a call from someone whom no barrier stops, and like a breach of more barriers', () =>
    expectAlike('ben', ['brand', 'corwin', 'fiona'], (caller) => {
      const amber = new Amber();
      amber.rule('raise-barrier', { characters: ['corwin', 'fiona'], dc: 10 });
      amber.rule('raise-barrier', { characters: ['fiona'], dc: 10 });
      if (caller === 'brand') call(amber, caller);
      else amber.act(caller, 'breach', { card: `${caller}-eric`, rolled: { attack: [15] } });
      return amber;
    }));
});

describe('healing while a secret call is open', () => {
  // Corwin has 100 hit points, and loses 10 in the open. He owes 8 more, so he really has 82.
  it.each([
    ['character.heal', { amount: 4 }, 86],
    ['character.heal', { amount: 13 }, 95],
    ['character.heal', { amount: 50 }, 100],
    ['character.rest', { kind: 'long' }, 100],
    ['character.rest', { kind: 'short' }, 82],
  ])('by %s %j leaves %i, and does not name the caller', (command, input, left) => {
    const healed = (caller: string) => {
      const amber = new Amber();
      wound(amber, 'corwin', 10);
      amber.rule('raise-barrier', { characters: ['eric'], dc: 10 });
      amber.act(caller, 'breach', {
        id: contact,
        card: `${caller}-eric`,
        rolled: { attack: [15], cost: [8] },
      });
      amber.send('gm', command, { character: 'corwin', ...input });
      return amber;
    };
    expectAlike('ben', ['corwin', 'fiona'], healed);
    const amber = healed('corwin');
    amber.act('eric', 'decline', { contact });
    amber.rule('end-scene');
    expect(amber.hitPoints('corwin')).toBe(left);
  });
});

describe('a wound', () => {
  it.each([
    ['keeps', 20, 'surface'],
    ['loses', 1, 'ended'],
  ])('does not name a caller who %s concentration', (_, face, level) => {
    const wounded = (caller: string) => {
      const amber = new Amber();
      call(amber, caller);
      wound(amber, 'corwin', 5, caller === 'corwin' ? { concentration: [face] } : {});
      return amber;
    };
    expectAlike('ben', ['fiona', 'corwin'], wounded);
    const amber = wounded('corwin');
    amber.act('eric', 'answer', { contact });
    expect(['ana', 'ben'].map((by) => amber.contact(contact, by).level)).toEqual([level, level]);
  });

  it('does not tell whether anyone is in a contact', () =>
    expectAlike('cy', [false, true], (hungUp) => {
      const amber = new Amber().link();
      if (hungUp) amber.act('corwin', 'hang-up', { contact });
      else amber.act('corwin', 'offer-hand', { contact });
      wound(amber, 'corwin', 50);
      return amber;
    }));

  it('does not tell whether a jammer is in a contact too', () =>
    expectAlike('ben', ['corwin', 'fiona'], (caller) => {
      const amber = new Amber();
      amber.fight('corwin', 'jam', [20, 1], { cards: ['corwin-brand'], rolled: { cost: [1] } });
      call(amber, caller);
      wound(amber, 'corwin', 5, { concentration: [20] });
      return amber;
    }));

  it('is not padded before the players know of any Trump', () => {
    const table = new RulesTable([trump]);
    table.send('gm', 'character.create', { name: 'Tor', hitPoints: 9 });
    table.send('gm', 'character.create', { id: 'lich', name: 'Lich', kind: 'npc', hidden: true });
    table.send('gm', 'trump.set-sheet', { character: 'lich', capable: true });
    expect(table.send('gm', 'character.damage', { character: 'tor', amount: 5 })).toHaveLength(1);
  });
});

it.each([
  ['character.damage', { character: 'corwin', amount: 105 }],
  ['character.spend-hit-points', { character: 'corwin', amount: 105 }],
  ['character.retire', { character: 'corwin' }],
  ['trump.force-contact', { character: 'brand', card: 'brand-corwin', defense: { willing: true } }],
])('does not name a caller whose call is ended by %s', (command, input) =>
  expectAlike('ben', ['fiona', 'corwin'], (caller) => {
    const amber = new Amber();
    call(amber, caller);
    amber.send('gm', command, input);
    return amber;
  }),
);

describe('a call that its caller has lost', () => {
  const lost = (caller = 'corwin') => {
    const amber = new Amber();
    amber.startFight();
    call(amber, caller);
    amber.nextRound();
    wound(amber, 'corwin', 50);
    return amber;
  };

  it('is over for the caller, and rings on for the one called', () => {
    const amber = lost();
    const listed = (by) => amber.view(by, 'trump/contacts').map(({ level, why }) => [level, why]);
    expect(['ana', 'ben', 'gm'].map(listed)).toEqual([
      [['ended', 'concentration-lost']],
      [['ringing', undefined]],
      [['ringing', undefined]],
    ]);
    expect(['ben', 'gm'].map((by) => amber.contact(contact, by).lost)).toEqual([undefined, true]);
    expect(amber.refused('corwin', 'maintain', { contact }).code).toBe('no-contact');
  });

  it.each(['answer', 'identify'])(
    'is offered as a live one, and dies away on %s at no cost',
    async (command) => {
      const [amber, live] = [lost(), lost('fiona')];
      const offerIn = (one: Amber) => one.offer('ben', `trump.${command}`, { character: 'eric', contact });
      expect(await offerIn(amber)).toEqual(await offerIn(live));
      expect(said(amber, 'ben', amber.act('eric', command, { contact }))).toEqual([
        'The call to Eric dies away',
      ]);
      expect(amber.view('ben', 'trump/encounter').spent).toEqual([]);
    },
  );

  it.each([
    ['declined', (amber: Amber) => amber.act('eric', 'decline', { contact })],
    ['hung up on', (amber: Amber) => amber.act('eric', 'hang-up', { contact })],
    ['ended by the GM', (amber: Amber) => amber.rule('end-contact', { contact })],
    ['left until the round ends', (amber: Amber) => amber.nextRound()],
  ])('is never told from a live one if it is %s', (_, end) =>
    expectAlike('ben', ['fiona', 'corwin'], (caller) => {
      const amber = lost(caller);
      end(amber);
      expect(amber.contact(contact, 'ben').level).toBe('ended');
      return amber;
    }),
  );

  it('stops when the scene ends', () => {
    const amber = lost();
    amber.rule('end-scene');
    expect(amber.contact(contact, 'ben').level).toBe('ended');
  });
});

describe('a name that is asked for', () => {
  it.each([
    ['paint', { place: 'Arden', take: 10 }],
    ['call', { card: 'fiona-brand' }],
    ['force-contact', { card: 'fiona-corwin' }],
  ])('does not tell whoever sends %s that something secret has it', (command, input) =>
    expectAlike('cy', ['secret', 'other'], (id) => {
      const amber = new Amber({ fiona: artist });
      amber.rule('grant-card', { id, holder: 'eric', place: 'Rebma' });
      amber.rule('open-contact', { id, caller: 'eric', subject: 'brand' });
      amber.rule('deepen', { id, character: 'eric', contact: id });
      amber.act('fiona', command, { id: 'secret', ...input });
      return amber;
    }),
  );

  it("means each character's own, and may not be used twice by one", () => {
    const amber = new Amber({ fiona: artist, eric: artist });
    for (const [character, place] of [
      ['fiona', 'Arden'],
      ['eric', 'Rebma'],
    ])
      amber.act(character, 'paint', { id: 'home', place, take: 10 });
    const reached = (character) =>
      dataOf(amber.act(character, 'call', { card: 'home' }), 'call-placed').place;
    expect(['fiona', 'eric'].map(reached)).toEqual(['Arden', 'Rebma']);
    expect(amber.refused('fiona', 'paint', { id: 'home', place: 'Kolvir' }).code).toBe('id-taken');
    expect(amber.refusal('ana', 'trump.destroy-card', { card: 'home' }).code).toBe('unknown-card');
  });

  it('is not shown to the one called, even if the GM chose it', () =>
    expectAlike('ben', ['brand-calls', 'hello'], (id) => {
      const amber = new Amber();
      amber.act('brand', 'call', { id, card: 'brand-eric' });
      amber.act('eric', 'answer', { contact: id });
      return amber;
    }));
});

it.each([
  ['dominate', {}],
  ['open-gate', {}],
  ['maintain', { mode: 'normal' }],
])('does not tell by %s that the other side of a latent contact is busy', (command, input) =>
  expectAlike('ana', ['eric', 'fiona'], (busy) => {
    const amber = new Amber().link();
    amber.act('corwin', 'maintain', { contact, mode: 'latent' });
    amber.act(busy, 'call', { card: `${busy}-brand` });
    amber.act('corwin', command, { contact, ...input });
    return amber;
  }),
);

it('does not wake a latent contact whose other side is in a conflict', () => {
  const amber = new Amber().link();
  amber.act('corwin', 'maintain', { contact, mode: 'latent' });
  amber.fight('fiona', 'force-contact', [20, 1], { card: 'fiona-eric' });
  expect(amber.refused('corwin', 'dominate', { contact }).code).toBe('already-in-contact');
});

it('does not tell by a refusal whether someone with a closed sheet is conscious', () =>
  expectAlike('ana', [3, 103], (amount) => {
    const amber = new Amber().link('corwin', 'brand', 'total');
    wound(amber, 'brand', amount);
    expect(amber.refused('corwin', 'hang-up', { contact }).code).toBe('too-deep');
    amber.act('corwin', 'open-gate', { contact, rolled: { check: [19] } });
    return amber;
  }));

it('opens no gate to someone who is down', () => {
  const amber = new Amber().link('corwin', 'brand', 'total');
  wound(amber, 'brand', 103);
  const events = amber.act('corwin', 'open-gate', { contact, rolled: { check: [20] } });
  expect(dataOf(events, 'gate-tried').success).toBe(false);
});

it('does not tell whether a sketch or its repair succeeded', () =>
  expectAlike('ben', [1, 20], (face) => {
    const amber = new Amber();
    amber.rule('grant-card', { id: 'old', holder: 'fiona', place: 'Rebma', kind: 'sketch', days: 0 });
    amber.act('fiona', 'paint', { kind: 'sketch', place: 'Arden', rolled: { check: [face] } });
    amber.act('fiona', 'repair', { card: 'old', rolled: { check: [face] } });
    return amber;
  }));

it('does not tell a false face by the tries that were made against the true one', async () => {
  const [fromBrand, fromFiona] = ['brand', 'fiona'].map((caller) => {
    const amber = new Amber({ brand: { bluff: 30 } }).link('brand');
    amber.fight('eric', 'deepen', [1, 20]);
    amber.rule('end-contact', { contact });
    const posing = caller === 'brand' && { disguiseAs: 'fiona', appearance: 'magic' };
    amber.act(caller, 'call', { id: contact, card: `${caller}-eric`, ...posing });
    amber.act('eric', 'answer', { contact });
    return amber.offer('ben', 'trump.deepen', { character: 'eric', contact });
  });
  expect(await fromBrand).toEqual(await fromFiona);
});

describe('damage with a secret prefix', () => {
  const crushed = (damage: string, faces: number[], houseRule = false) => {
    const amber = new Amber({}, houseRule ? { psychicDamage: damage } : {}).link();
    const attack = { character: 'corwin', id: 'crush', contact, rolled: { attack: [20] } };
    amber.send(houseRule ? 'ana' : 'gm', 'trump.attack', { ...attack, ...(!houseRule && { damage }) });
    const rolled = { defense: [1], damage: faces };
    return { amber, events: amber.rule('defend', { character: 'eric', contest: 'crush', rolled }) };
  };

  it.each(['ana', 'ben'])('shows %s the hit points lost, and neither the formula nor the dice', (outsider) =>
    expectAlike(
      outsider,
      [
        ['/gmroll 2d6', [3, 4]],
        ['/br 1d4+5', [2]],
      ],
      ([damage, faces]) => {
        const { amber } = crushed(damage, faces);
        expect(amber.hitPoints('eric')).toBe(93);
        return amber;
      },
    ),
  );

  it('is rolled in secret as a house rule too', () => {
    const { amber, events } = crushed('/gmroll 2d6', [3, 4], true);
    expect(rollOf(events, 'damage').total).toBe(7);
    expect(said(amber, 'ana', events).join()).not.toContain('2d6');
  });
});

describe('under rules version 2', () => {
  const old = () => new Amber({ fiona: artist }, {}, 0, 2);
  const typesOf = (events) => events.map(({ type }) => type);

  it('an answer is shared, a wound is not padded, and a lost call stops at once', () => {
    const amber = old();
    call(amber, 'corwin');
    expect(typesOf(amber.copy().send('ben', 'trump.answer', { character: 'eric', contact }))).toEqual([
      'trump.action-taken',
      'trump.contact-opened',
    ]);
    expect(wound(amber, 'fiona', 5)).toHaveLength(1);
    expect(typesOf(wound(amber, 'corwin', 50))).toContain('trump.call-stopped');
  });

  it("a plain breach is paid for at once, and a player's id must be free", () => {
    const amber = old();
    amber.rule('raise-barrier', { characters: ['eric'], dc: 10 });
    amber.act('corwin', 'breach', { card: 'corwin-eric', rolled: { cost: [3] } });
    expect(amber.hitPoints('corwin')).toBe(97);
    expect(amber.refused('fiona', 'paint', { id: 'corwin-eric', place: 'Arden' }).code).toBe('id-taken');
  });
});

import { readInput } from '@ledger/rulebook';
import { Amber, dataOf, rollOf, won } from '@test/amber';
import { seededChance } from '@test/moves/moves';
import { sample } from '@test/sweeps';
import { ODDS_ACTIONS } from './query.js';

const odds = (amber: Amber, query: object) =>
  amber.view('ana', 'trump/odds', { character: 'corwin', ...query });
const forcing = { action: 'force-contact', card: 'corwin-eric' };
const FACES = Array.from({ length: 20 }, (_, index) => index + 1);

describe('the odds', () => {
  it('give the modifiers, cost and exact chance', () => {
    expect(
      odds(new Amber({ corwin: { will: 6 } }), { ...forcing, will: 6, take10: true, effort: 2 }),
    ).toEqual({
      character: 'corwin',
      action: 'force-contact',
      modifiers: [
        { reason: 'Will', value: 6 },
        { reason: 'forcing contact', value: -5 },
        { reason: 'extra effort', value: 4 },
      ],
      modifier: 5,
      dc: null,
      defense: 6,
      assumptions: ['Eric has Will +6, as you gave it.', 'Eric Takes 10, adding nothing to their Will.'],
      chance: 0.45,
      fraction: '9/20',
      needs: 12,
      cost: {
        hitPoints: [
          { purpose: 'cost', formula: '1d8', min: 1, max: 8, average: 4.5 },
          { purpose: 'effort', formula: '3d6', min: 3, max: 18, average: 10.5 },
        ],
        xp: 0,
        seconds: null,
        kind: 'standard',
        findsCard: true,
        provokes: true,
      },
    });
  });

  it.each([
    [{ action: 'dominate', will: 15 }, '1/2'],
    [{ action: 'lower', levels: 2, will: 15 }, '21/80'], // 14 + 13 + … + 1 of 400
    [{ action: 'attack', will: 15 }, '247/400'], // 400 - (17 + 16 + … + 1)
    [{ action: 'deepen', willing: true }, '1/20'],
    [{ action: 'lower', willing: true }, '1/1'],
    [{ action: 'open-gate' }, '4/5'],
    [{ action: 'eavesdrop', card: 'corwin-fiona', dc: 18 }, '1/10'],
    [{ action: 'eavesdrop', card: 'corwin-fiona', dc: 18, inContact: false }, '0/1'],
    [{ action: 'scan', cards: ['corwin-fiona'], dc: 15 }, '3/10'],
    [{ action: 'jam', cards: ['corwin-fiona', 'corwin-brand'], dc: 24 }, '1/2'],
    [{ action: 'paint', kind: 'sketch', place: 'Arden' }, '0/1'], // -2 for the contact
  ])('of %j at Will +15 in deep contact are %j', (query, fraction) => {
    const amber = new Amber({ corwin: { will: 15 } }).link('corwin', 'eric', 'deep');
    expect(odds(amber, { contact: 'link', ...query }).fraction).toBe(fraction);
  });

  it('agree with the action itself over all 400 falls of the dice', () => {
    const amber = new Amber({ corwin: { will: 9 }, eric: { will: 3 } });
    amber.fight('corwin', 'force-contact', [1, 20], { card: 'corwin-eric' });
    const choice = { card: 'corwin-eric', effort: 1, focus: 'physical' };
    const { chance, modifiers } = odds(amber, { ...forcing, ...choice, will: 3 });
    const { state } = amber;
    const falls = FACES.flatMap((mine) =>
      FACES.map((theirs) => {
        amber.state = state;
        return amber.fight('corwin', 'force-contact', [mine, theirs], choice);
      }),
    );
    expect([falls.filter(won).length, chance]).toEqual([171, 171 / 400]);
    expect(rollOf(falls[0], 'attack').modifiers).toEqual(modifiers);
  });

  it("are refused for what the action would refuse, for another's character, and without a guess", () => {
    const amber = new Amber({ corwin: { feats: [] } });
    expect(() => odds(amber, { ...forcing, will: 0 })).toThrow(
      'Corwin needs Basic Trump Tricks to force contact.',
    );
    expect(() => odds(amber, { ...forcing, character: 'brand' })).toThrow('Brand is not yours to play.');
    expect(() => odds(new Amber(), { ...forcing, card: 'corwin-brand' })).toThrow(
      'will is required for the odds of force-contact.',
    );
  });

  it("count the defender's physical focus, and read an open sheet", () => {
    const amber = new Amber({ corwin: { will: 4 }, eric: { will: 2, defenseOnlyWill: 1 } }).link();
    amber.fight('corwin', 'dominate', [1, 20], { defense: { focus: 'physical' } });
    // +4 against +1 loses only where the defender's die is 4 or more higher: 16 + 15 + … + 1 of 400.
    expect(odds(amber, { action: 'dominate', contact: 'link' })).toMatchObject({ defense: 1, chance: 0.66 });
  });

  it('say what they assume of a closed sheet', () => {
    expect(odds(new Amber(), { ...forcing, card: 'corwin-brand', will: 0 }).assumptions).toEqual([
      'Brand is conscious, and your Trump reaches them.',
      'Brand has Will +0, which is a guess: you cannot see their sheet.',
      'Brand rolls, adding nothing to their Will.',
    ]);
  });

  it('owe nothing to the other side', () => {
    const ask = (amber: Amber) => [
      odds(amber, { action: 'force-contact', card: 'corwin-brand', will: 4 }),
      odds(amber, { action: 'eavesdrop', card: 'corwin-brand', dc: 20 }),
    ];
    expect(ask(new Amber({ brand: { will: 30, intelligence: 30 } }).link('brand', 'fiona'))).toEqual(
      ask(new Amber()),
    );
  });
});

describe('over random modifiers, the odds are the exact chance of the real command', () => {
  const ACTIONS = ['force-contact', 'deepen', 'lower', 'dominate', 'escape', 'attack', 'jam'];
  const given = (value) => [{ reason: 'circumstances', value }];

  function situation(action: string, chance) {
    const focus = () => chance.pick([undefined, 'trump', 'physical']);
    const sheet = () => ({
      will: chance.int(-2, 14),
      defenseOnlyWill: chance.int(0, 2),
      feats: ['basic-tricks', 'advanced-tricks'],
    });
    const amber = new Amber({ corwin: sheet(), eric: sheet() }, { psychicDamage: '1' });
    const forced = action === 'force-contact';
    const aim = forced
      ? { card: 'corwin-eric' }
      : action === 'jam'
        ? { cards: ['corwin-eric'] }
        : { contact: 'link' };
    if (!forced)
      amber.link('corwin', 'eric', chance.pick(['surface', 'deep', action === 'deepen' ? 'deep' : 'total']));
    if (action === 'escape') amber.rule('amend-contact', { contact: 'link', dominator: 'eric' });
    for (let failed = chance.int(0, 2); failed > 0; failed--)
      amber.fight('corwin', action, [1, 20], {
        ...aim,
        modifiers: given(-50),
        focus: focus(),
        defense: { focus: focus() },
      });
    const levels = ['lower', 'escape'].includes(action) ? chance.int(1, 3) : undefined;
    return {
      amber,
      attack: { ...aim, levels, effort: chance.int(0, 2), focus: focus() },
      defense: {
        effort: chance.int(0, 2),
        focus: focus(),
        penaltyOn: focus(),
        take10: forced && chance.odds(0.5),
      },
      modifier: chance.int(-3, 9),
      defenseModifier: chance.int(-3, 3),
    };
  }

  /** Decides a command as the GM sends it, without changing the table. */
  function decider(amber: Amber, action: string, body: object) {
    const command = amber.rulebook.commands.get(`trump.${action}`);
    const typed = readInput(command.input, JSON.parse(JSON.stringify({ character: 'corwin', ...body })));
    const inputs = {
      state: amber.state,
      sender: { id: 'gm', role: 'gm' },
      seq: 9000,
      seeds: { open: '0'.repeat(64), hidden: '1'.repeat(64) },
    };
    const input = amber.rulebook.withIds(command, typed, inputs);
    return (rolled?: object) => amber.rulebook.decide(command, { ...input, rolled }, inputs).events;
  }

  /** `shares` has one entry for each way the dice can fall: 1 for a success, and 0 for a failure. */
  function expectOdds(amber: Amber, query: object, shares: number[]) {
    const [wins, outOf] = odds(amber, JSON.parse(JSON.stringify(query)))
      .fraction.split('/')
      .map(Number);
    expect(shares.reduce((sum, share) => sum + share) * outOf).toBe(wins * shares.length);
  }

  const seeded = (actions: string[], seeds = [1, 2, 3]) =>
    actions.flatMap((action, index) =>
      sample(seeds).map((seed): [string, number] => [action, 10 * index + seed]),
    );

  it.each(seeded(ACTIONS))('%s, seed %i', (action, seed) => {
    const { amber, attack, defense, modifier, defenseModifier } = situation(action, seededChance(seed));
    const { effort: defenseEffort, focus: defenseFocus, ...choices } = defense;
    const decide = decider(amber, action, {
      ...attack,
      modifiers: given(modifier),
      defense: { ...defense, modifiers: given(defenseModifier) },
    });
    const shares = FACES.flatMap((mine) =>
      (defense.take10 ? [undefined] : FACES).map((theirs) => {
        const events = decide({ attack: [mine], ...(theirs && { defense: [theirs] }) });
        // A tie is rolled again with bare dice, which favours neither side.
        return rollOf(events, 'tie-break') ? 0.5 : Number(won(events));
      }),
    );
    expectOdds(
      amber,
      { action, ...attack, ...choices, defenseEffort, defenseFocus, modifier, defenseModifier },
      shares,
    );
  });

  it.each(seeded(ACTIONS))('%s of someone willing, seed %i', (action, seed) => {
    const { amber, attack, modifier } = situation(action, seededChance(seed));
    const decide = decider(amber, action, {
      ...attack,
      modifiers: given(modifier),
      defense: { willing: true },
    });
    const unrolled = decide();
    const falls = rollOf(unrolled, 'attack') ? FACES.map((face) => decide({ attack: [face] })) : [unrolled];
    expectOdds(
      amber,
      { action, ...attack, modifier, willing: true },
      falls.map((events) => Number(won(events))),
    );
  });

  function walled(amber: Amber, chance, rating: object) {
    amber.rule('raise-barrier', { id: 'wall', characters: ['eric'], ...rating });
    const choices = {
      card: 'corwin-eric',
      effort: chance.int(0, 2),
      focus: chance.pick(['trump', 'physical']),
    };
    if (chance.odds(0.5))
      amber.rule('breach', { character: 'corwin', card: 'corwin-eric', modifiers: given(-50) });
    amber.act('fiona', 'aid', { barrier: 'wall', rolled: { check: [chance.pick([1, 20])] } });
    return choices;
  }

  /** Each sets its action up, and gives the command's choices, what the asker supposes, and the event with the result. */
  const CHECKS = {
    breach(amber, chance) {
      const dc = chance.int(12, 24);
      return [walled(amber, chance, { dc }), { dc }, 'breach-resolved'];
    },
    aid(amber) {
      amber.rule('raise-barrier', { id: 'wall', characters: ['eric'], dc: 20 });
      return [{ barrier: 'wall' }, {}, 'aid-given'];
    },
    'open-gate'(amber) {
      amber.link();
      return [{ contact: 'link' }, {}, 'gate-tried'];
    },
    scan(amber, chance) {
      const scry = chance.int(0, 3);
      amber.rule('set-sheet', { character: 'eric', intelligence: 6, scry });
      return [
        { cards: ['corwin-eric'], take: chance.pick([undefined, undefined, 10]) },
        { dc: 15 + (scry || -2) },
        'scanned',
      ];
    },
    eavesdrop(amber, chance) {
      const [intelligence, inContact] = [chance.int(-4, 1), chance.odds(0.6)];
      amber.rule('set-sheet', { character: 'eric', intelligence: 10 + 2 * intelligence });
      if (inContact) amber.link('eric', 'fiona');
      return [{ card: 'corwin-eric' }, { dc: 20 + intelligence, inContact }, 'eavesdropped'];
    },
    paint(amber, chance) {
      if (chance.odds(0.5)) amber.link();
      const [kind, take] = [chance.pick(['trump', 'sketch']), chance.pick([undefined, undefined, 10, 20])];
      return [{ kind, take, place: 'Arden', fromMemory: chance.odds(0.5) }, {}, 'painted'];
    },
    repair(amber, chance) {
      amber.act('corwin', 'paint', { id: 'sketch', kind: 'sketch', place: 'Arden', take: 20 });
      if (chance.odds(0.5)) amber.link();
      return [{ card: 'sketch', take: chance.pick([undefined, undefined, 10, 20]) }, {}, 'repair-tried'];
    },
  };

  const skilled = (chance) =>
    new Amber({
      corwin: {
        character: { xp: 500 },
        will: chance.int(-2, 8),
        intelligence: chance.int(10, 22),
        scry: chance.int(0, 6),
        perform: chance.int(5, 12),
        performRanks: 5,
        photographicMemory: chance.odds(0.5),
      },
    });

  it('for every action that has odds', () => {
    expect([...ACTIONS, ...Object.keys(CHECKS)].sort()).toEqual([...ODDS_ACTIONS].sort());
  });

  it.each(seeded(Object.keys(CHECKS), [1, 2, 3, 4, 5, 6]))('%s, seed %i', (action, seed) => {
    const chance = seededChance(seed);
    const amber = skilled(chance);
    const [choices, supposed, outcome] = CHECKS[action](amber, chance);
    const modifier = chance.int(-3, 6);
    const decide = decider(amber, action, { ...choices, modifiers: given(modifier) });
    const purpose = action === 'breach' ? 'attack' : 'check';
    const falls = choices.take ? [decide()] : FACES.map((face) => decide({ [purpose]: [face] }));
    const shares = falls.map((events) => {
      const { success, helps, results } = dataOf(events, outcome);
      return Number(success ?? helps ?? results[0].success);
    });
    expectOdds(amber, { action, ...choices, ...supposed, modifier }, shares);
  });

  it.each([1, 2])("breach against a creator's Will, seed %i", (seed) => {
    const chance = seededChance(seed);
    const [amber, will] = [skilled(chance), chance.int(0, 8)];
    amber.rule('set-sheet', { character: 'brand', will });
    const choices = walled(amber, chance, { creator: 'brand' });
    const decide = decider(amber, 'breach', choices);
    const shares = FACES.flatMap((mine) =>
      FACES.map((theirs) => {
        const events = decide({ attack: [mine], defense: [theirs] });
        return rollOf(events, 'barrier-tie-break') ? 0.5 : Number(dataOf(events, 'breach-resolved').success);
      }),
    );
    expectOdds(amber, { action: 'breach', ...choices, will }, shares);
  });
});

it('takes as the DC of eavesdropping the total to beat, and answers with the total to reach', () => {
  const amber = new Amber({ corwin: { intelligence: 20 } }).link('eric', 'fiona');
  const listen = { card: 'corwin-eric' };
  expect(odds(amber, { action: 'eavesdrop', ...listen, dc: 20 })).toMatchObject({
    dc: 21,
    needs: 16,
    chance: 0.25,
  });
  const hears = (face) =>
    dataOf(amber.act('corwin', 'eavesdrop', { ...listen, rolled: { check: [face] } }), 'eavesdropped')
      .success;
  expect([hears(15), hears(16)]).toEqual([false, true]);
});

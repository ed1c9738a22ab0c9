import { Amber } from '@test/amber';
import { RulesTable } from '@ledger/testing';
import { trump } from '../index.js';

/** Corwin holds a contact with Random, and Fiona, who knows nothing of it, acts last. */
function inContact() {
  const table = new RulesTable([trump], { settings: { tableDice: 'all' } });
  for (const [name, player] of Object.entries({ corwin: 'ana', random: 'ben', fiona: 'cy' })) {
    table.send('gm', 'character.create', { name, player, hitPoints: 60 });
    table.send('gm', 'trump.set-sheet', { character: name, capable: true });
  }
  table.send('gm', 'trump.grant-card', { id: 'card', holder: 'corwin', subject: 'random' });
  table.send('ana', 'trump.call', { id: 'talk', character: 'corwin', card: 'card' });
  table.send('ben', 'trump.answer', { character: 'random', contact: 'talk' });
  const gm = (command, input = {}) => table.send('gm', command, input);
  const initiative = { corwin: 3, random: 2, fiona: 1 };
  return {
    table,
    gm,
    start: () => gm('encounter.start', { characters: Object.keys(initiative), initiative }),
    pass: (turns) => Array.from({ length: turns }, () => gm('encounter.next-turn')),
    rounds: () => ['encounter', 'trump/encounter'].map((path) => table.view('gm', path).round),
    ended: () => table.history.some(({ event }) => event.type === 'trump.contact-ended'),
  };
}

describe("Trump's rounds", () => {
  it("follow the table's fight, and a contact lapses in the round that nobody keeps it up", async () => {
    const { table, gm, start, pass, rounds, ended } = inContact();
    start();
    table.send('ana', 'trump.maintain', { character: 'corwin', contact: 'talk' });
    pass(3);
    expect([rounds(), ended()]).toEqual([[2, 2], false]);
    pass(2);
    expect((await table.offer('gm', 'encounter.next-turn')).quotes).toMatchObject([{ kind: 'warning' }]);
    expect(await table.offer('cy', 'encounter.next-turn')).toMatchObject({ status: 'allowed', quotes: [] });
    table.send('cy', 'encounter.next-turn');
    expect([rounds(), ended()]).toEqual([[3, 3], true]);
    gm('encounter.end');
    expect(rounds()).toEqual([null, null]);
  });

  it('move on when the last in the order retires on their turn, and count from the moment that Trump is switched on', () => {
    const { table, gm, start, pass, rounds } = inContact();
    start();
    gm('trump.maintain', { character: 'corwin', contact: 'talk' });
    pass(2);
    gm('character.retire', { character: 'fiona' });
    expect(rounds()).toEqual([2, 2]);
    gm('encounter.end');
    gm('campaign.configure', { rulesets: [] });
    gm('encounter.start', { characters: ['corwin'] });
    pass(1);
    gm('campaign.configure', { rulesets: ['trump'] });
    expect(rounds()).toEqual([2, 2]);
    gm('trump.maintain', { character: 'corwin', contact: 'talk' });
    expect(table.refusal('gm', 'trump.maintain', { character: 'corwin', contact: 'talk' }).code).toBe(
      'no-action-left',
    );
    pass(1);
    expect(rounds()).toEqual([3, 3]);
  });
});

it('tests the Concentration of each who takes shared damage, by what they took', () => {
  const { gm } = inContact();
  gm('character.create', { name: 'Imp', hidden: true, hitPoints: 3 });
  const input = {
    characters: ['imp', 'corwin', 'fiona'],
    half: ['corwin'],
    amount: 9,
    rolled: { 'concentration-corwin': [14] },
  };
  expect(
    gm('character.damage', input).filter(({ type }) => type === 'trump.concentration-checked'),
  ).toMatchObject([{ data: { character: 'corwin', dc: 14, success: true } }]);
});

const contact = 'link';
const typesOf = (events) => events.map(({ type }) => type);

describe("a table's one fight", () => {
  const play = (amber: Amber) =>
    [
      amber.startFight(['corwin']),
      amber.send('gm', 'encounter.next-turn'),
      amber.send('gm', 'encounter.end'),
    ].map((events) => typesOf(events).filter((type) => type !== 'encounter.initiative-set'));

  it('starts, goes on and ends in one sentence each', () => {
    expect(play(new Amber())).toEqual([['encounter.started'], ['encounter.turn-began'], ['encounter.ended']]);
  });

  it('was echoed by Trump under rules version 2', () => {
    expect(play(new Amber({}, {}, 0, 2)).map((types) => types.at(-1))).toEqual([
      'trump.encounter-started',
      'trump.round-began',
      'trump.encounter-ended',
    ]);
  });

  it.each(['trump.start-encounter', 'trump.next-round', 'trump.end-encounter'])(
    'has no %s',
    async (command) => {
      const amber = new Amber();
      expect(amber.refusal('gm', command)).toMatchObject({
        code: 'unknown-command',
        detail: expect.stringContaining('encounter.next-round'),
      });
      expect(await amber.offer('gm', command)).toMatchObject({ status: 'refused' });
    },
  );
});

describe('a campaign that is upgraded', () => {
  function upgraded(begin: (amber: Amber) => void) {
    const amber = new Amber({}, {}, 0, 2).link();
    begin(amber);
    amber.act('corwin', 'maintain', { contact });
    amber.upgrade();
    expect(amber.refused('corwin', 'maintain', { contact }).code).toBe('no-action-left');
    return amber;
  }
  const roundOf = (amber: Amber) => amber.view('gm', 'trump/encounter').round;

  it.each([
    ['starting a fight', (amber: Amber) => amber.startFight(), 1],
    ['ending the scene', (amber: Amber) => amber.rule('end-scene'), null],
  ])("in an encounter of Trump's own gets out of it by %s", (_, leave, round) => {
    const amber = upgraded((old) => old.rule('start-encounter'));
    leave(amber);
    amber.act('corwin', 'maintain', { contact });
    expect(roundOf(amber)).toBe(round);
  });

  it('in a fight goes on counting its rounds', () => {
    const amber = upgraded((old) => old.startFight());
    amber.rule('end-scene');
    amber.nextRound();
    expect([roundOf(amber), amber.contact().level]).toEqual([2, 'surface']);
    amber.nextRound();
    expect(amber.contact().why).toBe('lapsed');
    amber.send('gm', 'encounter.end');
    expect(roundOf(amber)).toBeNull();
  });
});

describe('the last in the order', () => {
  function lastToAct(rules?: number) {
    const amber = new Amber({}, {}, 0, rules).link();
    amber.rule('amend-contact', { contact, conflict: true });
    amber.startFight(['fiona', 'eric', 'corwin']);
    const pass = () => amber.send('gm', 'encounter.next-turn');
    pass();
    pass();
    const penalty = () => {
      const { armorClass, fiveFootStepsOnly } = amber.sheet('corwin').penaltyTotals;
      return [armorClass, fiveFootStepsOnly];
    };
    return { amber, pass, penalty };
  }

  it.each([
    [3, [-3, true]],
    [2, [-2, false]],
  ])('maintains under rules version %i at %j on the turns of the others', (rules, during) => {
    const { amber, pass, penalty } = lastToAct(rules);
    amber.act('corwin', 'maintain', { contact, focus: 'physical' });
    const onEachTurn = ['fiona', 'eric', 'corwin'].map(() => (pass(), penalty()));
    expect(onEachTurn).toEqual([during, during, [-2, false]]);
  });

  it('loses the penalty after a round in which their turn was skipped, and when the fight ends', () => {
    const { amber, penalty } = lastToAct();
    amber.act('corwin', 'maintain', { contact, focus: 'physical' });
    amber.nextRound();
    amber.act('eric', 'maintain', { contact });
    amber.nextRound();
    expect(penalty()).toEqual([-2, false]);
    amber.act('corwin', 'maintain', { contact });
    amber.send('gm', 'encounter.end');
    expect(penalty()).toEqual([-2, false]);
  });

  it('keeps the penalty through their turn, if they maintained earlier in the same round', () => {
    const { amber, pass, penalty } = lastToAct();
    amber.act('eric', 'maintain', { contact });
    pass();
    amber.act('corwin', 'maintain', { contact, focus: 'physical' });
    pass();
    pass();
    expect(penalty()).toEqual([-3, true]);
  });

  it('keeps the focus of an attack until their next turn', () => {
    const { amber, pass, penalty } = lastToAct();
    amber.fight('corwin', 'dominate', [1, 20]);
    pass();
    expect(amber.refused('corwin', 'set-focus', { contact, focus: 'physical' }).code).toBe('focus-fixed');
    pass();
    pass();
    amber.act('corwin', 'set-focus', { contact, focus: 'physical' });
    expect(penalty()).toEqual([-2, false]);
  });
});

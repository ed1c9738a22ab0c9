import fc from 'fast-check';
import { gameTime } from '@ledger/table';
import { RulesTable } from '@ledger/testing';

/** A fight in the order a, b, c. Ana plays a, and c is an NPC. */
function fight(start: object = { initiative: { a: 20, b: 15, c: 10 } }, rules?: number) {
  const table = new RulesTable([], { rules });
  table.send('gm', 'character.create', { name: 'A', player: 'ana' });
  table.send('gm', 'character.create', { name: 'B', player: 'ben', stats: { initiative: 2 } });
  table.send('gm', 'character.create', { name: 'C', kind: 'npc', stats: { initiative: -1 } });
  table.send('gm', 'character.create', { name: 'D' });
  table.send('gm', 'encounter.start', { characters: ['a', 'b', 'c'], ...start });
  const view = (by = 'gm') => table.view(by, 'encounter');
  return {
    table,
    view,
    gm: (command, input = {}) => table.send('gm', command, input),
    /** Such as "2 b: a b c". */
    now: () =>
      `${view().round} ${view().turn}: ${view()
        .order.map(({ character }) => character)
        .join(' ')}`,
    pass(turns: number) {
      for (let left = turns; left > 0; left--) table.send('gm', 'encounter.next-turn');
    },
    /** Whose turns come next, such as "1b 1c 2a". */
    next: (turns: number) =>
      Array.from({ length: turns }, () => {
        table.send('gm', 'encounter.next-turn');
        return `${view().round}${view().turn}`;
      }).join(' '),
  };
}

describe('initiative', () => {
  it("is 1d20 plus the stat for those given no total, and an NPC's is secret", () => {
    const { view } = fight({ initiative: { a: 12 }, rolled: { 'initiative-b': [9], 'initiative-c': [18] } });
    const order = [
      { character: 'c', initiative: 17 },
      { character: 'a', initiative: 12 },
      { character: 'b', initiative: 11 },
    ];
    expect(view()).toEqual({ active: true, round: 1, turn: 'c', waiting: ['a', 'b'], order });
    expect(view('ana').order).toEqual([{ character: 'c' }, ...order.slice(1)]);
  });

  it('breaks a tie by the stat, and then by the order given', () => {
    const initiative = { a: 9, b: 9, c: 9, d: 9 };
    expect(fight({ characters: ['c', 'd', 'a', 'b'], initiative }).now()).toBe('1 b: b d a c');
  });
});

describe('turns', () => {
  it('are ended by their player or the GM, once, and after the last comes a new round', () => {
    const { table, now, pass, gm, view } = fight();
    expect(table.refusal('ben', 'encounter.next-turn').code).toBe('not-your-turn');
    table.send('ana', 'encounter.next-turn', { character: 'a' });
    expect(table.refusal('gm', 'encounter.next-turn', { character: 'a' }).code).toBe('turn-moved-on');
    pass(2);
    expect(now()).toBe('2 a: a b c');
    gm('encounter.end');
    expect(view()).toEqual({ active: false, round: null, turn: null, waiting: [], order: [] });
  });

  it('stay put when the list changes', () => {
    const { gm, now, pass } = fight();
    pass(1);
    gm('encounter.join', { character: 'd', initiative: 17 });
    expect(now()).toBe('1 b: a d b c');
    gm('encounter.leave', { character: 'a' });
    expect(now()).toBe('1 b: d b c');
    gm('encounter.reorder', { order: ['c', 'd', 'b'] });
    expect(now()).toBe('1 b: c d b');
  });

  it('pass to the next who stays when their holder leaves or retires, and end with the last', () => {
    const { gm, now, pass, view } = fight();
    pass(1);
    gm('encounter.leave', { characters: ['b', 'c'] });
    expect(now()).toBe('2 a: a');
    gm('character.retire', { character: 'a' });
    expect(view().active).toBe(false);
  });

  it.each([
    ['start', { characters: ['d'] }, 'There is a fight already'],
    ['join', { character: 'a' }, 'A is already in the fight'],
    ['join', { character: 'd', initiative: { a: 3 } }, 'initiative names "a"'],
    ['leave', { character: 'd' }, 'D is not in the fight'],
    ['reorder', { order: ['c', 'a'] }, 'order leaves out B'],
  ])('refuse a %s with %j', (command, input, why) =>
    expect(fight().table.refusal('gm', `encounter.${command}`, input).detail).toMatch(why),
  );
});

describe('a changed order', () => {
  /** b has the higher stat, and so the first turn. */
  const tied = { initiative: { a: 15, b: 15, c: 10 } };

  it.each([
    [3, '1a 1c 2a 2b'],
    [2, '1c 2a 2b 2c'],
  ])('under rules version %i gives, when a tie is swapped, the turns %s', (rules, turns) => {
    const { gm, next } = fight(tied, rules);
    gm('encounter.reorder', { order: ['a', 'b', 'c'] });
    expect(next(4)).toBe(turns);
  });

  it('gives no second turn to someone who is moved down, or who leaves and comes back', () => {
    const { gm, next } = fight();
    next(1);
    gm('encounter.reorder', { order: ['b', 'a', 'c'] });
    gm('encounter.leave', { character: 'a' });
    gm('encounter.join', { character: 'a', initiative: 1 });
    expect(next(4)).toBe('1c 2b 2c 2a');
  });

  it('can hand the turn to someone who has yet to act, and its holder then goes later', () => {
    const { table, gm, now, next } = fight(tied);
    gm('encounter.reorder', { order: ['a', 'b', 'c'], turn: 'a' });
    expect([now(), next(1)]).toEqual(['1 a: a b c', '1b']);
    const again = { order: ['a', 'b', 'c'], turn: 'a' };
    expect(table.refusal('gm', 'encounter.reorder', again).code).toBe('already-acted');
    expect(next(2)).toBe('1c 2a');
  });

  it.each([
    ['c a b', 12, 'c a b d'],
    ['b c a', 17, 'd b c a'],
    ['a c b', 17, 'a d c b'],
    ['a b c', 12, 'a b d c'],
  ])('of %s, with totals 20, 15 and 10, takes a joiner with %i as %s', (order, initiative, after) => {
    const { gm, now } = fight();
    gm('encounter.reorder', { order: order.split(' ') });
    gm('encounter.join', { character: 'd', initiative });
    expect(now()).toBe(`1 a: ${after}`);
  });

  it('put that joiner before the first who was slower under rules version 2', () => {
    const { gm, now } = fight(undefined, 2);
    gm('encounter.reorder', { order: ['c', 'a', 'b'] });
    gm('encounter.join', { character: 'd', initiative: 12 });
    expect(now()).toBe('1 a: d c a b');
  });
});

describe('a round', () => {
  it('takes 6 seconds, when skipped or last too, which time passed within it counts towards', () => {
    const { table, gm, now, pass } = fight();
    const times = [];
    for (const step of [
      () => pass(2),
      () => pass(1),
      () => gm('encounter.next-round'),
      () => gm('clock.advance', { seconds: 4 }),
      () => pass(3),
    ]) {
      step();
      times.push(gameTime(table.state));
    }
    expect([now(), times]).toEqual(['4 a: a b c', [0, 6, 12, 16, 18]]);
    gm('encounter.end');
    expect(gameTime(table.state)).toBe(24);
  });

  it('gives one turn to each who is there throughout, and nobody two, whatever joins, leaves and reorders it has', () => {
    const ids = ['a', 'b', 'c', 'd'];
    const step = fc.record({
      verb: fc.constantFrom('next-turn', 'next-turn', 'next-turn', 'join', 'leave', 'reorder', 'hand on'),
      who: fc.constantFrom(...ids),
      total: fc.integer({ min: 5, max: 25 }),
      shuffled: fc.shuffledSubarray(ids, { minLength: 4 }),
    });
    let rounds = 0;
    const play = (steps) => {
      const { gm, view } = fight();
      const present = () => view().order.map(({ character }) => character);
      let [throughout, acted] = [present(), []];
      for (const { verb, who, total, shuffled } of steps) {
        const [{ round, turn }, isIn] = [view(), present().includes(who)];
        const order = shuffled.filter((id) => present().includes(id));
        if (verb === 'next-turn') gm('encounter.next-turn');
        if (verb === 'join' && !isIn) gm('encounter.join', { character: who, initiative: total });
        if (verb === 'leave' && isIn && order.length > 1) gm('encounter.leave', { character: who });
        if (verb === 'reorder') gm('encounter.reorder', { order });
        if (verb === 'hand on' && throughout.includes(who) && !acted.includes(who))
          gm('encounter.reorder', { order, turn: who });
        if (verb === 'next-turn' || !present().includes(turn)) acted.push(turn);
        throughout = throughout.filter((id) => present().includes(id));
        expect(acted).toEqual([...new Set(acted)]);
        if (view().round === round) continue;
        expect([view().round, acted]).toEqual([round + 1, expect.arrayContaining(throughout)]);
        [throughout, acted] = [present(), []];
        rounds++;
      }
    };
    fc.assert(fc.property(fc.array(step, { minLength: 25, maxLength: 40 }), play), { seed: 27, numRuns: 60 });
    expect(rounds).toBeGreaterThan(150);
  });
});

import { RulesTable } from '@ledger/testing';

/** Ana plays a. A fight has the order a, b, c, and is at b's turn in round 1. */
function scene({ fighting = true, rules = undefined } = {}) {
  const table = new RulesTable([], { rules });
  const gm = (command, input = {}) => table.send('gm', command, input);
  for (const name of ['A', 'B', 'C'])
    gm('character.create', { name, player: name === 'A' ? 'ana' : undefined });
  const pass = (turns: number) => Array.from({ length: turns }, () => gm('encounter.next-turn'));
  const start = () =>
    gm('encounter.start', { characters: ['a', 'b', 'c'], initiative: { a: 20, b: 15, c: 10 } });
  if (fighting) {
    start();
    pass(1);
  }
  const sheet = (id = 'c') => table.item('ana', 'characters', id);
  const now = () => `${table.view('gm', 'encounter').round}${table.view('gm', 'encounter').turn}`;
  return {
    table,
    gm,
    pass,
    start,
    sheet,
    daze: (input) => gm('character.add-condition', { character: 'c', condition: 'dazed', ...input }),
    /** Plays on to the first turn in which a character has no condition, such as "2b". */
    endsAt(id = 'c') {
      for (let left = 60; left > 0 && sheet(id).conditions.length > 0; left--) pass(1);
      return now();
    },
  };
}

describe("a condition that is given on b's turn in round 1", () => {
  it.each([
    [{ rounds: 2 }, '3b', 'C is dazed for 2 rounds'],
    [{ minutes: 1 }, '11b', 'C is dazed for 1 minute'],
    [{ until: 'next-turn-starts' }, '1c', "C is dazed until the start of C's next turn"],
    [{ until: 'next-turn-ends' }, '2a', "C is dazed until the end of C's next turn"],
    [{ until: 'next-turn-ends', whose: 'a' }, '2b', "C is dazed until the end of A's next turn"],
    [{ until: 'next-turn-ends', whose: 'b' }, '2c', "C is dazed until the end of B's next turn"],
  ])('with %j is gone at %s', (duration, turn, sentence) => {
    const { table, daze, endsAt } = scene();
    daze(duration);
    expect(table.feed('ana').at(-1).text).toBe(sentence);
    expect(endsAt()).toBe(turn);
    expect(table.feed('ana').map(({ text }) => text)).toContain('C is no longer dazed (it ran out)');
  });

  it('lasts for each of a group to the end of their own next turn, and the sheet says so', () => {
    const { gm, sheet, endsAt } = scene();
    gm('character.add-condition', { characters: ['a', 'c'], condition: 'slow', until: 'next-turn-ends' });
    expect(sheet('a').timedConditions).toEqual([{ condition: 'slow', round: 2, turn: 'a', atEnd: true }]);
    expect([endsAt('c'), endsAt('a')]).toEqual(['2a', '2b']);
  });

  it.each([[{ rounds: 1 }], [{ until: 'next-turn-ends', whose: 'b' }]])(
    'with %j ends at the same place in the round if b leaves',
    (duration) => {
      const { gm, daze, endsAt } = scene();
      daze(duration);
      gm('encounter.leave', { character: 'b' });
      expect(endsAt()).toBe('2c');
    },
  );

  it('ends when its turn is skipped, or when time passes in the fight', () => {
    for (const [command, input] of [['encounter.next-round'], ['clock.advance', { minutes: 1 }]] as const) {
      const { gm, daze, sheet } = scene();
      daze({ until: 'next-turn-ends' });
      gm(command, input);
      expect(sheet().conditions).toEqual([]);
    }
  });

  it('does not end a later condition of the same name', () => {
    const { gm, daze, pass, sheet } = scene();
    daze({ rounds: 1 });
    gm('character.remove-condition', { character: 'c', condition: 'Dazed' });
    daze({});
    pass(6);
    gm('clock.advance', { hours: 1 });
    expect(sheet().conditions).toEqual(['dazed']);
  });

  it('ends with the fight if its time is up, and otherwise runs on by the clock', () => {
    const { gm, daze, sheet } = scene();
    daze({ rounds: 1 });
    daze({ condition: 'blessed', rounds: 10 });
    gm('encounter.end');
    expect(sheet()).toMatchObject({
      conditions: ['blessed'],
      expiringConditions: [{ condition: 'blessed', secondsLeft: 54 }],
    });
    gm('clock.advance', { seconds: 53 });
    expect(sheet().conditions).toEqual(['blessed']);
    gm('clock.advance', { seconds: 1 });
    expect(sheet().conditions).toEqual([]);
  });
});

describe('a condition that is given outside a fight', () => {
  it('runs on through the rounds of one', () => {
    const { gm, daze, start, endsAt } = scene({ fighting: false });
    daze({ minutes: 1 });
    gm('clock.advance', { seconds: 42 });
    start();
    expect(endsAt()).toBe('4a');
  });

  it.each([
    ['next-turn-starts', 'a', '1a'],
    ['next-turn-starts', 'c', '1c'],
    ['next-turn-ends', 'a', '1b'],
  ])('until the %s of %s is gone at %s of a fight that then begins', (until, whose, turn) => {
    const { daze, start, endsAt } = scene({ fighting: false });
    daze({ until, whose });
    start();
    expect(endsAt()).toBe(turn);
  });

  it('ends with a rest that is at least as long', () => {
    const { gm, daze, sheet } = scene({ fighting: false });
    for (const hours of [1, 8, 9]) daze({ condition: `${hours}h`, hours });
    gm('character.rest', { character: 'c', kind: 'short' });
    expect(sheet().conditions).toEqual(['8h', '9h']);
    gm('character.rest', { character: 'c', kind: 'long' });
    expect(sheet().conditions).toEqual(['9h']);
  });
});

describe('a condition that is given again', () => {
  it('is renewed for those who have it, and new for the rest of the group', () => {
    const { table, gm, daze, pass, sheet, endsAt } = scene();
    daze({ rounds: 1 });
    gm('character.add-condition', { character: 'b', condition: 'dazed' });
    pass(1);
    gm('character.add-condition', { characters: ['a', 'b', 'c'], condition: 'DAZED', rounds: 2 });
    expect(
      table
        .feed('ana')
        .slice(-2)
        .map(({ text }) => text),
    ).toEqual(['A is DAZED for 2 rounds', 'C stays dazed for 2 rounds']);
    expect([endsAt('c'), sheet('a').conditions, sheet('b').conditions]).toEqual(['3c', [], ['dazed']]);
  });

  it('lasts for good if it is given no time, and is never cut short', () => {
    const { table, gm, daze, sheet } = scene();
    daze({ rounds: 3 });
    const shorter = { character: 'c', condition: 'dazed', rounds: 1 };
    expect(table.refusal('gm', 'character.add-condition', shorter).detail).toMatch(
      'C is already dazed, for at least as long',
    );
    daze({});
    gm('clock.advance', { days: 1 });
    expect(sheet().conditions).toEqual(['dazed']);
  });

  it('can be removed from a group in which only some have it', () => {
    const { table, gm, daze, sheet } = scene();
    daze({});
    const all = { characters: ['a', 'b', 'c'], condition: 'dazed' };
    gm('character.remove-condition', all);
    expect([sheet().conditions, table.refusal('gm', 'character.remove-condition', all).code]).toEqual([
      [],
      'condition-absent',
    ]);
  });
});

describe('under rules version 2 a timed condition', () => {
  it('could not be renewed, outlasted its fight, and needed one', () => {
    const { table, gm, daze, sheet } = scene({ rules: 2 });
    const refusal = (condition) =>
      table.refusal('gm', 'character.add-condition', { character: 'c', condition, rounds: 2 }).code;
    daze({ rounds: 1 });
    expect(refusal('dazed')).toBe('condition-present');
    gm('encounter.end');
    gm('clock.advance', { days: 1 });
    expect([sheet().conditions, refusal('slow')]).toEqual([['dazed'], 'no-encounter']);
  });

  it('ends with a fight that is ended after the upgrade', () => {
    const { table, gm, daze, sheet } = scene({ rules: 2 });
    daze({ rounds: 5 });
    table.upgrade();
    gm('encounter.end');
    expect(sheet().conditions).toEqual([]);
  });
});

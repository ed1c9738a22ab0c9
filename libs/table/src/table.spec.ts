import { RulesTable } from '@ledger/testing';
import { clockAt, gameTime } from './clock.js';

const whoSeesTheLast = (table) =>
  ['gm', 'ana', 'ben', 'eye'].filter((by) => table.feed(by).at(-1) !== 'sealed');

describe('a roll', () => {
  it.each([
    [{ formula: '1d20' }, ['gm', 'ana', 'ben', 'eye']],
    [{ formula: '1d20', visibility: 'private' }, ['gm', 'ana']],
    [{ formula: '/gmroll 1d20' }, ['gm', 'ana']],
    [{ formula: '1d20', visibility: 'blind' }, ['gm']],
    [{ formula: '/br 1d20', visibility: 'blind' }, ['gm']],
  ])('of %j is seen by %j', (input, members) => {
    const table = new RulesTable([]);
    table.send('ana', 'dice.roll', input);
    expect(whoSeesTheLast(table)).toEqual(members);
  });

  it('is never made public against its prefix', () => {
    const { detail } = new RulesTable([]).refusal('ana', 'dice.roll', {
      formula: '/gr 1d20',
      visibility: 'public',
    });
    expect(detail).toBe("visibility is public, but the formula's prefix makes the roll private; drop one.");
  });

  it("is public for an NPC when the GM says so, and keeps the formula's comment", () => {
    const table = new RulesTable([]);
    table.send('gm', 'character.create', { name: 'Brand', kind: 'npc' });
    const input = {
      character: 'brand',
      formula: '/r d20 + 5 # initiative',
      visibility: 'public',
      rolled: { roll: [14] },
    };
    table.send('gm', 'dice.roll', input);
    expect(table.feed('eye').at(-1).text).toBe('Brand rolls 1d20+5 for initiative with real dice: 19');
  });

  it('names the member who rolled for no character', () => {
    const table = new RulesTable([], { settings: { tableDice: 'all' } });
    table.send('ana', 'dice.roll', { formula: '1d6', rolled: { roll: [4] } });
    expect(table.feed('eye').at(-1).text).toBe('ana rolls 1d6 with real dice: 4');
  });
});

describe('a note', () => {
  it('goes to the audience chosen', () => {
    const table = new RulesTable([]);
    table.send('ben', 'note.add', { text: 'I pocket the ring.', visibility: 'private' });
    expect(whoSeesTheLast(table)).toEqual(['gm', 'ben']);
    expect(table.feed('gm').at(-1).text).toBe('ben notes: I pocket the ring.');
    expect(table.refusal('eye', 'note.add', { text: 'Hello' }).code).toBe('read-only');
  });
});

describe('the game clock', () => {
  it('adds up what passes', () => {
    const table = new RulesTable([]);
    table.send('gm', 'clock.advance', { days: 1, hours: 23, minutes: 61 });
    table.send('gm', 'clock.advance', { seconds: 5 });
    expect(clockAt(gameTime(table.state))).toEqual({
      days: 2,
      hours: 0,
      minutes: 1,
      seconds: 5,
      elapsed: 172_865,
    });
    expect(table.feed('eye').at(-2).text).toBe('Time moves on by 2 days and 1 minute');
    expect(table.refusal('gm', 'clock.advance', { days: 0 }).kind).toBe('malformed');
  });
});

describe('sessions', () => {
  it('run one at a time, numbered from 1', () => {
    const table = new RulesTable([]);
    expect(table.refusal('gm', 'session.end').code).toBe('no-session');
    table.send('gm', 'session.start');
    expect(table.refusal('gm', 'session.start').code).toBe('session-open');
    expect(table.send('gm', 'session.end', { title: 'Greenwood' })[0].data).toEqual({
      number: 1,
      title: 'Greenwood',
    });
    expect(table.send('gm', 'session.start')[0].data).toEqual({ number: 2 });
  });
});

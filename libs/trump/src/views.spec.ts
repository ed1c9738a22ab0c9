import { trump } from '@ledger/trump';
import { Amber, seatingOf } from '@test/amber';
import { RulesTable } from '@ledger/testing';

const contact = 'link';

it('lists the actions of the round that each viewer saw', () => {
  const amber = new Amber().link('corwin', 'eric', 'deep');
  amber.startFight();
  amber.act('eric', 'maintain', { contact });
  amber.act('fiona', 'scan', { cards: ['fiona-eric'] });
  const seen = (by) =>
    amber.view(by, 'trump/encounter').actions.map(({ character, action }) => `${character} ${action}`);
  expect(['ana', 'cy', 'eye'].map(seen)).toEqual([['eric maintain'], ['fiona scan'], []]);
  amber.nextRound();
  expect(seen('gm')).toEqual([]);
});

it('gives a caller the working Trump to force with, and not a faded sketch', () => {
  const amber = new Amber();
  amber.act('corwin', 'destroy-card', { card: 'corwin-eric' });
  amber.rule('grant-card', { holder: 'corwin', subject: 'eric', kind: 'sketch', days: 0 });
  amber.rule('grant-card', { id: 'good', holder: 'corwin', subject: 'eric' });
  amber.act('corwin', 'call', { id: contact, card: 'good' });
  expect(['ana', 'ben'].map((by) => amber.contact(contact, by).card)).toEqual(['good', undefined]);
});

it('counts the time spent painting until the clock has passed it', () => {
  const amber = new Amber({ fiona: { performRanks: 5, character: { xp: 1000 } } });
  amber.act('fiona', 'paint', { place: 'Arden' });
  amber.act('fiona', 'paint', { place: 'Arden', kind: 'sketch' });
  const left = (minutes) => {
    amber.send('gm', 'clock.advance', { minutes });
    return amber.sheet('fiona', 'cy').paintingSeconds / 60;
  };
  expect(amber.sheet('fiona', 'ana').paintingSeconds).toBeUndefined();
  expect([left(10), left(30)]).toEqual([15, 0]);
});

it('shows whether a jam was kept up, and ends just the one named', () => {
  const amber = new Amber({ corwin: { will: 40 } });
  amber.rule('jam', { character: 'corwin', cards: ['corwin-eric', 'corwin-fiona'], defense: {} });
  amber.startFight();
  const jams = () => amber.view('eye', 'trump/barriers').map(({ id, maintained }) => [id, maintained]);
  amber.act('corwin', 'stop-jamming', { barrier: 'jam-eric' });
  expect(jams()).toEqual([['jam-fiona', false]]);
  expect(amber.refused('corwin', 'stop-jamming', { barrier: 'jam-eric' }).code).toBe('not-jamming');
  amber.act('corwin', 'maintain');
  expect(jams()).toEqual([['jam-fiona', true]]);
});

it.each([
  [1, 'a Trump', 'Barrier "ward"'],
  [2, 'a Trump of Eric', 'Trump barrier'],
])('names a trapped card and an unnamed barrier under rules version %i', (rules, card, barrier) => {
  const table = new RulesTable([trump], { rules });
  for (const [command, input] of seatingOf()) table.send('gm', command, input);
  table.send('gm', 'trump.set-trap', { card: 'corwin-eric', effect: 'frost' });
  expect(table.feed('gm').at(-1).text).toBe(`The GM lays a trap on ${card}: frost`);
  table.send('gm', 'trump.raise-barrier', { id: 'ward', places: ['Arden'], dc: 10 });
  expect(table.item('gm', 'trump/barriers', 'ward').name).toBe(barrier);
});

it("tells a change of sheet in the book's words", () => {
  const amber = new Amber();
  amber.rule('set-sheet', {
    character: 'eric',
    defenseOnlyWill: 2,
    intelligence: 14,
    photographicMemory: false,
  });
  expect(amber.feed('gm').at(-1).text).toBe(
    'Eric now has defensive Will +2, Intelligence 14 and no photographic memory',
  );
});

import { Amber, expectAlike } from '@test/amber';

const WORDS = { contact: 'link', text: 'Meet me in Arden' };

const heardBy = (table: Amber, by: string) =>
  table.feed(by).flatMap(({ text }) => (text?.includes(WORDS.text) ? text : []));

/** With no bonuses, the victim's 20 is beaten only with the GM's help. */
const listenIn = (table: Amber, character: string, check: number, subject = 'eric') =>
  table.rule('eavesdrop', {
    character,
    card: `${character}-${subject}`,
    modifiers: [{ reason: 'a quiet room', value: 5 }],
    rolled: { check: [check] },
  });

it('carries words to the other side, and to nobody else', () => {
  const table = new Amber().link();
  table.act('corwin', 'say', WORDS);
  const sentence = 'Corwin says to Eric through the Trump: Meet me in Arden';
  expect(['ana', 'ben', 'cy'].map((by) => heardBy(table, by))).toEqual([[sentence], [sentence], []]);
});

it('is refused while the call rings, and to anyone who is no side of it', () => {
  const table = new Amber();
  table.act('corwin', 'call', { id: 'link', card: 'corwin-eric' });
  expect(table.refused('corwin', 'say', WORDS).code).toBe('still-ringing');
  table.act('eric', 'answer', { contact: 'link' });
  expect(table.refused('fiona', 'say', { ...WORDS, contact: table.aliased() }).code).toBe('no-contact');
});

it('reaches an eavesdropper from their success until the contact ends', () => {
  const table = new Amber().link();
  table.act('corwin', 'say', WORDS);
  listenIn(table, 'fiona', 20);
  table.act('eric', 'say', WORDS);
  table.act('eric', 'hang-up', { contact: 'link' });
  table.link().act('corwin', 'say', WORDS);
  expect(heardBy(table, 'cy')).toEqual(['Eric is overheard saying to Corwin: Meet me in Arden']);
});

it.each(['ana', 'ben', 'eye'])('does not tell %s whether anyone overhears', (outsider) => {
  expectAlike(outsider, [20, 14], (check) => {
    const table = new Amber().link();
    listenIn(table, 'fiona', check);
    table.act('corwin', 'say', WORDS);
    return table;
  });
});

it('does not tell one eavesdropper of another', () => {
  expectAlike('cy', [20, 14], (check) => {
    const table = new Amber().link();
    listenIn(table, 'fiona', 20);
    listenIn(table, 'brand', check);
    table.act('corwin', 'say', WORDS);
    return table;
  });
});

it('has a false face speak under its false name, to the one called and to an eavesdropper', () => {
  const table = new Amber();
  const disguise = { disguiseAs: 'brand', appearance: 'magic', rolled: { bluff: [20], 'sense-motive': [1] } };
  table.rule('call', { character: 'corwin', id: 'link', card: 'corwin-eric', ...disguise });
  table.act('eric', 'answer', { contact: 'link' });
  listenIn(table, 'fiona', 20);
  const { length } = table.history;
  table.act('corwin', 'say', WORDS);
  table.act('eric', 'say', WORDS);
  const speakers = (by: string) => heardBy(table, by).map((text) => text.split(':')[0]);
  expect(speakers('ana')).toEqual([
    'Corwin says to Eric through the Trump, as Brand',
    'Eric says to Corwin through the Trump',
  ]);
  expect(speakers('ben')).toEqual([
    'Brand says to Eric through the Trump',
    'Eric says to Brand through the Trump',
  ]);
  expect(speakers('cy')).toEqual(['Brand is overheard saying to Eric', 'Eric is overheard saying to Brand']);
  for (const by of ['ben', 'cy'])
    expect(JSON.stringify(table.feed(by).slice(length - 4))).not.toMatch(/corwin/i);
});

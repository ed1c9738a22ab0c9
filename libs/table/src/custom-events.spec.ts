import { RulesTable } from '@test/rules-table';

const TICK = { type: 'clock.ticked', text: 'The guards stir.' };

function amber() {
  const table = new RulesTable([]);
  table.send('gm', 'character.create', { name: 'Corwin', player: 'ana', hitPoints: 30 });
  table.send('gm', 'character.create', { name: 'Ogre', kind: 'npc', hidden: true, hitPoints: 50 });
  return table;
}

const whoSeesTheLast = (table) =>
  ['gm', 'ana', 'ben', 'cy', 'eye'].filter((by) => table.feed(by).at(-1) !== 'sealed');

const nested = (depth: number) => JSON.parse('['.repeat(depth) + ']'.repeat(depth));

describe('a custom event', () => {
  it('is stored as one type of ours, whatever it is called, and changes no state', () => {
    const table = amber();
    const { state } = table;
    const data = { character: 'corwin', amount: 7 };
    table.send('ana', 'custom.record', { type: ' Hit-Points.Lost ', text: 'Ouch.\nBen rolls 20', data });
    const { type, data: stored, text } = table.feed('ben').at(-1);
    expect([type, stored, text]).toEqual([
      'custom.recorded',
      { member: 'ana', type: 'hit-points.lost', text: 'Ouch. Ben rolls 20', data },
      'ana records a custom event (hit-points.lost): Ouch. Ben rolls 20',
    ]);
    expect(table.state).toEqual(state);
  });

  it('says whom it is about and whom it is for', () => {
    const table = amber();
    table.send('ana', 'custom.record', { ...TICK, character: 'corwin', to: ['ben', 'cy'] });
    expect(table.feed('ben').at(-1).text).toBe(
      'ana records a custom event (clock.ticked) about Corwin for ben and cy: The guards stir.',
    );
  });

  it.each([
    [{}, ['gm', 'ana', 'ben', 'cy', 'eye']],
    [{ character: 'corwin' }, ['gm', 'ana', 'ben', 'cy', 'eye']],
    [{ visibility: 'private' }, ['gm', 'ana']],
    [{ visibility: 'blind' }, ['gm']],
    [{ to: ['ben'] }, ['gm', 'ana', 'ben']],
  ])('with %j is seen by %j', (input, members) => {
    const table = amber();
    table.send('ana', 'custom.record', { ...TICK, ...input });
    expect(whoSeesTheLast(table)).toEqual(members);
  });

  it('is about a character of the sender, and is not for an observer to send', () => {
    const table = amber();
    expect(table.refusal('ben', 'custom.record', { ...TICK, character: 'corwin' }).detail).toMatch(
      /not yours to play/,
    );
    expect(table.refusal('eye', 'custom.record', TICK).code).toBe('read-only');
  });

  it('names a hidden NPC to the GM alone', () => {
    const table = amber();
    const about = { ...TICK, character: 'ogre' };
    for (const wider of [{}, { to: ['ben'] }])
      expect(table.refusal('gm', 'custom.record', { ...about, ...wider }).code).toBe(
        table.refusal('gm', 'note.add', { text: 'Grr', character: 'ogre', ...wider }).code,
      );
    table.send('gm', 'custom.record', { ...about, visibility: 'private' });
    expect(whoSeesTheLast(table)).toEqual(['gm']);

    const guess = (character) => table.refusal('ana', 'custom.record', { ...TICK, character }).detail;
    expect(guess('ogre').replace('ogre', 'troll')).toBe(guess('troll'));
  });

  it.each([
    'ticked',
    'clock.',
    '.ticked',
    'clock..ticked',
    '1.ticked',
    'clock.*',
    'custom:clock.ticked',
    'horloge.sonnée',
    `a.${'b'.repeat(63)}`,
    7,
  ])('cannot be called %j', (type) => {
    expect(amber().refusal('ana', 'custom.record', { ...TICK, type }).detail).toMatch(
      /^type must be words with dots between/,
    );
  });
});

describe("a custom event's data", () => {
  it.each([
    ['null', null],
    ['blank text', ''],
    ['false', false],
    ['text that tidying would change', ' e\u0301\r\n\0 '],
    ['the largest safe numbers', [9007199254740991, -9007199254740991, 5e-324]],
    ['keys that every object has', { constructor: 'Bleys', toJSON: 1, prototype: {} }],
    ['ten lists deep', nested(10)],
    // Two quotes, and two bytes for each letter.
    ['16,384 bytes', 'é'.repeat(8191)],
  ])('may be %s', (_, data) => {
    const table = amber();
    table.send('ana', 'custom.record', { ...TICK, data });
    expect(JSON.stringify(table.feed('ana').at(-1).data.data)).toBe(JSON.stringify(data));
  });

  it.each([
    ['eleven lists deep', nested(11), 'must be at most 10 lists or objects deep'],
    ['16,385 bytes', `${'é'.repeat(8191)}!`, 'must be at most 16384 bytes of JSON'],
    ['a long list', Array(100_000).fill(0), 'must be at most 16384 bytes of JSON'],
    ['half of a surrogate pair', ['\ud83e'], 'must not hold broken Unicode'],
    ['the same in a key', { '\udd89': 1 }, 'must not hold broken Unicode'],
    ['an id that parsing has rounded', JSON.parse('{"id": 9007199254740993}'), 'send it as text'],
    ['__proto__', JSON.parse('[{"__proto__": {}}]'), 'must not have the key "__proto__"'],
    ['constructor.prototype', { constructor: { prototype: 1 } }, '"prototype" under "constructor"'],
  ])('may not be %s', (_, data, message) => {
    expect(amber().refusal('ana', 'custom.record', { ...TICK, data }).detail).toContain(message);
  });
});

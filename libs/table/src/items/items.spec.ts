import { RulesTable } from '@test/rules-table';

/** Corwin (ana), Eric (ben), Fiona (cy), the NPC Dara and the hidden Spy, with a cursed ring and 20 arrows in the stash. */
function newTable() {
  const table = new RulesTable([]);
  for (const [name, player] of Object.entries({ Corwin: 'ana', Eric: 'ben', Fiona: 'cy' }))
    table.send('gm', 'character.create', { name, player });
  table.send('gm', 'character.create', { name: 'Dara', kind: 'npc' });
  table.send('gm', 'character.create', { name: 'Spy', hidden: true });
  table.send('gm', 'item.create', { name: 'Ring', holder: 'party', truth: 'It is cursed' });
  table.send('gm', 'item.create', { name: 'Arrows', holder: 'party', quantity: 20 });
  return table;
}

const holdings = (table: RulesTable, by: string, name = 'Arrows') =>
  table
    .view(by, 'items')
    .filter((item) => item.name === name && item.quantity > 0)
    .map(({ holder, quantity }) => `${holder} ${quantity}`);
const ring = (table: RulesTable, by: string) => table.item(by, 'items', 'ring');
const provenance = (table: RulesTable, by: string) => ring(table, by).provenance.map(({ holder }) => holder);
const lastSentence = (table: RulesTable, by: string) => table.feed(by).findLast(({ text }) => text).text;

describe('giving', () => {
  it('splits off a part, and joins it to what the receiver has of the same item', () => {
    const table = newTable();
    table.send('ana', 'item.give', { item: 'arrows', to: 'corwin', quantity: 5 });
    expect(lastSentence(table, 'eye')).toBe('Corwin takes 5 × Arrows from the stash');
    table.send('ana', 'item.give', { item: 'arrows', to: 'corwin', quantity: 3 });
    expect(holdings(table, 'eye')).toEqual(['party 12', 'corwin 8']);
    const own = table.view('ana', 'items').at(-1);
    expect(own.provenance.map(({ holder }) => holder)).toEqual(['party', 'corwin']);
    table.send('ana', 'item.give', { item: own.id, to: 'party' });
    expect(holdings(table, 'eye')).toEqual(['party 20']);
    expect(table.item('eye', 'items', own.id)).toMatchObject({ holder: null, quantity: 0 });
  });

  it.each([
    ['ben', 'item.give', { item: 'ring', to: 'eric' }, 'not-your-item'],
    ['ben', 'item.destroy', { item: 'ring' }, 'not-your-item'],
    ['ana', 'item.give', { item: 'ring', to: 'corwin' }, 'same-holder'],
    ['ana', 'item.give', { item: 'ring', to: 'spy' }, 'unknown-character'],
    ['ana', 'item.give', { item: 'ring', to: 'eric', unnoticed: true }, 'gm-only'],
    ['ana', 'item.give', { item: 'arrows', to: 'eric', quantity: 21 }, 'not-enough'],
    ['ana', 'item.use', { item: 'sword' }, 'unknown-item'],
    ['ana', 'item.amend', { item: 'ring', truth: 'It is fine' }, 'gm-only'],
    ['ana', 'item.identify', { item: 'ring' }, 'gm-only'],
    ['gm', 'item.give', { item: 'ring', to: 'spy', secret: false }, 'unknown-character'],
    ['gm', 'item.amend', { item: 'ring', name: 'Ring' }, 'nothing-to-change'],
  ])('refuses %s a %s of %j', (by, command, input, code) => {
    const table = newTable();
    table.send('ana', 'item.give', { item: 'ring', to: 'corwin' });
    expect(table.refusal(by, command, input).code).toBe(code);
  });

  it('ends with the last one used', () => {
    const table = newTable();
    table.send('cy', 'item.use', { item: 'arrows', quantity: 19 });
    table.send('cy', 'item.use', { item: 'arrows' });
    expect(table.refusal('cy', 'item.use', { item: 'arrows' }).code).toBe('item-gone');
  });
});

describe('a theft', () => {
  function afterTheft() {
    const table = newTable();
    table.send('ana', 'item.give', { item: 'ring', to: 'corwin', secret: true });
    return table;
  }

  it('leaves the item where the others last saw it, whatever the thief does with it', () => {
    const table = afterTheft();
    const before = ring(newTable(), 'ben');
    table.send('ana', 'item.amend', { item: 'ring', name: 'Trinket' });
    table.send('ana', 'item.give', { item: 'trinket', to: 'fiona' });
    table.send('cy', 'item.destroy', { item: 'ring' });
    expect(ring(table, 'ben')).toEqual(before);
    expect(ring(table, 'ana')).toMatchObject({ name: 'Trinket', holder: 'fiona', secret: true });
    expect(ring(table, 'gm')).toMatchObject({ holder: null, quantity: 0 });
    table.send('gm', 'item.reveal', { item: 'ring' });
    expect(lastSentence(table, 'ben')).toBe('Ring turns out to be gone');
    expect(ring(table, 'ben')).toMatchObject({ name: 'Ring', holder: null });
  });

  it('is found out only by reaching for the item, and no offer tells of it', async () => {
    const table = afterTheft();
    const taking = { item: 'ring', to: 'eric' };
    expect(await table.offer('ben', 'item.give', taking)).toEqual(
      await newTable().offer('ben', 'item.give', taking),
    );
    expect(table.refusal('ben', 'item.give', taking)).toMatchObject({
      code: 'item-missing',
      detail: 'Ring is not where you last saw it.',
    });
  });

  it('shows only the last holder when the item comes out in the open', () => {
    const table = afterTheft();
    table.send('ana', 'item.give', { item: 'ring', to: 'fiona' });
    table.send('cy', 'item.give', { item: 'ring', to: 'dara', secret: false });
    expect(provenance(table, 'ben')).toEqual(['party', 'fiona', 'dara']);
    expect(ring(table, 'ben').provenance[1].seq).toBeNull();
    expect(provenance(table, 'cy')).toEqual(['party', 'corwin', 'fiona', 'dara']);
    expect(ring(table, 'gm').provenance.map(({ knownTo }) => knownTo)).toEqual([
      undefined,
      ['corwin'],
      ['corwin', 'fiona'],
      undefined,
    ]);
  });

  it('that is put right in secret lets the next taker act in the open', () => {
    const table = afterTheft();
    table.send('ana', 'item.give', { item: 'ring', to: 'party' });
    table.send('ben', 'item.give', { item: 'ring', to: 'eric' });
    expect(provenance(table, 'eye')).toEqual(['party', 'eric']);
    expect(provenance(table, 'ana')).toEqual(['party', 'corwin', 'party', 'eric']);
  });

  it('of some arrows is not betrayed by what is left after others take theirs', () => {
    const table = newTable();
    table.send('ana', 'item.give', { item: 'arrows', to: 'corwin', quantity: 6, secret: true });
    table.send('ben', 'item.give', { item: 'arrows', to: 'eric', quantity: 14 });
    expect(holdings(table, 'cy')).toEqual(['party 6', 'eric 14']);
    expect(holdings(table, 'ana')).toEqual(['corwin 6', 'eric 14']);
    table.send('ana', 'item.give', { item: table.view('ana', 'items')[2].id, to: 'party' });
    expect(holdings(table, 'gm')).toEqual(['party 6', 'eric 14']);
  });

  it('is known to its victim, unless the GM says that it goes unnoticed', () => {
    const holderFor = (how: object) => {
      const table = newTable();
      table.send('ben', 'item.give', { item: 'ring', to: 'eric' });
      table.send('gm', 'item.give', { item: 'ring', to: 'corwin', ...how });
      return ['ana', 'ben', 'cy'].map((by) => ring(table, by).holder);
    };
    expect(holderFor({ secret: true })).toEqual(['corwin', 'corwin', 'eric']);
    expect(holderFor({ unnoticed: true })).toEqual(['corwin', 'eric', 'eric']);
  });

  it('by a hidden NPC is for the GM alone, and its return names nobody', () => {
    const table = newTable();
    table.send('gm', 'item.give', { item: 'ring', to: 'spy' });
    expect(ring(table, 'ana').holder).toBe('party');
    table.send('gm', 'item.give', { item: 'ring', to: 'corwin', secret: false });
    expect(lastSentence(table, 'ana')).toBe('Corwin comes by Ring');
    expect(JSON.stringify(table.everything('ana'))).not.toContain(table.idOf('spy'));
    expect(provenance(table, 'gm')).toEqual(['party', table.idOf('spy'), 'corwin']);
  });
});

describe("an item's truth", () => {
  it('is for the GM, and then for those to whom it is identified, as it was then', () => {
    const table = newTable();
    const truths = () => ['gm', 'ana', 'ben'].map((by) => ring(table, by).truth);
    expect(truths()).toEqual(['It is cursed', undefined, undefined]);
    table.send('gm', 'item.identify', { item: 'ring', to: ['ana'] });
    table.send('gm', 'item.amend', { item: 'ring', truth: 'It is worse' });
    expect(truths()).toEqual(['It is worse', 'It is cursed', undefined]);
    table.send('gm', 'item.identify', { item: 'ring' });
    expect(truths()).toEqual(['It is worse', 'It is worse', 'It is worse']);
  });
});

describe("a player's own gear", () => {
  it('is marked as theirs, and goes by its name or by the id that they chose', () => {
    const table = newTable();
    table.send('ana', 'item.create', { name: 'Rope', holder: 'corwin', quantity: 3 });
    table.send('ben', 'item.create', { id: 'line', name: 'Rope', holder: 'eric', quantity: 2 });
    table.send('ana', 'item.use', { item: 'rope' });
    table.send('ben', 'item.use', { item: 'line' });
    expect(holdings(table, 'eye', 'Rope')).toEqual(['corwin 2', 'eric 1']);
    expect(table.item('eye', 'items', 'corwin_rope').notedBy).toBe('ana');
    expect(table.refusal('gm', 'item.use', { item: 'rope' }).detail).toMatch(
      /could be corwin_rope or eric_rope/,
    );
  });

  it.each([
    ['item.create', { name: 'RING', holder: 'corwin' }, 'name-taken'],
    ['item.create', { id: 'ring', name: 'Band', holder: 'corwin' }, 'id-taken'],
    ['item.amend', { item: 'arrows', name: 'Ring' }, 'name-taken'],
    ['item.create', { name: 'Band', holder: 'eric' }, 'not-your-character'],
    ['item.create', { name: 'Band', holder: 'party' }, 'gm-only'],
  ])("cannot take another item's place by %s of %j", (command, input, code) => {
    expect(newTable().refusal('ana', command, input).code).toBe(code);
  });

  it('may have the name or the id of a secret item, which the player must not learn of', () => {
    const table = newTable();
    table.send('gm', 'item.create', { id: 'jewel', name: 'Jewel', holder: 'dara', secret: true });
    table.send('ana', 'item.create', { id: 'jewel', name: 'Jewel', holder: 'corwin' });
    table.send('ana', 'item.destroy', { item: 'jewel' });
    expect(holdings(table, 'gm', 'Jewel')).toEqual(['dara 1']);
  });
});

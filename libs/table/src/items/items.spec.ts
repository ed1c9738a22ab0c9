import { RulesTable } from '@ledger/testing';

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
      ['ana'],
      ['ana', 'cy'],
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

  it('can be found out without its thief being named', () => {
    const table = afterTheft();
    table.send('ana', 'item.give', { item: 'arrows', to: 'corwin', quantity: 6, secret: true });
    table.send('gm', 'item.miss', { item: 'ring', to: ['ana', 'ben'] });
    expect(lastSentence(table, 'ben')).toBe('The stash turns out to be missing Ring');
    expect(['gm', 'ana', 'ben', 'cy'].map((by) => ring(table, by).holder)).toEqual([
      'corwin',
      'corwin',
      null,
      'party',
    ]);
    table.send('gm', 'item.miss', { item: 'arrows' });
    table.send('ben', 'item.use', { item: 'arrows' });
    expect([holdings(table, 'cy'), holdings(table, 'gm')]).toEqual([['party 13'], ['party 13', 'corwin 6']]);
    expect(table.refusal('gm', 'item.miss', { item: 'arrows' }).code).toBe('nothing-to-change');
  });

  it('of something that the table has never heard of is not made public without a warning', async () => {
    const table = newTable();
    table.send('gm', 'item.create', { name: 'Dagger', holder: 'corwin', secret: true });
    const item = table.view('gm', 'items').at(-1).id;
    table.send('gm', 'item.give', { item, to: 'eric', unnoticed: true });
    const quotes = async (input) =>
      (await table.offer('gm', 'item.miss', { item, holder: 'corwin', ...input })).quotes;
    expect(await quotes({})).toEqual([
      { kind: 'warning', text: 'The table does not know of Dagger yet, and will hear of it' },
    ]);
    expect(await quotes({ to: ['ana'] })).toEqual([]);
  });

  it('that is partly put back unseen loses nothing when someone who saw it reveals the rest', () => {
    const table = newTable();
    table.send('ana', 'item.give', { item: 'arrows', to: 'eric', quantity: 6, secret: true });
    const stolen = table.view('ben', 'items').at(-1).id;
    table.send('ben', 'item.give', { item: stolen, to: 'party', quantity: 4 });
    table.send('ana', 'item.reveal', { item: 'arrows' });
    expect(holdings(table, 'gm')).toEqual(['party 18', 'eric 2']);
  });

  it('for a friend names the player who did it', () => {
    const table = newTable();
    table.send('ana', 'item.give', { item: 'ring', to: 'eric', secret: true });
    expect(lastSentence(table, 'ben')).toBe('ana secretly gives Ring from the stash to Eric');
    expect(ring(table, 'gm').provenance[1].knownTo).toEqual(['ben', 'ana']);
  });

  it('keeps its id for the item that is gone, though another has that name', () => {
    const table = afterTheft();
    table.send('gm', 'item.create', { id: 'other', name: 'Ring', holder: 'eric' });
    table.send('ana', 'item.destroy', { item: 'ring' });
    expect(table.refusal('gm', 'item.destroy', { item: 'ring' }).code).toBe('item-gone');
  });

  it('is counted right through runs of secret and open changes', () => {
    const table = newTable();
    const take = (by: string, to: string, secret: boolean) =>
      table.send(by, 'item.give', { item: 'arrows', to, quantity: 2, secret });
    for (const secret of [true, true, false, false, true]) take('ana', 'corwin', secret);
    take('ben', 'eric', true);
    const counts = ['gm', 'ana', 'ben', 'cy'].map(
      (by) => table.refusal(by, 'item.use', { item: 'arrows', quantity: 99 }).detail,
    );
    expect(counts.map((detail) => Number(/\d+/.exec(detail)))).toEqual([8, 10, 14, 16]);
  });

  it('that a hidden NPC is handed tells its old holder only of the loss', () => {
    const table = newTable();
    table.send('ben', 'item.give', { item: 'ring', to: 'eric' });
    table.send('gm', 'item.give', { item: 'ring', to: 'spy' });
    expect(['ben', 'cy'].map((by) => ring(table, by).holder)).toEqual([null, 'eric']);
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
    expect(['gm', 'ana'].map((by) => ring(table, by).identifiedTo)).toEqual([[], ['ana']]);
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

  it('cannot take a name that a unique item had before, and marks whatever a player renames', () => {
    const table = newTable();
    table.send('ana', 'item.amend', { item: 'ring', name: 'Band' });
    expect(table.refusal('ana', 'item.amend', { item: 'arrows', name: 'Ring' }).code).toBe('name-taken');
    table.send('ben', 'item.give', { item: 'ring', to: 'eric' });
    expect(ring(table, 'eye').describedBy).toBe('ana');
  });

  it("can be restocked by its player, and the GM's items cannot", () => {
    const table = newTable();
    table.send('ana', 'item.create', { name: 'Bolts', holder: 'corwin', quantity: 20 });
    table.send('ana', 'item.gain', { item: 'bolts', quantity: 10 });
    expect(holdings(table, 'eye', 'Bolts')).toEqual(['corwin 30']);
    expect(table.refusal('ana', 'item.gain', { item: 'ring', quantity: 1 }).code).toBe('gm-only');
  });

  it('may have the name or the id of a secret item, which the player must not learn of', () => {
    const table = newTable();
    table.send('gm', 'item.create', { id: 'jewel', name: 'Jewel', holder: 'dara', secret: true });
    table.send('ana', 'item.create', { id: 'jewel', name: 'Jewel', holder: 'corwin' });
    table.send('ana', 'item.destroy', { item: 'jewel' });
    expect(holdings(table, 'gm', 'Jewel')).toEqual(['dara 1']);
  });
});

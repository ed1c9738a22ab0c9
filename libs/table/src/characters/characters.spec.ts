import { RulesTable } from '@ledger/testing';

function seated() {
  const table = new RulesTable([]);
  table.send('gm', 'character.create', { name: 'Corwin', player: 'ana', hitPoints: 40, xp: 700, level: 2 });
  table.send('gm', 'character.create', { name: 'Brand', kind: 'npc', hitPoints: 33, xp: 9 });
  return table;
}

const corwin = { character: 'corwin' };
const brand = { character: 'brand' };

describe('a sheet', () => {
  it("shows everyone a player character's numbers", () => {
    expect(seated().item('eye', 'characters', 'corwin')).toEqual({
      id: 'corwin',
      name: 'Corwin',
      label: 'Corwin',
      stats: {},
      resources: {},
      rolls: {},
      kind: 'pc',
      player: 'ana',
      hitPoints: { current: 40, max: 40, temporary: 0 },
      xp: 700,
      level: 2,
      nextLevel: { level: 3, xp: 900, reached: false },
      conditions: [],
      open: true,
      retired: false,
    });
  });

  it("keeps an NPC's numbers and rolls from the players until it is opened", () => {
    const table = seated();
    table.send('gm', 'dice.roll', { ...brand, formula: '1d20', rolled: { roll: [7] } });
    table.send('gm', 'character.damage', { ...brand, amount: 3 });
    const closed = {
      id: 'brand',
      name: 'Brand',
      label: 'Brand',
      kind: 'npc',
      player: null,
      conditions: [],
      open: false,
      retired: false,
    };
    expect(table.item('ana', 'characters', 'brand')).toEqual(closed);
    expect(table.feed('ana').slice(-3)).toEqual(['sealed', 'sealed', 'sealed']);

    table.send('gm', 'character.open-sheet', brand);
    expect(table.item('ana', 'characters', 'brand')).toMatchObject({
      hitPoints: { current: 30 },
      xp: 9,
      level: 1,
    });
    expect(
      table
        .feed('ana')
        .slice(-4)
        .map(({ text }) => text),
    ).toEqual([
      'Brand starts at level 1 with 33 hit points and 9 XP',
      'Brand rolls 1d20 with real dice: 7',
      'Brand loses 3 hit points',
      "Brand's sheet is opened to everyone",
    ]);

    table.send('gm', 'character.open-sheet', { ...brand, open: false });
    expect(table.item('ana', 'characters', 'brand')).toEqual(closed);
    expect(table.refusal('gm', 'character.open-sheet', corwin).code).toBe('sheet-always-open');
  });

  it('passes, with its secrets, to whoever the GM assigns', () => {
    const table = seated();
    table.send('gm', 'character.assign', { ...brand, player: 'ben' });
    expect(table.item('ben', 'characters', 'brand').xp).toBe(9);
    expect(table.item('ana', 'characters', 'brand').xp).toBeUndefined();
    table.send('gm', 'character.assign', { ...brand, player: null });
    expect(table.refusal('ben', 'character.spend-xp', { ...brand, amount: 1 }).code).toBe(
      'not-your-character',
    );
    expect(table.refusal('gm', 'character.assign', { ...brand, player: 'eye' }).code).toBe(
      'observer-cannot-play',
    );
    expect(table.refusal('gm', 'character.assign', { ...brand, player: 'nobody' }).code).toBe(
      'unknown-member',
    );
  });

  it('is amended by changes, and a lower maximum caps the hit points', () => {
    const table = seated();
    const input = { ...corwin, name: 'Carl Corey', hitPoints: 25, xp: 1000, level: 2, reason: 'amnesia' };
    expect(table.send('gm', 'character.amend', input)[1].data.changes).toEqual({
      max: -15,
      current: -15,
      xp: 300,
    });
    expect(
      table
        .feed('eye')
        .slice(-2)
        .map(({ text }) => text),
    ).toEqual([
      'Corwin is now called Carl Corey (amnesia)',
      "Carl Corey's sheet is amended: maximum hit points -15, hit points -15 and XP +300 (amnesia)",
    ]);
    table.send('gm', 'character.amend', { ...corwin, currentHitPoints: -2, temporaryHitPoints: 4, level: 3 });
    expect(table.item('eye', 'characters', 'corwin')).toMatchObject({
      hitPoints: { current: -2, max: 25, temporary: 4 },
      xp: 1000,
      level: 3,
    });
    expect(table.refusal('gm', 'character.amend', { ...corwin, currentHitPoints: 26 }).code).toBe(
      'above-maximum',
    );
    expect(table.refusal('gm', 'character.amend', corwin).kind).toBe('malformed');
  });

  it('can be given hit points later', () => {
    const table = seated();
    table.send('gm', 'character.create', { name: 'Seaga' });
    expect(table.refusal('gm', 'character.amend', { character: 'seaga', currentHitPoints: 3 }).code).toBe(
      'no-hit-points',
    );
    table.send('gm', 'character.amend', { character: 'seaga', hitPoints: 12 });
    expect(table.item('eye', 'characters', 'seaga').hitPoints).toEqual({
      current: 12,
      max: 12,
      temporary: 0,
    });
  });

  it('takes no more play once retired, until brought back', () => {
    const table = seated();
    table.send('gm', 'character.retire', corwin);
    expect(table.refusal('ana', 'dice.roll', { ...corwin, formula: 'd6' }).code).toBe('character-retired');
    expect(table.refusal('gm', 'character.retire', corwin).code).toBe('character-retired');
    table.send('gm', 'character.retire', { ...corwin, retired: false });
    expect(table.refusal('gm', 'character.retire', { ...corwin, retired: false }).code).toBe('not-retired');
  });

  it('holds a condition once, whatever its letter case', () => {
    const table = seated();
    for (const condition of ['Blinded', 'prone'])
      table.send('ana', 'character.add-condition', { ...corwin, condition });
    expect(table.refusal('ana', 'character.add-condition', { ...corwin, condition: 'PRONE' }).code).toBe(
      'condition-present',
    );
    table.send('ana', 'character.remove-condition', { ...corwin, condition: 'blinded' });
    expect(table.item('eye', 'characters', 'corwin').conditions).toEqual(['prone']);
    expect(
      table.refusal('ana', 'character.remove-condition', { ...corwin, condition: 'blinded' }).detail,
    ).toBe('Corwin is not blinded.');
  });
});

describe('XP', () => {
  it('can be spent to the last point and no further', () => {
    const table = seated();
    table.send('gm', 'character.award-xp', { ...corwin, amount: 50 });
    expect(table.refusal('ana', 'character.spend-xp', { ...corwin, amount: 751 }).detail).toBe(
      'Corwin has 750 XP and cannot spend 751.',
    );
    table.send('ana', 'character.spend-xp', { ...corwin, amount: 750 });
    expect(table.item('eye', 'characters', 'corwin').xp).toBe(0);
  });

  it('is awarded by the GM alone, up to a billion', () => {
    const table = seated();
    expect(table.refusal('ana', 'character.award-xp', { ...corwin, amount: 1 }).code).toBe('gm-only');
    table.send('gm', 'character.award-xp', { ...corwin, amount: 999_999_300 });
    expect(table.refusal('gm', 'character.award-xp', { ...corwin, amount: 1 }).code).toBe('too-much-xp');
  });
});

describe('a change of kind', () => {
  const texts = (table, count) =>
    table
      .feed('eye')
      .slice(-count)
      .map((event) => event.text ?? event);

  it("seals a new NPC's numbers from then on, and leaves what was public", () => {
    const table = seated();
    table.send('gm', 'character.damage', { ...corwin, amount: 3 });
    table.send('gm', 'character.amend', { ...corwin, kind: 'npc', hitPoints: 90, reason: 'he has 90' });
    table.send('gm', 'character.damage', { ...corwin, amount: 4 });
    expect(texts(table, 4)).toEqual([
      'Corwin loses 3 hit points',
      'Corwin is now an NPC',
      'sealed',
      'sealed',
    ]);
    expect(table.item('eye', 'characters', 'corwin')).not.toHaveProperty('hitPoints');
    expect(table.item('ana', 'characters', 'corwin').hitPoints.current).toBe(33);
  });

  it("shows a former NPC's numbers as they are now, and nothing of what they were", () => {
    const [one, other] = [5, 9].map((amount) => {
      const table = seated();
      table.send('gm', 'character.damage', { ...brand, amount });
      table.send('gm', 'character.amend', {
        ...brand,
        kind: 'pc',
        currentHitPoints: 28,
        reason: `was down ${amount}`,
      });
      return table;
    });
    expect(one.everything('eye')).toEqual(other.everything('eye'));
    expect(one.item('eye', 'characters', 'brand')).toMatchObject({ kind: 'pc', hitPoints: { current: 28 } });
  });

  it('closes a sheet that was once opened, and is refused if it changes nothing', () => {
    const table = seated();
    table.send('gm', 'character.open-sheet', brand);
    for (const kind of ['pc', 'npc']) table.send('gm', 'character.amend', { ...brand, kind });
    expect(table.item('eye', 'characters', 'brand').open).toBe(false);
    expect(table.refusal('gm', 'character.amend', { ...brand, kind: 'npc' }).code).toBe('nothing-to-change');
  });
});

import { RulesTable } from '@ledger/testing';

const mira = { character: 'mira' };

function party(rules?: number) {
  const table = new RulesTable([], { rules });
  table.send('gm', 'character.create', { name: 'Mira', player: 'ana', hitPoints: 30 });
  table.send('gm', 'character.create', { name: 'Dragon', kind: 'npc' });
  return table;
}

const rollsOf = (table, by, id) => Object.keys(table.item(by, 'characters', id).rolls);

describe('a saved roll with a secret prefix', () => {
  const steal = { name: 'Steal', formula: '/gr 1d20+7 # steal from Tor' };

  it("is known only to the GM and the character's player, as it is saved, rolled, copied and removed", () => {
    const tables = [steal, { name: 'Pray', formula: '!br 2d6' }].map((roll) => {
      const table = party();
      for (const character of ['mira', 'dragon'])
        table.send('gm', 'character.save-roll', { character, ...roll });
      table.send('gm', 'character.open-sheet', { character: 'dragon' });
      table.send('ana', 'dice.roll', { ...mira, saved: roll.name });
      table.send('gm', 'character.create', { name: 'Twin', copyOf: 'mira' });
      expect(rollsOf(table, 'ana', 'mira')).toEqual([roll.name.toLowerCase()]);
      expect(rollsOf(table, 'gm', 'twin')).toEqual([roll.name.toLowerCase()]);
      table.send('ana', 'character.save-roll', { ...mira, name: roll.name, formula: null });
      return table;
    });
    expect(tables[0].everything('ben')).toEqual(tables[1].everything('ben'));
  });

  it('takes the open roll of its name off the sheet that others see', () => {
    const table = party();
    table.send('ana', 'character.save-roll', { ...mira, name: 'Steal', formula: '1d20' });
    table.send('ana', 'character.save-roll', { ...mira, ...steal });
    expect(table.feed('ben').slice(-2)).toMatchObject([
      { text: 'Mira no longer keeps a roll for Steal' },
      'sealed',
    ]);
    expect(rollsOf(table, 'ben', 'mira')).toEqual([]);
    table.send('ana', 'character.save-roll', { ...mira, name: 'Steal', formula: '1d20' });
    expect(rollsOf(table, 'ben', 'mira')).toEqual(['steal']);
  });

  it('was public under rules version 2', () => {
    expect(party(2).send('ana', 'character.save-roll', { ...mira, ...steal })[0].audience).toBe('everyone');
  });
});

describe('a gift to a closed sheet', () => {
  const gift = { ...mira, to: 'dragon', resource: 'Breath', amount: 3 };

  function tableWhere(resources: object[], rules?: number) {
    const table = party(rules);
    table.send('gm', 'character.gain', { ...mira, resource: 'Breath', amount: 5 });
    for (const resource of resources)
      table.send('gm', 'character.set-resource', { character: 'dragon', ...resource });
    return table;
  }

  it('looks the same to the giver whatever room there is, and the receiver keeps what fits', async () => {
    const seen = [];
    for (const [had, has, sentence] of [
      [0, 3, 'Dragon receives 3 Breath from Mira'],
      [2, 3, 'Dragon receives 1 Breath from Mira, and has no room for 2 more'],
      [3, 3, 'Dragon receives 0 Breath from Mira, and has no room for 3 more'],
    ]) {
      const table = tableWhere([{ resource: 'Breath', amount: had, max: 3 }]);
      const offer = await table.offer('ana', 'character.give', gift);
      table.send('ana', 'character.give', gift);
      expect(table.feed('gm').at(-1).text).toBe(sentence);
      expect(table.item('gm', 'characters', 'dragon').resources.breath.current).toBe(has);
      seen.push([offer, table.everything('ana')]);
    }
    expect(seen.slice(1)).toEqual([seen[0], seen[0]]);
  });

  it('adds nothing to one that is full of other things', () => {
    const table = tableWhere(Array.from({ length: 100 }, (_, n) => ({ resource: `Gem ${n}` })));
    table.send('ana', 'character.give', gift);
    expect(table.item('gm', 'characters', 'dragon').resources.breath).toBeUndefined();
  });

  it('is still refused to the GM, and was to anyone under rules version 2', () => {
    const full = [{ resource: 'Breath', max: 3 }];
    expect(tableWhere(full).refusal('gm', 'character.give', gift).code).toBe('no-room');
    expect(tableWhere(full, 2).refusal('ana', 'character.give', gift).code).toBe('no-room');
  });
});

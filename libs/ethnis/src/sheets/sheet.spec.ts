import { EthnisTable } from '@test/ethnis-table';

describe('a sheet', () => {
  it('changes only in the fields given', () => {
    const table = new EthnisTable();
    table.gm('set-sheet', { character: 'mara', plot: 2 });
    table.gm('set-sheet', { character: 'mara', rfx: 8 });
    expect(table.sheet('mara')).toMatchObject({ rfx: 8, skills: { Athletics: 2 }, plot: 2 });
  });

  it("is the Narrator's for an NPC, until it is opened", () => {
    const table = new EthnisTable();
    table.gm('set-sheet', { character: 'warden', statblock: 'Armor 3', behaviors: 'Guards\r\n\r\nCharges' });
    expect(table.sheet('warden', 'ana')).toBeUndefined();
    table.send('gm', 'character.open-sheet', { character: 'warden' });
    expect(table.sheet('warden', 'ana')).toMatchObject({
      boss: true,
      statblock: 'Armor 3',
      behaviors: ['Guards', 'Charges'],
    });
  });

  it('refuses a Boss who is a player character, and a Skill named twice', () => {
    const table = new EthnisTable();
    expect(table.gmNo('set-sheet', { character: 'mara', boss: true }).code).toBe('not-an-npc');
    expect(table.gmNo('set-sheet', { character: 'mara', skills: { lore: 1, Lore: 2 } }).detail).toBe(
      'skills names "lore" twice.',
    );
  });
});

it('tells what was entered on a sheet, and nothing else', () => {
  const table = new EthnisTable();
  table.gm('set-sheet', { character: 'mara', rfx: 8, skills: { Stealth: -1, Athletics: 3 } });
  expect(table.feed('gm').at(-1)).toMatchObject({
    text: "Mara's Ethnis sheet is set: RFX 8, Athletics +3 and Stealth -1",
  });
});

import { Amber, rollOf } from '@test/amber';
import { RulesTable } from '@ledger/testing';
import { trump } from '../index.js';

const settings = (diceDialect: string, psychicDamage?: string | null) => ({
  settings: { diceDialect, ...(psychicDamage !== undefined && { trump: { psychicDamage } }) },
});

it('reads psychicDamage in the dialect that is set with it', () => {
  const table = new RulesTable([trump], settings('roll20', '1d6r1'));
  expect(table.refusal('gm', 'campaign.configure', settings('avrae', '1d6r1')).detail).toContain(
    'Avrae has no r',
  );
  table.send('gm', 'campaign.configure', settings('foundry', '1d6x5'));
  table.send('gm', 'campaign.configure', settings('auto', null));
});

it('refuses a dialect that would break psychicDamage or change its meaning, unless it is set again', () => {
  const table = new RulesTable([trump], settings('roll20', '1d6r1'));
  const refusalOf = (dialect: string) => table.refusal('gm', 'campaign.configure', settings(dialect)).detail;
  expect(refusalOf('auto')).toContain('settings.trump.psychicDamage cannot be rolled');
  expect(refusalOf('foundry')).toContain('would change from 1d6rr1 to 1d6ro1');
  table.send('gm', 'campaign.configure', settings('foundry', '1d6rr1'));
  table.send('gm', 'campaign.configure', settings('avrae'));
});

it("rolls a pending attack's damage as it was meant, whatever the dialect has become", () => {
  const amber = new Amber().link();
  amber.send('gm', 'campaign.configure', settings('foundry'));
  const declared = { character: 'eric', contact: 'link', id: 'crush', rolled: { attack: [20] } };
  amber.rule('attack', { ...declared, damage: '1d6cs>4+2' });
  amber.send('gm', 'campaign.configure', settings('auto'));
  const events = amber.rule('defend', {
    character: 'corwin',
    contest: 'crush',
    rolled: { defense: [1], damage: [5] },
  });
  expect(rollOf(events, 'damage')).toMatchObject({ formula: '1d6cs>=5+2', total: 3 });
});

it("reads a stat in the damage as the attacker's, when they attack", () => {
  const amber = new Amber().link();
  const setCharisma = (cha) => amber.send('gm', 'character.set-stats', { character: 'eric', stats: { cha } });
  amber.send('gm', 'campaign.configure', settings('auto', '1d6+@cha'));
  setCharisma(4);
  amber.rule('attack', { character: 'eric', contact: 'link', id: 'crush', rolled: { attack: [20] } });
  setCharisma(0);
  const rolled = { defense: [1], damage: [5] };
  const events = amber.rule('defend', { character: 'corwin', contest: 'crush', rolled });
  expect(rollOf(events, 'damage')).toMatchObject({ formula: '1d6+4[cha]', total: 9 });
});

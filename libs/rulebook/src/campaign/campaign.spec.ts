import { RulesTable } from '@ledger/testing';
import { mergeSettings } from './settings.js';
import { memberOf } from './state.js';

describe('a campaign', () => {
  it('is created once', () => {
    const again = { id: 'again', name: 'Again' };
    expect(new RulesTable([]).refusal('admin', 'campaign.create', again).code).toBe('already-created');
  });

  it('has at most 500 members', () => {
    const table = new RulesTable([]);
    for (let count = 6; count <= 500; count++)
      table.send('gm', 'member.add', { name: `m${count}`, role: 'observer' });
    expect(table.refusal('gm', 'member.add', { name: 'Late', role: 'observer' }).code).toBe(
      'too-many-members',
    );
  });

  it('numbers the members whose names look alike, and lets whoever had the name first keep it', () => {
    const table = new RulesTable([]);
    table.send('gm', 'member.add', { id: 'first', name: 'Zoe', role: 'player' });
    table.send('gm', 'member.revoke', { member: 'first' });
    table.send('gm', 'member.add', { id: 'second', name: 'ZOE', role: 'player' });
    table.send('gm', 'member.add', { id: 'third', name: 'Zoe (2)', role: 'player' });
    table.send('gm', 'member.rename', { member: 'gm', name: 'Zoe' });
    const labels = ['first', 'second', 'third', 'gm'].map((id) => memberOf(table.state, id).label);
    expect(labels).toEqual(['Zoe', 'ZOE (2)', 'Zoe (2) (2)', 'Zoe (3)']);
  });

  it('keeps one GM, and counts no player or revoked GM as one', () => {
    const table = new RulesTable([]);
    expect(table.refusal('gm', 'member.revoke', { member: 'gm' }).code).toBe('last-gm');
    table.send('gm', 'member.add', { name: 'Oberon', role: 'gm' });
    table.send('oberon', 'member.revoke', { member: 'gm' });
    expect(table.refusal('oberon', 'member.revoke', { member: 'oberon' }).code).toBe('last-gm');
  });

  it("merges a rule set's house rules, and replaces any other setting", () => {
    const chosen = { tableDice: 'gm', trump: { gateDc: 12, xpOnFailure: true } };
    expect(mergeSettings(chosen, { tableDice: 'all', trump: { gateDc: 15 } })).toEqual({
      tableDice: 'all',
      trump: { gateDc: 15, xpOnFailure: true },
    });
  });
});

it('tells which settings changed, and takes none as no change', () => {
  const table = new RulesTable([]);
  expect(table.refusal('gm', 'campaign.configure', { settings: {} }).code).toBe('invalid-input');
  table.send('gm', 'campaign.configure', { settings: { tableDice: 'all' } });
  expect(table.feed('eye').at(-1)).toMatchObject({
    text: 'The campaign sets “Who may enter real dice” to everyone',
  });
});

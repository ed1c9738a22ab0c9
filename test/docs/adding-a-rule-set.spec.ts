import { readFileSync } from 'node:fs';
import { showItem, verifyStored } from '@ledger/ledger';
import { Rulebook } from '@ledger/rulebook';
import { tableRules } from '@ledger/table';
import { LedgerTable } from '@test/ledger-table';
import { RulesTable } from '@test/rules-table';
import { luck } from '../../examples/luck/luck.js';

const CORWIN = { name: 'Corwin', player: 'ana' };
const rolling = (...faces) => ({ character: 'corwin', rolled: { luck: faces } });

function tableAfter(...rolls) {
  const table = new RulesTable([luck]);
  table.send('gm', 'character.create', CORWIN);
  for (const faces of rolls) table.send('gm', 'luck.test', rolling(...faces));
  return table;
}

describe("the guide's rule set", () => {
  it('is the code that the guide shows', () => {
    expect(readFileSync('docs/adding-a-rule-set.md', 'utf8')).toContain(
      readFileSync('examples/luck/luck.ts', 'utf8'),
    );
  });

  it("adds its refusal's code to the rulebook's", () => {
    expect(new Rulebook(tableRules, []).refusalCodes).not.toContain('out-of-luck');
    expect(new Rulebook(tableRules, [luck]).refusalCodes).toContain('out-of-luck');
  });

  it('is lucky on 9 the first time, and not the second', () => {
    const table = tableAfter([4, 5], [4, 5]);
    expect(
      table
        .feed('ben')
        .slice(-4)
        .map((event) => event.text ?? event),
    ).toEqual(['sealed', 'Corwin is lucky', 'sealed', 'Corwin is unlucky']);
    expect(table.item('ben', 'characters', 'corwin').luck).toEqual({ points: 7 });
  });

  it('runs out after nine tests', () => {
    const table = tableAfter(...Array(9).fill([1, 1]));
    expect(table.refusal('ana', 'luck.test', { character: 'corwin' }).detail).toBe(
      'Corwin has no Luck left.',
    );
  });

  it('quotes its price and names its dice beforehand', async () => {
    expect(await tableAfter([1, 1]).offer('gm', 'luck.test', { character: 'corwin' })).toMatchObject({
      status: 'allowed',
      quotes: [{ kind: 'cost', text: "1 of Corwin's 8 Luck" }],
      dice: [{ purpose: 'luck', formula: '2d6' }],
    });
  });

  it('keeps the roll from the other players', () => {
    const [low, high] = [tableAfter([1, 1]), tableAfter([3, 6])];
    expect(low.everything('ben')).toEqual(high.everything('ben'));
    expect(low.everything('ana')).not.toEqual(high.everything('ana'));
  });

  it('gets undo, blockers and verification from the ledger', async () => {
    const rulebook = new Rulebook(tableRules, [luck]);
    const table = await LedgerTable.create({ rulebook });
    await table.send('gm', 'character.create', CORWIN);
    const first = await table.send('gm', 'luck.test', rolling(1, 1));
    const second = await table.send('gm', 'luck.test', rolling(4, 5));

    // With the first test undone Luck would be 9, and the second would have been lucky.
    await expect(table.send('gm', 'ledger.undo', { entry: first.seq })).rejects.toMatchObject({
      particulars: { blockers: [second.seq] },
    });
    await table.send('gm', 'ledger.undo');
    await table.send('ana', 'luck.test', { character: 'corwin' });
    const reading = await table.read();
    expect(await showItem(reading, rulebook.views.get('characters'), 'corwin')).toMatchObject({
      luck: { points: 7 },
    });
    expect(await verifyStored(reading)).toMatchObject({
      sound: true,
      unchecked: 0,
      draws: { checked: 1, entered: 2 },
    });
    await table.close();
  });
});

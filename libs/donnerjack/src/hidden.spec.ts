import { donnerjack } from '@ledger/donnerjack';
import { attack, PANTHEON, run } from '@test/donnerjack-table';
import { RulesTable } from '@ledger/testing';

const STEPS = [
  { action: 'haque', attribute: 'will' },
  { action: 'attack', attribute: 'will' },
];

function pantheon() {
  const table = new RulesTable([donnerjack]);
  for (const [command, input] of PANTHEON) table.send('gm', command, input);
  return table;
}

/** Prepares a god in full. `word` is in the name and the id of each of its things. */
function prepared(name: string, word: string, will: number) {
  const table = pantheon();
  const send = (command, input) => table.send('gm', `donnerjack.${command}`, { character: name, ...input });
  table.send('gm', 'character.create', { id: name, name, kind: 'npc', hidden: true });
  table.send('gm', 'character.create', { name: 'Master', kind: 'npc', hidden: true });
  send('set-sheet', { attributes: { will }, hoard: 30, patron: 'master' });
  send('award-points', { amount: will });
  send('grant-persona', { name: word });
  send('buy-persona', { id: `${word}-2`, name: `${word} 2`, tier: 'demi' });
  send('amend-persona', { character: undefined, persona: word, url: `${word}.example` });
  send('manifest', { name: `${word} Form`, personae: [word] });
  send('grant-proge', { name: `${word} Hound` });
  send('buy-algorithm', { name: word, steps: STEPS });
  send('grant-favor', { character: undefined, debtor: 'earthma', creditor: name, points: 3 });
  send('move', { place: 'deep-fields' });
  send('mark-moire', {});
  return table;
}

describe('a hidden god', () => {
  it('is prepared in full, and leaves no mark on what a player sees, tries or makes', () => {
    const [one, other] = [prepared('lich', 'night', 90), prepared('dragon', 'flame', 1)];
    const learnt = (table) => [
      table.refusal('ana', 'donnerjack.declare', { actor: 'seaga', ...attack('will', 'lich') }),
      table.refusal('ana', 'donnerjack.declare', { actor: 'seaga', ...attack('will', 'night-form') }),
      table.refusal('ana', 'donnerjack.manifest', { character: 'seaga', personae: ['night'] }),
      table.refusal('ana', 'donnerjack.grant-favor', { debtor: 'seaga', creditor: 'lich', points: 1 }),
      table.send('ana', 'donnerjack.buy-persona', {
        character: 'seaga',
        id: 'night',
        name: 'Night',
        tier: 'demi',
      }),
      table.send('ana', 'donnerjack.manifest', { character: 'seaga', name: 'Lich', personae: ['night'] }),
      table.everything('ana'),
    ];
    expect(learnt(one)).toEqual(learnt(other));
    expect(one.refusal('gm', 'character.reveal', { character: 'lich' }).code).toBe('id-taken');
  });

  it('shows to the GM, unranked, and takes no part in play', () => {
    const table = prepared('lich', 'night', 90);
    expect(table.item('gm', 'characters', 'lich').donnerjack).toMatchObject({
      // 30 and 90, less a demi Persona's 10 and an algorithm's 2.
      hoard: 108,
      ranks: null,
      personae: expect.arrayContaining([expect.objectContaining({ name: 'night', status: 'manifest' })]),
    });
    for (const [command, input] of [
      ['declare', { actor: 'night-form', action: 'pass' }],
      ['destroy', { target: 'night-form' }],
      ['place-persona', { persona: 'night', status: 'lost' }],
      ['set-sheet', { character: 'seaga', patron: 'lich' }],
      ['grant-favor', { debtor: 'seaga', creditor: 'lich', points: 1 }],
    ])
      expect(table.refusal('gm', `donnerjack.${command}`, input).detail).toMatch(/^lich is still hidden/);
  });

  it('is named by its aliases in a command, which records only ids', () => {
    const table = pantheon();
    table.send('gm', 'character.create', { name: 'Imp', count: 2, kind: 'npc', hidden: true });
    table.send('gm', 'donnerjack.grant-persona', { character: 'imp-2', name: 'Night' });
    table.send('gm', 'character.reveal', { character: 'imp-2' });
    const { id, personae } = {
      id: table.idOf('imp-2'),
      ...table.item('gm', 'characters', 'imp-2').donnerjack,
    };
    const recorded = (name, input) =>
      table.rulebook.withIds(table.rulebook.commands.get(name), input, {
        state: table.state,
        sender: { id: 'gm', role: 'gm' },
        seq: 1,
      });
    expect(recorded('donnerjack.declare', { actor: 'imp-2', action: 'manifest', persona: 'night' })).toEqual({
      actor: id,
      action: 'manifest',
      persona: personae[0].id,
    });
    expect(`${id} ${personae[0].id}`).toMatch(/^npc-\w{8} persona-\w{8}$/);
  });

  it('is ranked and can act once revealed, while its Patron stays hidden', () => {
    const table = prepared('lich', 'night', 90);
    table.send('gm', 'character.reveal', { character: 'lich' });
    const { donnerjack: sheet } = table.item('ana', 'characters', 'lich');
    expect(sheet).toMatchObject({ ranks: { will: 1 }, patron: null, place: 'deep-fields', moire: true });
    expect([sheet.personae.length, sheet.avatars.length, sheet.proges.length, sheet.hoard]).toEqual([
      2,
      1,
      1,
      undefined,
    ]);
    table.send('ana', 'donnerjack.declare', { actor: 'seaga', ...attack('will', 'night-form') });
    table.send('gm', 'donnerjack.declare', { actor: 'lich', ...run('night', { target: 'seaga' }) });
    table.send('gm', 'donnerjack.resolve-tick');
    expect(table.feed('eye').map(({ text }) => text)).toContainEqual(
      expect.stringMatching(/^Seaga attacks lich's avatar night Form/),
    );
  });
});

describe('what another god keeps secret', () => {
  it("does not show in the id of a player's algorithm", () => {
    const bought = (bens) => {
      const table = pantheon();
      table.send('ben', 'donnerjack.buy-algorithm', { character: 'skyga', name: bens, steps: STEPS });
      table.send('ana', 'donnerjack.buy-algorithm', {
        character: 'seaga',
        id: 'thunder',
        name: 'Thunder',
        steps: STEPS,
      });
      table.send('ana', 'donnerjack.declare', { actor: 'seaga', ...run('thunder', { target: 'skyga' }) });
      return table;
    };
    const one = bought('Thunder');
    expect(one.everything('ana')).toEqual(bought('Rain').everything('ana'));
    expect(one.refusal('gm', 'donnerjack.remove-algorithm', { algorithm: 'thunder' }).detail).toMatch(
      /could mean Skyga's \(algorithm-\w+\) or Seaga's \(algorithm-\w+\)/,
    );
  });

  it('does not show in whether a withdrawal ends the conflict', () => {
    const withdrawn = (command, input) => {
      const table = pantheon();
      table.send('ana', 'donnerjack.declare', { actor: 'seaga', action: 'pass' });
      table.send('gm', command, input);
      table.send('ana', 'donnerjack.cancel-declaration', { actor: 'seaga' });
      return table.everything('ana');
    };
    expect(withdrawn('donnerjack.declare', { actor: 'earthma', action: 'pass' })).toEqual(
      withdrawn('note.add', { text: 'Earthma sleeps.', visibility: 'blind' }),
    );
  });

  it("does not show in the number of an auction's notices, or in the place of one's own", () => {
    const closed = (debtors: string[]) => {
      const table = pantheon();
      const send = (command, input) => table.send('gm', `donnerjack.${command}`, input);
      for (const name of 'abcde') table.send('gm', 'character.create', { name, player: 'cy' });
      for (const debtor of [...debtors, 'skyga'])
        send('grant-favor', { debtor, creditor: 'earthma', points: 1 });
      send('grant-persona', { character: 'seaga', name: 'Lot' });
      send('place-persona', { persona: 'lot', status: 'lost' });
      send('open-auction', { id: 'sale', persona: 'lot', bidders: ['earthma'] });
      send('bid', { auction: 'sale', character: 'earthma', amount: 500 });
      send('close-auction', { auction: 'sale' });
      return table.everything('ben');
    };
    expect(closed([...'abcde'])).toEqual(closed([...'aaaaa']));
  });
});

import {
  cardsDrawn,
  characterId,
  CharacterInput,
  controllerOf,
  id,
  idIn,
  listOf,
  refuse,
  RequiredField,
  sheet,
  withChoices,
  words,
  z,
} from '@ledger/rules';
import { knocked, knocking, playVault, vault } from '@test/vault';

const picking = (type) => {
  class PickInput extends CharacterInput {
    @RequiredField(type, 'A key') key!: string;
  }
  const command = knocking((context) => context.emit(knocked, { times: 1 }));
  return { pick: { ...command, name: 'vault.pick', input: PickInput, sender: controllerOf('character') } };
};

describe("an outside game's choices", () => {
  const ownKeys = picking(
    withChoices(id, (_, { character }) => words(character ? [`key-of-${character}`] : [])),
  );

  it('are listed only for someone who may send that input', async () => {
    const table = playVault(ownKeys);
    const listed = (by) => table.choices(by, 'vault.pick', 'key', { character: 'fox' });
    expect([await listed('ana'), await listed('gm'), await listed('ben')]).toEqual([
      ['key-of-fox'],
      ['key-of-fox'],
      [],
    ]);
  });

  it('may wait for another field, without closing the command', async () => {
    const table = playVault(ownKeys);
    const status = async (by) => (await table.offer(by, 'vault.pick', {}, { partial: true })).status;
    expect([await status('ana'), await status('ben')]).toEqual(['incomplete', 'refused']);
  });

  it('must come from a collection that there is', () => {
    expect(() => playVault(picking(idIn('keys')))).toThrow(
      'vault.pick takes an id in "keys", which is no collection',
    );
  });
});

it("closes an outside game's sheet with the rest of an NPC's", () => {
  const table = playVault({
    own: sheet({ shape: z.strictObject({ picks: z.int() }), show: () => ({ picks: 2 }) }),
  });
  table.send('gm', 'character.create', { name: 'Hound', kind: 'npc' });
  const picks = (by, character) => table.item(by, 'characters', character).vault?.picks;
  expect([picks('ben', 'fox'), picks('ben', 'hound'), picks('gm', 'hound')]).toEqual([2, undefined, 2]);
  table.send('gm', 'character.open-sheet', { character: 'hound' });
  expect(picks('ben', 'hound')).toBe(2);
});

it('spends a seed without an outside game that follows draws of cards', () => {
  const table = playVault({ drawing: vault.on(cardsDrawn, (own) => ({ ...own, knocks: -1 })) });
  const before = vault.of(table.state);
  expect(table.send('admin', 'ledger.spend-seeds', { seeds: ['open'] })[1].type).toBe('cards.drawn');
  expect(vault.of(table.state)).toEqual(before);
});

it('takes real cards only if they are as many as the draw, from the pile, and all different', () => {
  const drawing = (entered) => () =>
    playVault({ knock: knocking((context) => void context.pile('key', ['a', 'b', 'c'], 2, entered).draw()) });
  expect(drawing(['c', 'a'])).not.toThrow();
  for (const entered of [['a'], ['a', 'b', 'c'], ['a', 'a'], ['a', 'z']])
    expect(drawing(entered)).toThrow('Enter 2 cards that can be drawn, with none twice.');
});

it('refuses an offer before a list of several is filled in, if the rule does', async () => {
  class SeatInput {
    @RequiredField(listOf(characterId, { min: 2, max: 4 }), 'Who') seats!: string[];
  }
  const seat = { ...knocking(() => refuse('too-loud', 'Not now.')), name: 'vault.seat', input: SeatInput };
  const { status, refusal } = await playVault({ seat }).offer('gm', 'vault.seat', {}, { partial: true });
  expect([status, refusal.message]).toEqual(['refused', 'Not now.']);
});

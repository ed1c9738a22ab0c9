import {
  command,
  definitionsIn,
  DrawingInput,
  event,
  GmField,
  unusedIf,
  oneOf,
  OptionalField,
  refuse,
  refuseInSecret,
  RequiredField,
  WORK_LIMITS,
  characterId,
  whole,
} from '@ledger/rulebook';
import { activeCharacter, controllerOf } from '@ledger/table';
import { RulesTable } from '@ledger/testing';
import { z } from 'zod';

const cast = event({
  type: 'magic.cast',
  summary: 'A spell',
  shape: z.strictObject({}),
  text: () => 'A spell',
});

class CastInput extends DrawingInput {
  @RequiredField(characterId, 'Who') character!: string;
  @RequiredField(oneOf(['bolt', 'ward', 'wish']), 'What') spell!: string;
  @OptionalField(unusedIf(characterId, ({ spell }) => spell === 'ward' && 'has no use in a ward'), 'At whom')
  target?: string;
  @GmField(whole(1, 9), 'How hard') difficulty?: number;
}

let decisions = 0;
let faceSeen = false;

/** A bolt needs a target, a ward takes none, and a wish costs 100 XP. An NPC with 13 XP is secretly immune. */
const castSpell = command({
  name: 'magic.cast',
  summary: 'Cast a spell',
  input: CastInput,
  sender: controllerOf('character'),
  decide({ character, spell, target }, context) {
    decisions++;
    const { name, xp } = activeCharacter(context.state, character);
    if (spell === 'wish') context.quote('cost', () => '100 XP');
    if (spell === 'wish' && xp < 100) refuse('too-little-xp', `${name} has too little XP.`);
    const dice = context.dice('power', '1d6');
    context.dice('backlash', '1d4', { gmOnly: true });
    if (target && activeCharacter(context.state, target).xp === 13)
      refuseInSecret('immune', 'Nothing happens.');
    faceSeen = dice.roll().total > 0;
    context.emit(cast, {});
  },
});

const REFUSALS = ['too-little-xp', 'immune'];
const magic = { name: 'magic', title: 'Magic', definitions: definitionsIn({ REFUSALS, cast, castSpell }) };

function tableWith({ ogreXp = 0, tableDice = 'all' } = {}) {
  const table = new RulesTable([magic], { settings: { tableDice } });
  table.send('gm', 'character.create', { name: 'Ogre', kind: 'npc', xp: ogreXp });
  table.send('gm', 'character.create', { name: 'Merlin', player: 'ana' });
  return table;
}

const BOLT = { character: 'merlin', spell: 'bolt', target: 'ogre' };
const reasons = ({ choices }) => choices[0].candidates.map(({ value, refusal }) => [value, refusal?.code]);

describe('an offer', () => {
  it('stops at the first draw, and names the fields and dice that are the viewer’s', async () => {
    faceSeen = false;
    expect(await tableWith().offer('ana', 'magic.cast', BOLT)).toMatchObject({
      status: 'allowed',
      fields: ['character', 'spell', 'target', 'entropy', 'rolled', 'note'],
      dice: [{ purpose: 'power', formula: '1d6' }],
    });
    expect(faceSeen).toBe(false);
    const table = tableWith({ tableDice: 'gm' });
    const [player, gm] = await Promise.all(['ana', 'gm'].map((by) => table.offer(by, 'magic.cast', BOLT)));
    expect([player.dice.length, player.fields.includes('rolled')]).toEqual([0, false]);
    expect([gm.dice.length, gm.fields.includes('difficulty')]).toEqual([2, true]);
    expect(table.refusal('ana', 'magic.cast', { ...BOLT, difficulty: 1 }).code).toBe('gm-only');
  });

  it('gives the price with the refusal', async () => {
    expect(
      await tableWith().offer('ana', 'magic.cast', { character: 'merlin', spell: 'wish' }),
    ).toMatchObject({
      status: 'refused',
      refusal: { code: 'too-little-xp' },
      quotes: [{ kind: 'cost', text: '100 XP' }],
    });
  });

  it('judges each candidate by whether any completion is accepted', async () => {
    const table = tableWith();
    const ask = (by, input, field) => table.offer(by, 'magic.cast', input, { choices: [field] });
    expect(reasons(await ask('ana', {}, 'spell'))).toEqual([
      ['bolt', undefined],
      ['ward', undefined],
      ['wish', 'too-little-xp'],
    ]);
    expect(reasons(await ask('ana', {}, 'character'))).toEqual([
      ['merlin', undefined],
      ['ogre', 'not-your-character'],
    ]);
    expect((await ask('ana', {}, 'spell')).status).toBe('incomplete');
    expect((await ask('ben', {}, 'spell')).status).toBe('refused');
    expect((await ask('ana', { spell: 'ward' }, 'target')).choices).toEqual([
      { field: 'target', applies: false },
    ]);
    expect(reasons(await ask('ana', BOLT, 'spell'))).toContainEqual(['ward', undefined]);
  });

  it.each([{}, { rolled: { power: [7] } }])(
    'is the same whether or not a secret would refuse it: %j',
    async (extra) => {
      const [immune, not] = [tableWith({ ogreXp: 13 }), tableWith()];
      const offerAt = (table) =>
        table.offer('ana', 'magic.cast', { ...BOLT, ...extra }, { choices: ['target'] });
      expect(await offerAt(immune)).toEqual(await offerAt(not));
      expect(immune.refusal('ana', 'magic.cast', BOLT).code).toBe('immune');
    },
  );

  it('bounds its search in a wide cast, says so, and still finds a player’s own character', async () => {
    const table = new RulesTable([magic]);
    for (let count = 0; count < 210; count++)
      table.send('gm', 'character.create', { name: `Extra ${count}` });
    table.send('gm', 'character.create', { name: 'Merlin', player: 'ana' });
    const { choices } = await table.offer('ana', 'magic.cast', {}, { choices: ['character'] });
    expect([choices[0].candidates[0], choices[0].candidates.length, choices[0].more]).toEqual([
      { value: 'merlin', label: 'Merlin' },
      200,
      true,
    ]);

    decisions = 0;
    const hopeless = await table.offer('gm', 'magic.cast', { spell: 'wish' }, { choices: ['target'] });
    expect(hopeless).toMatchObject({ status: 'incomplete', checked: false });
    expect(decisions).toBe(WORK_LIMITS.search);
  });
});

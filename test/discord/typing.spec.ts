// The built bot, on its real library and a real server. Discord is a stand-in. A d1 makes each total known.
import { withSharedServer } from '@test/server';
import { rollsOf, startEvening } from './bot.js';

const held = withSharedServer();

it('takes typed text for a name and never for an id, and asks where it fits several', async () => {
  const { table, bot, ana } = await startEvening(held.server);
  const create = (name, more = {}) => table.gm.send('character.create', { name, hitPoints: 20, ...more });
  await create('Guard', { kind: 'npc' });
  await table.gm.send('character.amend', { character: 'guard', name: 'Sir Kay' });
  await create('Guard', { kind: 'npc' });
  await create('Wolf', { player: 'ben' });
  await create('Wolf', { player: 'ana' });
  const gm = await bot.linked('9', table.gm);

  expect(await gm.ask('hp', { character: 'guard', change: '-5' })).toMatch(/^Guard is damaged/);
  const [kay] = await gm.suggest('hp', 'character', { character: 'kay' });
  expect(await gm.ask('hp', { character: kay.value, change: '-1' })).toMatch(/^Sir Kay is damaged/);
  await ana.post('hp', { character: 'wolf', change: '-2' });
  expect(await gm.ask('hp', { character: 'Wolf', change: '-9' })).toMatch(
    /^Wolf could be Wolf or Wolf \(2\)/,
  );
  await gm.post('hp', { character: 'wolf 2', change: '-1' });
  const [bens] = await gm.suggest('hp', 'character', { character: 'wolf' });
  await gm.post('hp', { character: bens.value, change: '-4' });

  const left = (await table.gm.all('/characters')).map(({ label, hitPoints }) => [label, hitPoints.current]);
  expect(Object.fromEntries(left)).toEqual({
    Corwin: 40,
    'Sir Kay': 19,
    Guard: 15,
    Wolf: 16,
    'Wolf (2)': 17,
  });
});

it('rolls a secret saved roll by its whole name, and tells the channel nothing', async () => {
  const { table, save, bot, ana } = await startEvening(held.server);
  await save('corwin', 'Axe', '1d1+10');
  await save('corwin', 'Axe +1', '/gr 1d1+500');
  await save('corwin', 'Insight', '1d20');
  await save('corwin', 'Insight adv', '/br 1d1+777');
  await save('corwin', 'D6 poison', '/gr 1d1+6');
  expect(await ana.ask('roll', { dice: 'Axe +1' })).toBe('Corwin rolls 1d1+500 for Axe +1: 501\nDice: 1');
  expect(await ana.ask('roll', { dice: 'Insight adv' })).toBe('Rolled. Only the GM sees the result.');
  for (const dice of ['d6 poison +1', '/gr Long sword', '/BR axe+2']) await ana.ask('roll', { dice });
  expect(await ana.ask('roll', { dice: 'Insight adv dis' })).toMatch(
    /secret roll that cannot be rolled like/,
  );
  expect(await ana.ask('roll', { dice: '/gr Insight adv' })).toMatch(/but the saved roll is blind/);
  expect(await ana.ask('roll', { dice: 'Axe +1', visibility: 'public' })).toMatch(/makes the roll private/);

  const { key } = JSON.parse(bot.saved).links[0];
  const entered = { line: 'Insight adv', rolled: { roll: [1, 1] } };
  const { body } = await held.server.caller(key).request('POST', '/commands/dice.roll', entered);
  expect(body.detail).toBe('rolled cannot be given for a secret saved roll with this key.');

  expect([await bot.everPublic(), await rollsOf(table.ben)]).toEqual([[], []]);
  expect(JSON.stringify(bot.discord.interactions.map(({ messages }) => messages))).not.toMatch(/777|778/);
  expect((await table.gm.all('/events?type=dice.rolled')).map(({ data }) => data.total)).toEqual([
    501, 778, 8, 4, 13,
  ]);
  expect(await table.gm.get('/verification')).toMatchObject({ sound: true });
});

it('finds a saved roll by any spelling that the ledger takes', async () => {
  const { table, save, ana } = await startEvening(held.server);
  for (const [bonus, name] of ["Hunter's mark", 'Fire (big)', 'Attack: sword', 'Sneak'].entries())
    await save('corwin', name, `1d1+${bonus}0`);
  const typed = [
    'hunters mark',
    'fire big',
    'attack sword',
    'Long sword−2',
    'Long sword＋2',
    'long sword - 1',
    '/r Sneak',
  ];
  for (const dice of typed) await ana.post('roll', { dice });
  expect((await table.gm.all('/events?type=dice.rolled')).map(({ data }) => data.total)).toEqual([
    1, 11, 21, 2, 6, 3, 31,
  ]);
  expect(await ana.suggest('roll', 'dice', { dice: 'hunters' })).toMatchObject([{ name: "Hunter's mark" }]);
  expect(await ana.ask('roll', { dice: 'Sneak atack' })).toBe(
    'The option "dice" names no saved roll. There is "Sneak", but only adv, dis or a bonus may follow it.',
  );
});

it('refuses a change of hit points that could be read two ways', async () => {
  const { ana } = await startEvening(held.server);
  const refusals = [
    [/in brackets/, ['-3+2', '-2d6+3', '-1d4 − 1']],
    [/two signs/, ['--3', '+-3', '-(-3)']],
    [/result of that sum/, ['-5-2', '+2-5', '-(2-5)']],
    [/^The option "change" must/, ['-0']],
    [/^The option "change" cannot be rolled/, ['+d']],
  ] as const;
  for (const [cause, changes] of refusals)
    for (const change of changes) expect(await ana.ask('hp', { change })).toMatch(cause);
  for (const change of ['-(2d1+7)', '+2d1+1', '+2d1-1']) await ana.post('hp', { change });
  expect(await ana.ask('hp')).toBe('Corwin has 35 of 40 hit points');
});

it("tells a GM's key nothing of a closed sheet's stats, in any formula", async () => {
  const { table, bot } = await startEvening(held.server);
  await table.gm.send('character.create', { name: 'Ogre', kind: 'npc', hitPoints: 50, stats: { zork: 17 } });
  const gm = await bot.linked('9', table.gm);
  const scoped = await table.gm.ok('POST', '/members/gm/keys', {
    name: 'Bot',
    commands: ['dice.*', 'character.*'],
  });
  const probe = async (stat) => [
    await gm.ask('hp', { character: 'Ogre', change: `+(@${stat}*100)d6` }),
    ...(await Promise.all(
      ['dice.roll', 'character.damage', 'character.heal'].map(
        async (command) =>
          (
            await held.server
              .caller(scoped.key)
              .refused(command, { character: 'ogre', formula: `(@${stat}*100)d6` })
          ).detail,
      ),
    )),
  ];
  expect((await probe('zork')).join().replaceAll('zork', 'nope')).toBe((await probe('nope')).join());
});

it('refuses what could be meant two ways, and takes a remark after a saved roll', async () => {
  const { table, save, bot, ana } = await startEvening(held.server);
  await save('corwin', 'Attack', '1d1+10');
  await save('corwin', 'Attack 2', '1d1+20');
  expect(await ana.ask('roll', { dice: 'Attack-2' })).toMatch(/could be "Attack 2", or "Attack" with -2/);
  expect(await ana.ask('roll', { dice: '/gr\u00a0attack 2 # from behind' })).toMatch(
    /Attack 2, from behind: 21/,
  );
  expect(await ana.ask('note', { text: '/gr the plan' })).toMatch(/would be public/);
  expect(await ana.ask('hp', { change: '+5 temp' })).toMatch(/^Temporary hit points/);
  await ana.post('hp', { change: '-7 half-orc axe' });
  expect((await table.gm.get('/characters/corwin')).hitPoints.current).toBe(33);

  await table.gm.send('character.create', { name: 'Imp', kind: 'npc', player: 'ben' });
  await (await bot.linked('8', table.ben)).post('roll', { dice: '1d1' });
  expect((await table.eye.all('/events?type=dice.rolled')).at(-1).text).toBe('ben rolls 1d1: 1');
});

// The built bot, on its real library and a real server. Discord is a stand-in. A d1 makes each total known.
import { withSharedServer } from '@test/server';
import { rollsOf, startEvening } from './bot.js';

const held = withSharedServer();

const evening = () => startEvening(held.server);
const names = (choices) => choices.map(({ name }) => name);

it('rolls, hurts, heals, shows a sheet and writes, as the player', async () => {
  const { table, bot, ana } = await evening();
  await table.ana.send('character.set-resource', { character: 'corwin', resource: 'Slots', max: 2 });
  await ana.post('roll', { dice: '2d1kh1 + @str', label: 'the door' });
  await ana.post('hp', { change: '− 7', reason: 'a hellride' });
  await ana.post('hp', { change: '+2d1' });
  await ana.post('note', { text: 'We ride.', character: 'CORWIN' });
  expect(await ana.ask('hp', { change: '7' })).toMatch(
    /^Start with a minus for damage or a plus for healing/,
  );
  expect(await ana.ask('hp')).toBe('Corwin has 35 of 40 hit points');
  expect(await ana.ask('sheet')).toBe(
    'Corwin, level 1, 700 XP\nCorwin has 35 of 40 hit points\nStats: str 3\nResources: Slots 2 of 2\nSaved rolls: Long sword',
  );
  expect(await bot.everPublic()).toEqual([
    'Corwin rolls 2d1kh1+3\\[str\\] for the door: 4\nDice: 1, (1)',
    'Corwin loses 7 hit points (a hellride)\nCorwin has 33 of 40 hit points',
    'Corwin rolls 2d1 for healing: 2\nDice: 1, 1\nCorwin recovers 2 hit points\nCorwin has 35 of 40 hit points',
    'Corwin says: We ride.',
  ]);
  // An answer that is in time is the only message. A busy machine may have to defer some.
  const alone = bot.discord.interactions.filter(({ everPublic, messages }) => everPublic[0] && !messages[1]);
  expect(alone).not.toEqual([]);
  expect((await table.ben.all('/entries')).at(-1)).toMatchObject({ command: { by: 'ana' }, via: 'key-10' });
  expect(bot.discord.rejected).toEqual([]);
});

it('answers a secret roll to its sender alone, in time, and shows them nothing of a blind one', async () => {
  const { table, bot, ana } = await evening();
  expect(await ana.ask('roll', { dice: '1d1+70', visibility: 'private' })).toBe(
    'Corwin rolls 1d1+70: 71\nDice: 1',
  );
  expect(await ana.ask('roll', { dice: '/gr 1d1+80' })).toBe('Corwin rolls 1d1+80: 81\nDice: 1');
  for (const blind of [{ dice: 'long sword', visibility: 'blind' }, { dice: '/br 1d1+90' }])
    expect(await ana.ask('roll', blind)).toBe('Rolled. Only the GM sees the result.');
  expect(await ana.ask('note', { text: 'I doubt Ben.', visibility: 'private' })).toBe(
    'Noted, for you and the GM.',
  );
  expect([await bot.everPublic(), bot.discord.rejected]).toEqual([[], []]);
  expect(
    await Promise.all([table.gm, table.ana, table.ben].map(async (one) => (await rollsOf(one)).length)),
  ).toEqual([4, 2, 0]);
});

it("suggests saved rolls within Discord's limits, and rolls them however they are typed", async () => {
  const { table, save, bot, ana } = await evening();
  const long = `${'a'.repeat(98)}🦉 and more`;
  await save('corwin', 'Axe', '1d1+10');
  await save('corwin', 'Axe +1', '1d1+20');
  await save('corwin', long, '1d1+30');
  for (let number = 1; number <= 30; number++) await save('corwin', `Spell ${number}`, '1d1');
  expect(await ana.suggest('roll', 'dice')).toHaveLength(25);
  expect(await ana.suggest('roll', 'dice', { dice: 'SWO' })).toEqual([
    { name: 'Long sword', value: 'Long sword' },
  ]);
  const [{ value: shortened }] = await ana.suggest('roll', 'dice', { dice: 'aaa' });

  for (const dice of ['long_Sword', 'long-sword+2', 'axe +1', 'Axe +2', shortened])
    await ana.post('roll', { dice });
  expect((await table.gm.all('/events?type=dice.rolled')).map(({ data }) => data.total)).toEqual([
    4, 6, 21, 13, 31,
  ]);
  await save('corwin', 'Épée', '1d20+@str');
  expect(await ana.post('roll', { dice: 'epee adv' })).toMatch(
    /^Corwin rolls 2d20kh1\+3.* for Épée: \d+\nDice: /,
  );
  expect(await ana.ask('roll', { dice: 'Longbow' })).toMatch(
    /^The option "dice" names no saved roll, and cannot be rolled/,
  );
  expect(bot.discord.rejected).toEqual([]);
});

it('copes with several characters, and with none', async () => {
  const { table, save, bot, ana } = await evening();
  await table.gm.send('character.create', { name: 'Merlin', player: 'ana', hitPoints: 20 });
  await save('merlin', 'Long sword', '1d1+1');
  await save('merlin', 'Frakir', '1d1+8');
  const ben = await bot.linked('2', table.ben);

  expect(names(await ana.suggest('hp', 'character'))).toEqual(['Corwin', 'Merlin']);
  expect(names(await ana.suggest('roll', 'dice', { character: 'corwin' }))).toEqual(['Long sword']);
  expect(await ana.ask('hp', { change: '-1' })).toBe(
    'For Corwin or Merlin? Say which in the option "character".',
  );
  expect(await ana.ask('roll', { dice: 'Long sword' })).toBe(
    'The option "character" is needed, since Corwin and Merlin each have that saved roll.',
  );
  await ana.post('roll', { dice: 'frakir' });
  await ana.post('roll', { dice: 'Long sword', character: 'Merlin' });
  await ana.post('roll', { dice: '1d1' });
  await ben.post('roll', { dice: '1d1' });
  expect(await ben.ask('sheet')).toMatch(/^You play no character/);
  expect(await ben.ask('hp', { character: 'merlin' })).toBe('Merlin has 20 of 20 hit points');
  expect(await ben.ask('hp', { character: 'merlin', change: '-1' })).toMatch(/^Merlin is not yours to play/);
  expect(await rollsOf(table.gm)).toEqual([
    'Merlin rolls 1d1+8 for Frakir: 9',
    'Merlin rolls 1d1+1 for Long sword: 2',
    'ana rolls 1d1: 1',
    'ben rolls 1d1: 1',
  ]);
  expect(await bot.everPublic()).toHaveLength(4);
});

it('tells Discord nothing of a closed sheet, a hidden NPC or a secret saved roll, even for a GM', async () => {
  const { table, save, bot, ana } = await evening();
  await table.gm.send('character.create', {
    name: 'Ogre',
    kind: 'npc',
    hitPoints: 5917,
    stats: { str: 4242 },
  });
  await table.gm.send('character.create', { name: 'Lich', kind: 'npc', hidden: true });
  await save('ogre', 'Club', '1d1+@str');
  await save('corwin', 'Poison', '/gr 1d1+3131');
  const gm = await bot.linked('9', table.gm);

  expect(names(await gm.suggest('roll', 'character'))).toEqual(['Corwin', 'Ogre']);
  expect(await gm.suggest('roll', 'dice', { character: 'ogre' })).toEqual([]);
  expect(names(await ana.suggest('roll', 'dice'))).toEqual(['Long sword']);
  const guess = async (name) =>
    (await gm.ask('roll', { dice: name, character: 'Corwin' })).replace(name, 'NAME');
  expect(await guess('Poison')).toBe(await guess('Potion'));
  expect(await gm.ask('sheet', { character: 'Ogre' })).toBe(
    "Ogre's sheet is closed to the table, so I cannot read its numbers.",
  );
  expect(await gm.ask('sheet', { character: 'Lich' })).toBe('The table knows of nobody in play called Lich.');
  expect(await gm.ask('roll', { dice: '1d1+4', character: 'ogre' })).toBe('Ogre rolls 1d1+4: 5\nDice: 1');
  expect(await gm.ask('roll', { dice: '1d1+@str', character: 'ogre', visibility: 'public' })).toMatch(
    /^That names a stat/,
  );
  expect(await gm.ask('hp', { change: '-17', character: 'ogre' })).toMatch(
    /^Ogre is damaged. That sheet is closed/,
  );
  expect((await table.gm.get('/characters/ogre')).hitPoints.current).toBe(5900);

  expect(await bot.everPublic()).toEqual([]);
  const said = JSON.stringify(bot.discord.interactions.map(({ messages, choices }) => [messages, choices]));
  expect(said).not.toMatch(/5917|5900|4242|3131|Club/);
});

it("keeps players' text as text, and splits what is too long for one message", async () => {
  const { bot, ana } = await evening();
  expect(await ana.post('note', { text: '@everyone <@1> **run** [here](https://x.test)' })).toBe(
    'ana notes: @\u200beveryone \\<@\u200b1\\> \\*\\*run\\*\\* \\[here\\](https:\u200b//x.test)',
  );
  await ana.post('note', { text: '*'.repeat(6000) });
  const [, ...posted] = await bot.everPublic();
  expect(posted.join('').replaceAll('\n', '')).toBe(`ana notes: ${'\\*'.repeat(6000)}`);
  expect([posted.length, bot.discord.rejected]).toEqual([7, []]);
});

it('leaves the telling to a webhook in a channel where the GM asks for that', async () => {
  const { table, bot, ana } = await evening();
  const gm = await bot.linked('9', table.gm);
  expect(await ana.ask('quiet')).toBe('Only the GM may use /quiet.');
  await gm.ask('quiet');
  await bot.halt();
  await bot.run();
  expect(await ana.ask('roll', { dice: '1d1' })).toMatch(
    /^Corwin rolls 1d1: 1\nDice: 1\nOnly you see this: your GM has used \/quiet/,
  );
  await bot.user('1', { channel: 'elsewhere' }).post('note', { text: 'one' });
  await gm.ask('quiet', { on: false });
  const stranger = await bot.linked('8', (await held.server.table()).gm);
  await stranger.ask('quiet');
  await stranger.ask('unlink');
  await ana.post('note', { text: 'two' });
  expect(await bot.everPublic()).toEqual(['ana notes: one', 'ana notes: two']);
});

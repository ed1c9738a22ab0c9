// The built bot, on its real library and a real server. Discord is a stand-in.
import { mkdirSync, readdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { withSharedServer } from '@test/server';
import { Bot, codeOf, rollsOf } from './bot.js';
import { TOKEN } from './stand-in/discord.js';

const held = withSharedServer();

const keysOf = async (member, id = 'ana') => (await member.all(`/members/${id}/keys`)).map((key) => key.code);

it('links with a code as it is pasted, keeps the key from everyone else, and has it after a restart', async () => {
  const table = await held.server.table({ name: 'Amber' });
  const bot = await Bot.start(held.server.url);
  const [ana, code] = [bot.user('1'), await codeOf(table.ana)];
  expect(await ana.ask('roll', { dice: '1d1' })).toMatch(/^You are not linked.*press Link Discord/);
  expect(await ana.ask('link', { code: ` code: \`${code.toUpperCase()}\u200b\` ` })).toBe(
    'You are linked as ana in Amber. Try /roll, /hp, /sheet or /note.',
  );
  expect(await table.ana.all('/members/ana/keys')).toMatchObject([
    {
      name: 'Discord',
      reads: 'public',
      commands: ['dice.roll', 'character.damage', 'character.heal', 'note.add'],
    },
  ]);

  const [{ key }] = JSON.parse(bot.saved).links;
  expect(statSync(bot.file).mode & 0o777).toBe(0o600);
  expect(readdirSync(dirname(bot.file))).toEqual(['discord-links.json']);
  await bot.halt('SIGKILL');
  for (const secret of [TOKEN, code, key]) expect(JSON.stringify(bot.running.output)).not.toContain(secret);
  for (const secret of [TOKEN, code]) expect(bot.saved).not.toContain(secret);

  await bot.run();
  await ana.post('roll', { dice: '1d1+2' });
  expect(await bot.everPublic()).toEqual(['ana rolls 1d1+2: 3\nDice: 1']);
  expect([bot.discord.rejected, bot.discord.gateway.intents]).toEqual([[], 0]);
});

it('says what is wrong with anything but an unused code, and keeps none of it', async () => {
  const table = await held.server.table();
  const bot = await Bot.start(held.server.url);
  const [replaced, spent] = [await codeOf(table.ana), await codeOf(table.ana)];
  await bot.user('1').ask('link', { code: spent });
  const { key: phone } = await table.ana.ok('POST', '/members/ana/keys', { name: 'Phone' });
  const saved = bot.saved;

  const paste = (code) => bot.user('2').ask('link', { code });
  expect(await paste(spent)).toMatch(/^That code has been used already/);
  for (const wrong of [replaced, spent.slice(0, -1), `nowhere.${'0'.repeat(48)}`, 'hello'])
    expect(await paste(wrong)).toMatch(/^The ledger knows no such code/);
  for (const own of [table.ana.key, table.eye.key, phone, `${held.server.url}/#key=${table.ana.key}`])
    expect(await paste(own)).toMatch(/^That is your own link or key.*replace it/);
  expect([bot.saved, await bot.everPublic()]).toEqual([saved, []]);
});

it('tells a player whose key is revoked, rolls nothing, and lets them link again', async () => {
  const table = await held.server.table();
  const bot = await Bot.start(held.server.url);
  const ana = await bot.linked('1', table.ana);
  await table.gm.ok('DELETE', '/members/ana/keys/key-7');
  expect(await ana.ask('roll', { dice: '1d1' })).toMatch(/^The key that you gave me has been revoked/);
  expect(await ana.suggest('roll', 'dice')).toEqual([]);
  expect(await rollsOf(table.gm)).toEqual([]);

  await bot.linked('1', table.ana);
  await ana.post('roll', { dice: '1d1+1' });
  expect(await bot.everPublic()).toEqual(['ana rolls 1d1+1: 2\nDice: 1']);
});

it('deletes the key of a link that is replaced or ended', async () => {
  const table = await held.server.table();
  const bot = await Bot.start(held.server.url);
  await bot.linked('1', table.ana);
  const user = await bot.linked('1', table.ben);
  expect([await keysOf(table.ana), await keysOf(table.ben, 'ben')]).toEqual([[], ['spent']]);
  await bot.linked('1', table.ben, { channel: 'dice' });
  expect(await user.ask('unlink')).toBe(`Your link to the campaign ${table.id} has ended.`);
  expect([await keysOf(table.ben, 'ben'), JSON.parse(bot.saved).links]).toEqual([[], []]);
  expect(await user.ask('unlink')).toMatch(/^You are not linked/);
});

it('leaves no key behind when it cannot save a link', async () => {
  const table = await held.server.table();
  const bot = await Bot.start(held.server.url);
  mkdirSync(`${bot.file}.new`);
  const ana = bot.user('1');
  expect(await ana.ask('link', { code: await codeOf(table.ana) })).toMatch(
    /^Something went wrong in the bot/,
  );
  expect(await keysOf(table.ana)).toEqual([]);
  expect(await ana.ask('roll', { dice: '1d1' })).toMatch(/^You are not linked/);
});

it("sends each roll to its channel's campaign, and asks where there is doubt", async () => {
  const [amber, chaos, rebma] = [
    await held.server.table(),
    await held.server.table(),
    await held.server.table(),
  ];
  const bot = await Bot.start(held.server.url);
  const roll = (where, bonus) => bot.user('1', where).ask('roll', { dice: `1d1+${bonus}` });
  await bot.linked('1', amber.ana, { channel: 'amber' });
  await bot.linked('2', chaos.ben, { channel: 'chaos' });
  await roll({ channel: 'general' }, 1);
  expect(await roll({ channel: 'chaos' }, 2)).toMatch(/^You are not linked/);
  expect(await roll({ guild: 'other', channel: 'rebma' }, 3)).toMatch(/^You are not linked/);

  await bot.linked('1', chaos.ana, { channel: 'chaos-dice' });
  await bot.linked('1', rebma.ana, { guild: 'other', channel: 'rebma' });
  await roll({ channel: 'thread', parent: 'amber' }, 4);
  await roll({ channel: 'chaos' }, 5);
  await roll({ guild: 'other', channel: 'lobby' }, 6);
  expect(await roll({ channel: 'general' }, 7)).toMatch(/^You have several links/);
  expect(await Promise.all([amber, chaos, rebma].map(({ gm }) => rollsOf(gm)))).toEqual([
    ['ana rolls 1d1+1: 2', 'ana rolls 1d1+4: 5'],
    ['ana rolls 1d1+5: 6'],
    ['ana rolls 1d1+6: 7'],
  ]);
});

// The built bot, on its real library and a real server. Discord is a stand-in, and so is the tunnel before the server.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { afterTest } from '@test/after-test';
import { withServer } from '@test/server';
import { Tunnel } from '@test/tunnel';
import { until } from '../third-parties/until.js';
import { Bot, codeOf, rollsOf } from './bot.js';
import { TOKEN } from './stand-in/discord.js';

const held = withServer({ inProcess: false, backups: false });

async function evening(...args: string[]) {
  const table = await held.server.table();
  const tunnel = await new Tunnel(() => held.server.url).start();
  afterTest(() => tunnel.stop());
  const bot = await Bot.start(tunnel.url, ...args);
  const ana = await bot.linked('1', table.ana);

  /** Sends a roll that the ledger makes. Its answer is lost, and so is each repeat until the tunnel comes back. */
  async function rollUnanswered(dice: string) {
    tunnel.goDownAfter('dice.roll');
    const interaction = ana.send('roll', { dice });
    await until(() => tunnel.count(/dice.roll/) > 1 && interaction.messages[0]);
    return interaction;
  }
  return { table, tunnel, bot, ana, rollUnanswered };
}

describe('a reconnection', () => {
  it('rolls nothing twice when dispatches are replayed, and nothing that Discord has called failed', async () => {
    const { table, bot, ana } = await evening();
    const { gateway } = bot.discord;
    await ana.post('roll', { dice: '1d1+1' });
    await ana.ask('roll', { dice: '1d1+2', visibility: 'private' });

    let resume;
    Object.assign(gateway, { overlap: 3, resumable: new Promise((resolve) => (resume = resolve)) });
    gateway.drop();
    const failed = ana.send('roll', { dice: '1d1+3' });
    await until(() => failed.isLate);
    const sentAgain = ana.post('roll', { dice: '1d1+3' });
    resume();
    await sentAgain;

    expect(await bot.everPublic()).toEqual(['ana rolls 1d1+1: 2\nDice: 1', 'ana rolls 1d1+3: 4\nDice: 1']);
    expect(await rollsOf(table.gm)).toEqual([
      'ana rolls 1d1+1: 2',
      'ana rolls 1d1+2: 3',
      'ana rolls 1d1+3: 4',
    ]);
    expect(gateway.greetings).toEqual(['identify', 'resume']);
    expect(bot.discord.interactions[0].forSender).toEqual([expect.stringMatching(/^You are linked/)]);
    expect(bot.discord.rejected).toContain('10062 Unknown interaction');
  });

  it('after the bot was killed gives the roll that was made, and makes no other', async () => {
    const { table, tunnel, bot, rollUnanswered } = await evening();
    const interaction = await rollUnanswered('/gr 1d1000000');
    await bot.halt('SIGKILL');
    tunnel.comeBack();
    await bot.run();
    bot.discord.deliver(interaction);
    bot.discord.deliver(interaction);
    await until(() => interaction.forSender[0].includes('rolls'));
    expect(await bot.everPublic()).toEqual([]);
    expect(await rollsOf(table.gm)).toEqual([interaction.forSender[0].split('\n')[0]]);
  });

  it('that Discord asks for loses no command, and links once though the dispatch comes twice', async () => {
    const { table, bot, ana } = await evening();
    const linking = bot.user('2').send('link', { code: await codeOf(table.ben) });
    await until(() => linking.forSender[0]);
    bot.discord.gateway.overlap = 1;
    bot.discord.gateway.askToReconnect();
    await ana.post('roll', { dice: '1d1' });
    expect([await rollsOf(table.gm), bot.discord.gateway.greetings]).toEqual([
      ['ana rolls 1d1: 1'],
      ['identify', 'resume'],
    ]);
    expect(linking.forSender).toEqual([expect.stringMatching(/^You are linked as ben/)]);
  });
});

describe('a public roll is made once and posted once', () => {
  const [CALLBACK, FOLLOW_UP] = [/^POST .*\/callback/, /^POST .*\/webhooks\//];

  // With a clock that is far out, every command is deferred.
  it.each([
    ['answer', 'reset', CALLBACK, 0],
    ['answer', 502, CALLBACK, 0],
    ['answer', 429, CALLBACK, 0],
    ['deferral', 'reset', CALLBACK, 60_000],
    ['follow-up', 'reset', FOLLOW_UP, 60_000],
    ['follow-up', 502, FOLLOW_UP, -60_000],
    ['follow-up', 429, FOLLOW_UP, 60_000],
  ] as const)('when its %s meets %s', async (what, fault, path, clockAhead) => {
    const { table, bot, ana } = await evening();
    Object.assign(bot.discord, { clockAhead }).failOnce(path, fault);
    const interaction = ana.send('roll', { dice: '1d1' });
    await until(() => interaction.everPublic[0]);
    expect(await bot.everPublic()).toEqual(['ana rolls 1d1: 1\nDice: 1']);
    expect(await rollsOf(table.gm)).toEqual(['ana rolls 1d1: 1']);
    expect(interaction.forSender.join().includes('may not have shown')).toBe(
      what === 'follow-up' && fault !== 429,
    );
  });
});

describe('a ledger', () => {
  it('that is slow costs no deadline, and the answer follows', async () => {
    const { table, bot, ana } = await evening();
    process.kill(held.server.pid, 'SIGSTOP');
    afterTest(() => process.kill(held.server.pid, 'SIGCONT'));
    const [open, secret] = ['1d1+1', '/gr 1d1+2'].map((dice) => ana.send('roll', { dice }));
    expect(await ana.suggest('roll', 'dice')).toEqual([]);
    await until(() => secret.forSender[0]?.includes('still trying'));
    process.kill(held.server.pid, 'SIGCONT');
    await until(() => open.everPublic[0] && secret.forSender[0].includes('rolls'));
    expect(secret.forSender).toEqual(['ana rolls 1d1+2: 3\nDice: 1']);
    expect([await bot.everPublic(), bot.discord.rejected]).toEqual([['ana rolls 1d1+1: 2\nDice: 1'], []]);
    expect(await rollsOf(table.gm)).toHaveLength(2);
  });

  it('that is down is sent nothing, and the sender is told so', async () => {
    const { tunnel, ana } = await evening();
    tunnel.goDown();
    expect(await ana.ask('roll', { dice: '1d1' })).toMatch(/^The ledger did not answer, so nothing was done/);
    expect(tunnel.count(/dice.roll/)).toBe(0);
    expect(await ana.ask('unlink')).toMatch(/has ended.\nI have forgotten that key, but could not delete it/);
  });

  it('whose answer is lost is asked until it tells', async () => {
    const { table, tunnel, rollUnanswered } = await evening();
    const interaction = await rollUnanswered('1d1000000');
    tunnel.comeBack();
    await until(() => interaction.everPublic[0]);
    expect(await rollsOf(table.gm)).toEqual(interaction.everPublic.map((text) => text.split('\n')[0]));
  });

  it.each([
    ['patience runs out', ['--patience', '3'], async () => undefined],
    ['the bot is stopped', [], (bot) => bot.halt()],
  ])('that never tells is not said to have refused, when %s', async (_, args, end) => {
    const { bot, rollUnanswered } = await evening(...args);
    const interaction = await rollUnanswered('1d1');
    await end(bot);
    await until(() => interaction.forSender[0].includes('could not find out whether it counted'));
    expect(await bot.everPublic()).toEqual([]);
  });
});

describe('the bot ends with one clear line', () => {
  async function expectEnd({ closed, output }, message: RegExp) {
    expect((await closed)[0]).toBe(1);
    expect(output.stderr.trim().split('\n')).toEqual([expect.stringMatching(message)]);
    expect(output.stdout + output.stderr).not.toMatch(/stand-in_0123|wrong-token|hunter2/);
  }

  it('for a token that is missing or wrong', async () => {
    const bot = await Bot.prepare(held.server.url);
    await expectEnd(bot.launch([], { DISCORD_TOKEN: ' ' }), /^Set DISCORD_TOKEN/);
    await expectEnd(
      bot.launch([], { DISCORD_TOKEN: 'wrong-token' }),
      /^Discord does not accept DISCORD_TOKEN/,
    );
  });

  it('for a wrong address, or an application that takes its commands elsewhere', async () => {
    const bot = await Bot.prepare(held.server.url);
    await expectEnd(bot.launch(['--url', 'localhost:3000']), /must start with http/);
    await expectEnd(bot.launch(['--url', bot.discord.api]), /is not a ledger's. Check the address/);
    await expectEnd(
      bot.launch(['--discord-api', held.server.url]),
      /^Discord's API at .* did not answer as it should/,
    );
    bot.discord.application.interactions_endpoint_url = 'https://elsewhere.test/';
    await expectEnd(bot.launch(), /has an Interactions Endpoint URL/);
    expect(bot.discord.commands).toEqual([]);
  });

  it('for a damaged file of links, which it leaves as it is', async () => {
    const bot = await Bot.prepare(held.server.url);
    mkdirSync(dirname(bot.file));
    writeFileSync(bot.file, '{"links": [{"key": hunter2');
    await expectEnd(bot.launch(), /discord-links.json is not the bot's file of links, or it is damaged/);
    expect(bot.saved).toBe('{"links": [{"key": hunter2');
  });

  it('when the gateway closes for good, at the start or later', async () => {
    const bot = await Bot.prepare(held.server.url);
    const { gateway } = bot.discord;
    gateway.refuseWith = 4011;
    await expectEnd(bot.launch(), /^Discord's gateway will not take the bot back: Sharding is required/);

    gateway.refuseWith = undefined;
    const running = bot.launch([], { DISCORD_TOKEN: ` "Bot ${TOKEN}"\n` });
    await until(() => running.output.stdout.includes('Connected'));
    gateway.drop(4004);
    await expectEnd(running, /^Discord does not accept DISCORD_TOKEN/);
  });
});

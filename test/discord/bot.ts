import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { LedgerClient } from '@ledger/client';
import { afterTest } from '@test/after-test';
import { launch, scratchFolder } from '@test/server';
import type { Caller } from '@test/table';
import { until } from '../third-parties/until.js';
import { Discord, TOKEN } from './stand-in/discord.js';

/** What the page gets when a member asks for a code. */
export async function codeOf(member: Caller) {
  const api = new LedgerClient({ url: member.server.url, key: member.key }).campaign();
  return (await api.keys.issueForDiscord((await api.get('/')).you.id)).key;
}

/** The built command, in a folder of its own, with a stand-in for Discord. Both end with the test. */
export class Bot {
  readonly folder = scratchFolder();
  readonly file = join(this.folder, 'data/discord-links.json');
  running: ReturnType<typeof launch>;

  private constructor(
    readonly discord: Discord,
    private readonly url: string,
  ) {}

  static async prepare(url: string) {
    const bot = new Bot(await new Discord().start(), url);
    afterTest(async () => {
      await bot.halt('SIGKILL');
      await bot.discord.stop();
      rmSync(bot.folder, { recursive: true });
    });
    return bot;
  }

  static async start(url: string, ...args: string[]) {
    const bot = await Bot.prepare(url);
    await bot.run(...args);
    return bot;
  }

  /** It is always pointed at the stand-in, unless `args` name another address on loopback. */
  launch(args: string[] = [], env: object = {}) {
    const flags = ['--url', this.url, '--discord-api', this.discord.api, ...args];
    return (this.running = launch(['discord', ...flags], { DISCORD_TOKEN: TOKEN, ...env }, this.folder));
  }

  async run(...args: string[]) {
    const { output, child } = this.launch(args);
    await until(() => output.stdout.includes('Connected') || child.exitCode !== null);
    expect(output.stderr).toBe('');
  }

  async halt(signal: NodeJS.Signals = 'SIGTERM') {
    this.running?.child.kill(signal);
    return (await this.running?.closed)?.[0];
  }

  get saved() {
    return readFileSync(this.file, 'utf8');
  }

  /** Stops the bot, so that it has said all that it will, and gives all that any channel could ever see. */
  async everPublic() {
    expect(await this.halt()).toBe(0);
    expect(this.discord.interactions.filter(({ mayPing }) => mayPing)).toEqual([]);
    return this.discord.interactions.flatMap(({ everPublic }) => everPublic);
  }

  /** A Discord user in a channel. */
  user(user: string, where: object = {}) {
    const origin = { user, guild: 'guild', channel: 'table', ...where };
    const send = (name: string, values: object = {}) => this.discord.interact(origin, name, values);
    return {
      send,
      /** Sends a command, and gives the first text that the sender is shown. */
      async ask(name: string, values?: object) {
        const { messages } = send(name, values);
        await until(() => messages[0]?.content);
        return messages[0].content;
      },
      /** Sends a command, and gives the first message that the channel is shown. */
      async post(name: string, values?: object) {
        const { everPublic } = send(name, values);
        await until(() => everPublic[0]);
        return everPublic[0];
      },
      suggest: async (name: string, focused: string, values: object = {}) => {
        const interaction = this.discord.interact(origin, name, { [focused]: '', ...values }, focused);
        await until(() => interaction.choices ?? interaction.isLate);
        return interaction.choices;
      },
    };
  }

  /** A Discord user who has linked as a member. */
  async linked(user: string, member: Caller, where?: object) {
    const linking = this.user(user, where);
    expect(await linking.ask('link', { code: await codeOf(member) })).toMatch(/^You are linked/);
    return linking;
  }
}

export const rollsOf = async (caller: Caller) =>
  (await caller.all('/events?type=dice.rolled')).map(({ text }) => text);

/** A table at which Ana has linked, and plays Corwin. */
export async function startEvening(server) {
  const table = await server.table({ rulesets: [] });
  const save = (character, name, formula) =>
    table.gm.send('character.save-roll', { character, name, formula });
  const corwin = { name: 'Corwin', player: 'ana', hitPoints: 40, xp: 700, stats: { str: 3 } };
  await table.gm.send('character.create', corwin);
  await save('corwin', 'Long sword', '1d1+@str');
  const bot = await Bot.start(server.url);
  return { table, save, bot, ana: await bot.linked('1', table.ana) };
}

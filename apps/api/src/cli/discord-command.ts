import { type Command, Option } from 'commander';
import type { DiscordOptions } from './discord.js';
import { wholeNumber } from './options.js';

/** Discord takes an answer for 15 minutes. */
const MAX_PATIENCE_SECONDS = 840;

export function addDiscord(program: Command): void {
  program
    .command('discord')
    .description('run a Discord bot, with which players roll from their channel')
    .addHelpText('after', "\nThe bot's token is DISCORD_TOKEN.")
    .addOption(new Option('--url <url>', 'the server').env('LEDGER_URL').makeOptionMandatory())
    .option('--links <file>', "where to keep the players' keys", 'data/discord-links.json')
    .option(
      '--patience <seconds>',
      'how long to keep asking the server whether a command counted',
      wholeNumber(1, MAX_PATIENCE_SECONDS),
      120,
    )
    .option('--discord-api <url>', "a proxy or a stand-in, in place of Discord's own API")
    .action(async (options: DiscordOptions) => {
      const { discord } = await import('./discord.js');
      await discord(options);
    });
}

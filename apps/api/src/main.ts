#!/usr/bin/env node
import { Command } from 'commander';
import { addBackupCommands } from './cli/backup-commands.js';
import { addDiscord } from './cli/discord-command.js';
import { addImportLog } from './cli/import-log-command.js';
import { addMcp } from './cli/mcp-command.js';
import { withFlagsFromNpm } from './cli/npm-flags.js';
import { serveOptions } from './cli/options.js';
import { addProofCommands } from './cli/proof-commands.js';
import type { ServeOptions } from './config/options.js';
import { packageVersion } from './version.js';

// Each command loads its own code, so that `verify` and `--help` do not wait for the web framework.

const ADMIN_KEY_HELP =
  '\nThe admin key is LEDGER_ADMIN_KEY, or else is made on first start and kept in the data folder.';

const program = new Command('campaign-ledger')
  .description('An event-sourced ledger for tabletop role-playing campaigns')
  .configureOutput({ outputError: (message, write) => write(`${message.trim().replace(/\s*\n/g, ' ')}\n`) })
  .version(packageVersion());

function servingCommand(name: string, description: string, logLevel: string): Command {
  const command = program.command(name).description(description).addHelpText('after', ADMIN_KEY_HELP);
  for (const option of serveOptions({ logLevel })) command.addOption(option);
  return command;
}

servingCommand('serve', 'serve the API and the dashboard', 'info').action(async (options: ServeOptions) => {
  const { serve, welcome } = await import('./cli/serve.js');
  const serving = await serve(options);
  console.log(welcome(serving));
  for (const sentence of await serving.missingGames) console.log(sentence);
});

servingCommand('demo', 'serve, with example campaigns played in on first start', 'warn').action(
  async (options: ServeOptions) => {
    const { serve, welcome } = await import('./cli/serve.js');
    const { demoLinks } = await import('./cli/demo.js');
    const serving = await serve(options, { isDemo: true });
    console.log(`${welcome(serving)}\n\n${await demoLinks(serving)}`);
    for (const sentence of await serving.missingGames) console.log(sentence);
  },
);

addProofCommands(program);
addBackupCommands(program);
addImportLog(program);
addMcp(program);
addDiscord(program);

try {
  const args = process.argv.slice(2);
  const options = serveOptions({ logLevel: 'warn' });
  await program.parseAsync(
    process.platform === 'win32' ? withFlagsFromNpm(args, options, process.env) : args,
    { from: 'user' },
  );
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}

import { type Command, Option } from 'commander';
import { packageVersion } from '../version.js';

export function addMcp(program: Command): void {
  program
    .command('mcp')
    .description('let an AI assistant play as a member: an MCP server on standard input and output')
    .addOption(new Option('--url <url>', 'the server').env('LEDGER_URL').makeOptionMandatory())
    .addHelpText('after', "\nThe member's key is LEDGER_KEY.")
    .action(async ({ url }: { url: string }) => {
      const { serveCampaign } = await import('@ledger/mcp');
      serveCampaign({ url, key: process.env.LEDGER_KEY, version: packageVersion() });
    });
}

import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ImportLogOptions } from './import-log.js';

function withSpeaker(typed: string, earlier: ImportLogOptions['speaker']): ImportLogOptions['speaker'] {
  const [, name, whom = ''] = /^(.+)=([^=]*)$/.exec(typed) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Write it as "Ana R.=corwin" or "Ben=member:ben".');
  return { ...earlier, [name]: whom.trim() || null };
}

export function addImportLog(program: Command): void {
  program
    .command('import-log')
    .description("bring a Roll20 archive's or a Foundry world's rolls into a campaign")
    .argument('<path>', "a chat log, or a Foundry world's folder or its data/messages")
    .addOption(new Option('--url <url>', 'the server').env('LEDGER_URL').makeOptionMandatory())
    .addOption(new Option('--key <key>', "a GM's key").env('LEDGER_KEY').makeOptionMandatory())
    .option(
      '--speaker <name=id>',
      "a speaker's character, member:ID, or nothing for nobody; repeatable",
      withSpeaker,
    )
    .option('--dry-run', 'say what would be imported, and write nothing')
    .addOption(
      new Option('--follow', "keep bringing in a running Foundry world's new rolls").conflicts('dryRun'),
    )
    .option('--json', 'print the answer as JSON')
    .action(async (path: string, options: ImportLogOptions & { follow?: boolean }) => {
      if (options.follow) return (await import('./follow-log.js')).followLog(path, options);
      const { importLog } = await import('./import-log.js');
      await importLog(path, options);
    });
}

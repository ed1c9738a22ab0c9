import type { Command } from 'commander';
import type { StoreOptions } from '../config/options.js';
import { backupsOption, storeOption } from './options.js';

const load = () => import('./backups.js');

export function addBackupCommands(program: Command): void {
  program
    .command('backup')
    .description('copy a SQLite store to one file; the server may go on running')
    .argument(
      '[file]',
      'the file to write, in place of an earlier backup (default: a new one among the automatic ones)',
    )
    .addOption(storeOption('the SQLite file to copy'))
    .addOption(backupsOption())
    .action(async (file: string | undefined, options: StoreOptions) => (await load()).backUp(file, options));

  program
    .command('restore')
    .description('put a backup in the place of a SQLite store, which is kept; stop the server first')
    .argument('[file]', "the backup (default: the newest of the store's automatic ones)")
    .addOption(storeOption('the SQLite file to replace or make'))
    .addOption(backupsOption())
    .action(async (file: string | undefined, options: StoreOptions) =>
      (await load()).restoreStore(file, options),
    );

  program
    .command('carry-over')
    .description('give a restored database the keys, deletions and redactions of the one that it replaces')
    .argument('<replaced>', 'the store that was in use: a file, postgres://… or esdb://…')
    .addOption(storeOption('the restored store'))
    .action(async (replaced: string, options: StoreOptions) =>
      (await load()).carryOverInto(replaced, options),
    );
}

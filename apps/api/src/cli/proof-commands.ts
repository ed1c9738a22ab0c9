import { type Command, InvalidArgumentError, Option } from 'commander';
import { rulesOption, wholeNumber } from './options.js';
import type { VerifyOptions } from './verify.js';
import type { WatchOptions } from './watch.js';

function hashOrItsStart(typed: string): string {
  const hash = typed.trim().toLowerCase();
  if (/^[0-9a-f]{32,64}$/.test(hash)) return hash;
  throw new InvalidArgumentError('It must be the 64 hex digits of a hash, or at least the first 32.');
}

/** Exit code 1 means that the history is unsound, so a mistyped command exits with 2. */
const withoutVerdict = ({ exitCode }: { exitCode: number }) => process.exit(exitCode === 0 ? 0 : 2);

export function addProofCommands(program: Command): void {
  program
    .command('verify')
    .description(
      'check an export offline; exits with 0 if it is sound, 1 if it is not, and 2 if it is unreadable',
    )
    .argument('<file>', "an export, or - for one on standard input; or a witness's evidence")
    .option('--head <hash>', 'a hash noted at the table, which one of its entries must have', hashOrItsStart)
    .option('--receipt <files...>', 'receipts, recaps or evidence, which the export must agree with')
    .option('--key <verifier-key>', "the server's key, from /v1/identity, which must have signed them")
    .addOption(rulesOption())
    .option('--json', 'print the report as JSON')
    .exitOverride(withoutVerdict)
    .action(async (file: string, options: VerifyOptions) => {
      const { verify } = await import('./verify.js');
      process.exitCode = await verify(file, options);
    });

  program
    .command('watch')
    .description(
      'follow a campaign and check it; exits with 1 if its history changes, and 2 if it cannot be read',
    )
    .argument('<url>', "the server's address, or a member's link")
    .addOption(new Option('--key <key>', "a member's key, unless the link has it").env('LEDGER_MEMBER_KEY'))
    .option('--fork <id>', "watch a fork that is open to the table, and not the key's own campaign")
    .option('--state <file>', 'where to remember what was seen (default: CAMPAIGN.witness.json)')
    .option('--once', 'exit with 0 after catching up')
    .option('--new-only', 'do not read again the entries that were checked before')
    .option('--accept', 'if the history has changed since the last run, go on from the new one')
    .option(
      '--patience <seconds>',
      'how long to wait for a server that goes away',
      wholeNumber(0, 31_536_000),
      60,
    )
    .exitOverride(withoutVerdict)
    .action(async (url: string, options: WatchOptions) => {
      const { watch } = await import('./watch.js');
      process.exitCode = await watch(url, options);
    });

  program
    .command('keygen')
    .description('print a new key for LEDGER_SIGNING_KEY; without one, the server makes its own')
    .argument('[name]', "the name that its signatures carry, such as the server's host name")
    .action(async (name: string | undefined) => {
      const { keygen } = await import('./keygen.js');
      keygen(name);
    });
}

import { open } from 'node:fs/promises';
import { openExport, Unreadable, type Verification, verifyExport } from '@ledger/ledger';
import { counted, describeMissing, listed, messageOf, type Rulebook } from '@ledger/rulebook';
import { parseVerifierKey, type VerifierKey, wordsFor } from '@ledger/witness';
import { loadRules } from '../rule-sets/load-rules.js';
import { ReceiptCheck } from './receipt-check.js';
import { readEvidence, printVerdict } from './verify-evidence.js';

export const EXIT = { sound: 0, unsound: 1, unreadable: 2 } as const;

export interface VerifyOptions {
  /** A hash noted earlier, or the start of one. */
  readonly head?: string;
  /** Files that hold receipts. */
  readonly receipt?: readonly string[];
  /** The verifier key that must have signed them. */
  readonly key?: string;
  readonly json?: boolean;
  /** The modules of outside games. */
  readonly rules?: readonly string[];
}

const PROGRESS_EVERY_MS = 200;

/** Shows how far a long check has got, on a terminal only. */
function progressBar() {
  let shownAt = performance.now();
  const write = (text: string) => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`);
  return {
    show(seq: number, last: number) {
      if (performance.now() - shownAt < PROGRESS_EVERY_MS) return;
      shownAt = performance.now();
      write(`Verifying: event ${seq} of ${last} (${Math.floor((100 * seq) / last)}%)`);
    },
    clear: () => write(''),
  };
}

function summarise({
  entries,
  head,
  unchecked,
  sealed,
  draws,
  reseeds,
  erased,
  missingRules = [],
}: Verification): string[] {
  const notChecked = [
    sealed > 0 ? `${counted(sealed, 'sealed event')}, beyond their place in the chain` : [],
    draws.unchecked > 0 ? `${counted(draws.unchecked, 'draw')} whose seed is sealed` : [],
    draws.entered > 0 ? `${counted(draws.entered, 'draw')} from real dice or cards, beyond their range` : [],
    unchecked > 0
      ? `the rules of ${counted(unchecked, 'entry', 'entries')} (sealed, after a sealed one, of a later rules version or a missing game, or erased and too old to prove that it was a note)`
      : [],
  ].flat();
  return [
    `Sound: ${counted(entries, 'entry', 'entries')}, up to ${head.seq}`,
    `  Head: ${head.hash}`,
    `  Words: ${wordsFor(head.hash).join(' ')}`,
    `  Dice: ${counted(draws.checked, 'draw')} made again from committed seeds`,
    `  Rules: ${counted(entries - unchecked, 'command')} decided again`,
    ...(reseeds.length > 0 ? [`  Seeds started afresh, by a fork or an import, at ${listed(reseeds)}`] : []),
    ...(erased ? [`  Erased, and named by a later redaction, at ${listed(erased)}`] : []),
    ...notChecked.map((what) => `  Not checked: ${what}`),
    ...missingRules.map((missing) => `  Lacking: ${describeMissing(missing)}. Give it with --rules`),
  ];
}

async function checkExport(
  file: string,
  rulebook: Rulebook,
  { head, json }: VerifyOptions,
  receipts?: ReceiptCheck,
) {
  const bytes = file === '-' ? process.stdin : (await open(file)).createReadStream();
  const progress = progressBar();
  const opened = await openExport(bytes);
  let pinned: number | undefined;
  const { report, line } = await verifyExport(opened, rulebook, (entry) => {
    if (head !== undefined && entry.hash.startsWith(head)) pinned = entry.seq;
    receipts?.pass(entry);
    progress.show(entry.seq, opened.header.head.seq);
  }).finally(progress.clear);

  const missing = `No entry has the hash ${head ?? ''}: this is another history, or it stops before that entry.`;
  const unpinned = head !== undefined && pinned === undefined;
  const ownFault =
    report.fault ?? (unpinned ? { entry: report.head.seq, check: 'chain', detail: missing } : null);
  const fault = ownFault ?? receipts?.findFault(opened.header.campaign, report.head) ?? null;
  const signed = fault ? undefined : receipts?.all.at(-1)?.seq;
  const pins = [
    ...(pinned ? [`  Your hash pins everything up to entry ${pinned}`] : []),
    ...(signed ? [`  The server signed for everything up to entry ${signed}`] : []),
  ];
  if (json) console.log(JSON.stringify({ ...report, sound: !fault, fault, pinned, signed }));
  else if (ownFault)
    console.log(
      `Not sound: entry ${ownFault.entry} (line ${line}) fails the ${ownFault.check} check. ${ownFault.detail}`,
    );
  else console.log(fault ? `Not sound. ${fault.detail}` : [...summarise(report), ...pins].join('\n'));
  return fault ? EXIT.unsound : EXIT.sound;
}

function parseKeyOption({ key: pasted, receipt }: VerifyOptions): VerifierKey | undefined {
  const key = pasted === undefined ? undefined : parseVerifierKey(pasted);
  if (key || (pasted === undefined && !receipt)) return key;
  throw new Error("--key must be the server's whole verifier key, NAME+ID+KEY, as /v1/identity gives it.");
}

/** Checks an export or a witness's evidence offline, and gives the exit code. */
export async function verify(file: string, options: VerifyOptions): Promise<number> {
  let failure = 'Cannot check the rules.';
  try {
    const { rulebook } = await loadRules(options.rules, (fault) => console.error(fault));
    failure = 'Cannot check receipts.';
    const key = parseKeyOption(options);
    const receipts = key && options.receipt && (await ReceiptCheck.read(options.receipt, key));
    failure = `Cannot read ${file}.`;
    return await checkExport(file, rulebook, options, receipts).catch(async (error: unknown) => {
      const evidence = error instanceof Unreadable && file !== '-' ? await readEvidence(file) : undefined;
      if (!evidence) throw error;
      return printVerdict(evidence, { key, json: options.json }) ? EXIT.unsound : EXIT.unreadable;
    });
  } catch (error) {
    // An error says nothing about whether the file is sound, so it has an exit code of its own.
    console.error(`${failure} ${messageOf(error)}`);
    return EXIT.unreadable;
  }
}

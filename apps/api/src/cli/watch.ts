import { writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { parsePastedAddress, unquote } from '@ledger/client';
import { counted } from '@ledger/rulebook';
import {
  CannotCheck,
  type Evidence,
  HistoryChanged,
  type Memory,
  Witness,
  type WitnessOptions,
  wordsFor,
} from '@ledger/witness';
import { StateFile } from './watch-state.js';

const EXIT = { caughtUp: 0, changed: 1, noVerdict: 2 } as const;

export interface WatchOptions {
  readonly key?: string;
  readonly fork?: string;
  readonly state?: string;
  readonly once?: boolean;
  readonly newOnly?: boolean;
  readonly accept?: boolean;
  /** In seconds. */
  readonly patience: number;
}

const POLL_MS = 1000;
const POLLS_BETWEEN_RECHECKS = 10;

/** The server's address and a member's key, from an address and a key, or from a member's link. */
function parseTarget(address: string, given: string | undefined): { url: string; key: string } {
  const findKey = (link: string) => /#key=([^&\s]+)/.exec(unquote(link))?.[1];
  const url = parsePastedAddress(address);
  // A key from the environment may be another table's, and must not go to the server that a link names.
  const key = findKey(address) ?? (given && (findKey(given) ?? unquote(given)));
  if (!key) throw new Error("Give a member's key with --key, or a member's link in place of the address.");
  return { url, key: decodeURIComponent(key) };
}

function summarise({ campaign, since, progress, acceptedFaults = [] }: Memory): string {
  const { entries = 0, sealed = 0, draws } = progress?.counts ?? {};
  const accepted = acceptedFaults.length > 0 ? `, ${acceptedFaults.length} faulty and accepted` : '';
  return (
    `Checked ${campaign} up to entry ${progress?.position.seq ?? 0}: ${counted(entries, 'entry', 'entries')}, ` +
    `${sealed} sealed${accepted}, ${counted(draws?.checked ?? 0, 'draw')} made again. ` +
    `Watched since entry ${since.seq}, on ${since.at.slice(0, 10)}.`
  );
}

async function raiseAlarm(evidence: Evidence, state: StateFile): Promise<void> {
  const text = `${JSON.stringify(evidence, null, 2)}\n`;
  const path = `${state.path.replace(/\.json$/, '')}.evidence-${evidence.noticedAt.replace(/\D/g, '')}.json`;
  const saved = await writeFile(path, text).then(
    () => `The evidence is also in ${path}.`,
    () => 'The evidence could not be saved as a file.',
  );
  process.stdout.write(text);
  console.error(`The history has changed. ${evidence.finding.detail}`);
  console.error(
    `A restore from a backup looks the same. ${saved} To go on from the new history, add --accept.`,
  );
}

/** Polls for ever. A server that has been away may have had its store changed, so then everything is read again. */
async function follow(witness: Witness, { patience, newOnly }: WatchOptions, save: () => Promise<void>) {
  let awaySince: number | undefined;
  for (let polls = 1; ; polls++) {
    await sleep(POLL_MS);
    try {
      await witness.catchUp();
      if (awaySince !== undefined && !newOnly) await witness.recheckAll();
      else if (polls % POLLS_BETWEEN_RECHECKS === 0 && !newOnly) await witness.recheck();
      awaySince = undefined;
      await save();
    } catch (error) {
      if (!(error instanceof CannotCheck) || error.status === 401) throw error;
      if (awaySince === undefined)
        console.error(`${error.message} Trying again for ${counted(patience, 'second')}.`);
      awaySince ??= performance.now();
      if (performance.now() - awaySince >= patience * 1000) throw error;
    }
  }
}

async function keepWatch(target: WitnessOptions, state: StateFile, options: WatchOptions) {
  const { once, newOnly, accept } = options;
  const memory = await state.load();
  let witness = new Witness({ ...target, memory });
  try {
    await witness.catchUp();
    if (memory && !newOnly) await witness.recheckAll();
  } catch (error) {
    if (!accept || !(error instanceof HistoryChanged)) throw error;
    console.error(`Accepting a changed history. ${error.message}`);
    witness = new Witness({ ...target, accept });
    await witness.catchUp();
  }
  if (!memory)
    console.error(
      `Starting a new watch in ${state.path}. The server's key is ${witness.memory?.verifierKey ?? ''}`,
    );

  let said = '';
  const save = async () => {
    const { memory: now } = witness;
    if (!now) return;
    await state.save(now);
    if (summarise(now) === said) return;
    said = summarise(now);
    const words = now.progress ? `\nWords: ${wordsFor(now.progress.position.hash).join(' ')}` : '';
    // While following, standard output is kept for the evidence.
    console[once ? 'log' : 'error'](said + words);
  };
  await save();
  if (!once) await follow(witness, options, save);
}

/** Follows a campaign as a witness, and gives the exit code. */
export async function watch(address: string, options: WatchOptions): Promise<number> {
  let state: StateFile | undefined;
  try {
    const target = { ...parseTarget(address, options.key), fork: options.fork?.toLowerCase() };
    state = new StateFile(
      options.state ?? `${/^[\w-]*/.exec(target.fork ?? target.key)?.[0] ?? ''}.witness.json`,
    );
    await keepWatch(target, state, options);
    return EXIT.caughtUp;
  } catch (error) {
    if (state && error instanceof HistoryChanged) {
      await raiseAlarm(error.evidence, state);
      return EXIT.changed;
    }
    console.error(`Cannot watch. ${error instanceof Error ? error.message : String(error)}`);
    return EXIT.noVerdict;
  }
}

import { type CommandContext, Refusal, refuse, type State } from '@ledger/rules';
import { resolveBeforeActing, saveBeforeActing } from '../rule-changes.js';
import { namesOf } from '../trials/belligerents.js';
import { type Pending, type Trial, trials } from '../trials/state.js';

export const REFUSALS = [
  'must-resolve-first',
  'must-save-first',
  'not-targeted',
  'nothing-pending',
  'nothing-to-resolve',
  'several-pending',
  'too-much-pending',
  'unknown-pending',
] as const;

const MAX_PENDING = 200;

export const AWAITED = ['card', 'save', 'target'] as const;
type Awaited = (typeof AWAITED)[number];

export function awaits({ played, opposes }: Pending): Awaited {
  if (played === null) return 'card';
  return opposes === null ? 'target' : 'save';
}

/** The Checks and Saves that an Upkeep would close with no result. A Check that awaits a Save would succeed. */
export const pendingLostAtUpkeep = (trial: Trial): Pending[] =>
  trial.pending.filter((one) => awaits(one) !== 'save');

export function checkRoomFor({ pending }: Trial): void {
  if (pending.length >= MAX_PENDING)
    refuse(
      'too-much-pending',
      `${MAX_PENDING} Checks and Saves are open. The Narrator must resolve some first.`,
    );
}

/**
 * Actions happen in series, so whatever is aimed at a character is settled before their own next Action. A Check may be
 * aimed at an NPC from any Trial.
 */
export function checkNothingAimedAt({ state, rules }: CommandContext, character: string): void {
  const name = namesOf(state, [character]);
  const open = trials
    .of(state)
    .values()
    .flatMap(({ pending }) => pending)
    .filter((one) => (one.kind === 'save' ? one.character : one.against) === character);
  if (open.some((one) => awaits(one) === 'card') && rules.has(saveBeforeActing))
    refuse(
      'must-save-first',
      `${name} is Targeted, and must answer with ethnis.save or ethnis.decline-save before acting.`,
    );
  const unresolved = open.find((one) => awaits(one) === 'target');
  if (!unresolved || !rules.has(resolveBeforeActing)) return;
  const what =
    unresolved.kind === 'save'
      ? `${name}'s Save`
      : `${namesOf(state, [unresolved.character])}'s Check against ${name}`;
  refuse(
    'must-resolve-first',
    `${what} has no result yet. ${name} can act once the Narrator has set its Target.`,
  );
}

export const opposite = (trial: Trial, { opposes }: Pending): Pending | undefined =>
  trial.pending.find(({ id }) => id === opposes);

const NOTHING_OPEN = {
  card: ['not-targeted', 'has no Save to make. Being Targeted allows one Save, and nothing else does'],
  target: [
    'nothing-to-resolve',
    'has no Check or Save awaiting a Target. A card is played first, and a Check against a player character is settled by their Save',
  ],
  anything: ['nothing-pending', 'has no open Check or Save'],
} as const;

interface Choice {
  readonly character: string;
  readonly pending?: string;
}

/** The open Check or Save that a command means: the one named, or else the only one that fits. */
export function choosePending(
  state: State,
  trial: Trial,
  { character, pending: named }: Choice,
  awaited: keyof typeof NOTHING_OPEN,
): Pending {
  if (named !== undefined && !trial.pending.some(({ id }) => id === named))
    throw new Refusal(
      'unknown',
      'unknown-pending',
      'That Check or Save is not open: it has closed, or was never made.',
    );
  const fitting = trial.pending.filter(
    (one) =>
      one.character === character &&
      (awaited === 'anything' || awaits(one) === awaited) &&
      (named === undefined || one.id === named),
  );
  const name = namesOf(state, [character]);
  if (fitting.length > 1)
    refuse('several-pending', `${name} has ${fitting.length} Checks or Saves open. Say which one is meant.`);
  const [code, why] = NOTHING_OPEN[awaited];
  const detail =
    named === undefined
      ? `${name} ${why}.`
      : `That Check or Save is not one that ${name} can settle in this way.`;
  return fitting[0] ?? refuse(code, detail);
}

import { type CommandContext, sumOf } from '@ledger/rules';
import type { Commitment, Factor } from '../obstacles/factors.js';
import { leaversChecksLapse } from '../rule-changes.js';
import { namesOf } from '../trials/belligerents.js';
import type { Pending, Trial } from '../trials/state.js';
import { checkLapsed, checkResolved, saveForgone, TITLES } from './events.js';
import { awaits, opposite } from './pending.js';

type Attempt = Pick<Pending, 'id' | 'kind' | 'character' | 'played'>;

const about = (trial: Trial, { id, character }: Attempt) => ({ trial: trial.id, pending: id, character });

/** Factors add to the Target, and a value equal to it succeeds. With no Target, nothing stands in the way. */
export function judge(
  context: CommandContext,
  trial: Trial,
  attempt: Attempt,
  base: number | null,
  factors: readonly Factor[] = [],
): void {
  if (!attempt.played) throw new Error(`${attempt.id} was judged before its card was played.`);
  const target = base === null ? null : base + sumOf(factors);
  const margin = target === null ? null : attempt.played.value - target;
  context.emit(checkResolved, {
    ...about(trial, attempt),
    kind: attempt.kind,
    ...attempt.played,
    target,
    factors,
    success: margin === null || margin >= 0,
    margin,
  });
}

/** Judges against a sealed Target, and discloses it, so anyone can see that it was fixed before the card was played. */
export function judgeAsCommitted(
  context: CommandContext,
  trial: Trial,
  attempt: Attempt,
  seen: readonly Factor[],
  { target, unseen, seq }: Commitment,
): void {
  context.disclose([seq]);
  judge(context, trial, attempt, target, [...seen, ...unseen]);
}

/** A Check against a player character succeeds unless their Save does. */
export function forgo(
  context: CommandContext,
  trial: Trial,
  save: Attempt,
  cause: 'declined' | 'helpless' | 'lapsed',
  check: Attempt | undefined,
): void {
  context.emit(saveForgone, { ...about(trial, save), cause });
  if (check) judge(context, trial, check, null);
}

function lapse(context: CommandContext, trial: Trial, pending: Pending) {
  context.emit(checkLapsed, { ...about(trial, pending), kind: pending.kind, cancelled: false, reason: null });
}

export function warnOfLapsing(context: CommandContext, open: readonly Pending[]): void {
  for (const pending of open) {
    const name = namesOf(context.state, [pending.character]);
    context.quote(
      'warning',
      awaits(pending) === 'card'
        ? `${name} is Targeted, and would make no Save`
        : `${name}'s ${TITLES[pending.kind]} would lapse with no result`,
    );
  }
}

/** Closes the Checks and Saves that are due. A Check that awaits a Save is settled when that Save closes. */
export function lapseAll(context: CommandContext, trial: Trial, isDue: (pending: Pending) => boolean): void {
  for (const pending of trial.pending.filter(isDue)) {
    if (awaits(pending) === 'card') forgo(context, trial, pending, 'lapsed', opposite(trial, pending));
    if (awaits(pending) === 'target') lapse(context, trial, pending);
  }
}

/** Closes all that a character has open, as they leave or fall. If a Check of theirs awaits a Save, that Save lapses too. */
export function lapseOwn(context: CommandContext, trial: Trial, character: string): void {
  lapseAll(context, trial, (one) => one.character === character);
  if (!context.rules.has(leaversChecksLapse)) return;
  for (const check of trial.pending.filter((one) => one.character === character && awaits(one) === 'save')) {
    for (const one of [check, opposite(trial, check)]) if (one) lapse(context, trial, one);
  }
}

/** Closes the Saves that an NPC's attacks allowed, with no result. */
export function lapseTargetings(context: CommandContext, trial: Trial, source: string): void {
  for (const save of trial.pending)
    if (save.kind === 'save' && save.against === source && save.opposes === null) lapse(context, trial, save);
}

export function withdraw(
  context: CommandContext,
  trial: Trial,
  pending: Pending,
  reason: string | null,
): void {
  context.emit(checkLapsed, { ...about(trial, pending), kind: pending.kind, cancelled: true, reason });
}

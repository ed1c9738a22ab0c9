import {
  ADMIN,
  campaign,
  type Command,
  type DecisionInputs,
  DecisionWithSameDice,
  findExtraKey,
  lookup,
  messageOf,
  type Outcome,
  type RecordedEvent,
  type Rulebook,
  type State,
  usingKey,
  type Viewer,
  type WithGame,
} from '@ledger/rulebook';
import { type Entry, firstSeqOf, viaOf } from '../format/entry.js';
import { inputToDecideAgain } from '../format/erasure.js';
import { isSameEvent } from '../format/same-events.js';
import type { Timeline } from '../history/timeline.js';
import { namedEntry } from './named-entry.js';
import type { Revision } from './revision.js';
import { isDecidedByRules } from './undoable.js';

/** A placeholder for a seed that an entry did not use. A decision that draws from it then differs from the entry. */
export const UNUSED_SEED = '0'.repeat(64);

export function senderOf({ command }: Entry, state: State): Viewer {
  const member = lookup(campaign.of(state).members, command.by);
  if (command.by === ADMIN.id) return ADMIN;
  if (!member || member.revoked) throw new Error(`Its sender, ${command.by}, was not a member.`);
  const via = viaOf(command);
  if (via === undefined) return member;
  const key = findExtraKey(state, via);
  if (key?.member !== member.id) throw new Error(`Its sender, ${command.by}, had no key ${via}.`);
  return usingKey(member, key);
}

/** How some decided events differ from an entry's, if they do. */
export function differenceFrom(entry: Entry, events: readonly RecordedEvent[]): string | undefined {
  for (const [index, recorded] of entry.events.entries()) {
    if (!isSameEvent(recorded, events[index])) {
      return `Event ${recorded.seq} (${recorded.type}) is not what the rules give.`;
    }
  }
  return events.length > entry.events.length ? 'The rules give more events than it has.' : undefined;
}

export interface Replay {
  /** Why the entry did not come out as recorded, if it did not. */
  readonly mismatch?: string | undefined;
  /** The state after it, if the rules decided it as recorded. */
  readonly state?: State;
}

function situationOf(entry: Entry, state: State, rulebook: Rulebook): DecisionInputs {
  return {
    state,
    rules: rulebook.outside.rules(entry.rules, state),
    sender: senderOf(entry, state),
    seq: firstSeqOf(entry),
    seeds: { open: entry.seeds.open ?? UNUSED_SEED, hidden: entry.seeds.hidden ?? UNUSED_SEED },
  };
}

/** Decides an entry's command again, with its own seeds and rules version. */
export function decideAgain(entry: Entry, state: State, rulebook: Rulebook, input: object): Replay {
  const command = rulebook.commands.get(entry.command.name);
  if (!command || !isDecidedByRules(command)) return { mismatch: `No rule decides ${entry.command.name}.` };
  try {
    const situation = situationOf(entry, state, rulebook);
    const outcome = rulebook.decide(command, input, situation, situation.rules);
    const mismatch = differenceFrom(entry, outcome.events);
    return mismatch === undefined ? { state: outcome.state } : { mismatch };
  } catch (error) {
    return { mismatch: refusedBecause(error) };
  }
}

/** Whether today's code decides an entry as it was first written, from the state that there was then. */
export async function comesOutAsWritten(seq: number, timeline: Timeline): Promise<boolean> {
  const entry = await namedEntry(timeline.source, seq, seq);
  const before = firstSeqOf(entry) - 1;
  const { state } = await timeline.stateAt(before, before);
  return decideAgain(entry, state, timeline.rulebook, inputToDecideAgain(entry)).mismatch === undefined;
}

/**
 * Decides a command in an entry's place, with the entry's sender, rules version, faces and cards. It throws a refusal.
 * Real dice or cards in a corrected input count as the GM's.
 */
export function decideWithSameDice(
  entry: Entry,
  command: WithGame<Command>,
  revision: Revision,
  state: State,
  rulebook: Rulebook,
): Outcome {
  const input = revision.inputOf(entry, command);
  const enteredBy = revision.corrects(entry.seq) ? ({ role: 'gm' } as const) : undefined;
  const situation = { ...situationOf(entry, state, rulebook), enteredBy };
  const decision = new DecisionWithSameDice(situation, input, rulebook, entry.events);
  rulebook.decideIn(decision, command, input);
  return { events: decision.events, state: decision.state };
}

export function refusedBecause(error: unknown): string {
  return `The rules refuse its command: ${messageOf(error)}`;
}

import { isDeepStrictEqual } from 'node:util';
import {
  ADMIN,
  campaign,
  findExtraKey,
  lookup,
  type RecordedEvent,
  type Rulebook,
  Rules,
  type State,
  usingKey,
  type Viewer,
} from '@ledger/rulebook';
import { canonical } from '../format/chain.js';
import { type Entry, firstSeqOf, inputOf, viaOf } from '../format/entry.js';
import { isErased } from '../format/erasure.js';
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

/** Equal values are nearly always deeply equal too, which spares writing them out. */
const isSameJson = (a: unknown, b: unknown) => isDeepStrictEqual(a, b) || canonical(a) === canonical(b);

const isSameEvent = (a: RecordedEvent, b: RecordedEvent) =>
  a.seq === b.seq && a.type === b.type && isSameJson(a.audience, b.audience) && isSameJson(a.data, b.data);

/** How some decided events differ from an entry's, if they do. */
export function differenceFrom(entry: Entry, events: readonly RecordedEvent[]): string | undefined {
  for (const [index, recorded] of entry.events.entries()) {
    const decided = events[index];
    if (!decided || !isSameEvent(decided, recorded)) {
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

/** Decides an entry's command again, with its own seeds and rules version. */
export function decideAgain(entry: Entry, state: State, rulebook: Rulebook, input = inputOf(entry)): Replay {
  if (isErased(entry)) return { state };
  const command = rulebook.commands.get(entry.command.name);
  if (!command || !isDecidedByRules(command)) return { mismatch: `No rule decides ${entry.command.name}.` };
  try {
    const outcome = rulebook.decide(
      command,
      input,
      {
        state,
        sender: senderOf(entry, state),
        seq: firstSeqOf(entry),
        seeds: { open: entry.seeds.open ?? UNUSED_SEED, hidden: entry.seeds.hidden ?? UNUSED_SEED },
      },
      new Rules(entry.rules),
    );
    const mismatch = differenceFrom(entry, outcome.events);
    return mismatch === undefined ? { state: outcome.state } : { mismatch };
  } catch (error) {
    return { mismatch: refusedBecause(error) };
  }
}

export function refusedBecause(error: unknown): string {
  return `The rules refuse its command: ${error instanceof Error ? error.message : String(error)}`;
}

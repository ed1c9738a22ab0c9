import type { CommandContext } from '../deciding/context.js';
import type { EventType, RecordedEvent } from './event.js';
import type { RuleChange } from './rule-change.js';

/**
 * What follows from some types of event, whichever command emits them. It adds to the same entry, after the command,
 * its reactions and the policies of earlier rule sets. Dice may have been drawn by then, so it can neither refuse nor roll.
 */
export interface Policy {
  readonly defines: 'policy';
  /** The change that brought it, if entries had been stored without it. */
  readonly since?: RuleChange;
  readonly follows: readonly Pick<EventType, 'type'>[];
  /** Called with an entry's events of those types, if it has any, and again with any that follow from an outside game's policy. */
  decide(events: readonly RecordedEvent[], context: CommandContext): void;
}

export function policy(definition: Omit<Policy, 'defines'>): Policy {
  return { defines: 'policy', ...definition };
}

import type { Command } from '../definitions/command.js';
import type { RecordedEvent, State } from '../definitions/event.js';
import type { Policy } from '../definitions/policy.js';
import type { WithGame } from '../definitions/rule-set.js';
import { isOpenToOutside } from '../outside/check-names.js';
import { isOutside } from '../outside/outside-rule-set.js';
import type { Decision } from './decision.js';

/** What policies need of the rulebook. */
interface PolicyHost {
  isEnabled(definition: WithGame<object>, state: State): boolean;
  readonly upcast: (event: RecordedEvent) => RecordedEvent;
}

const MAX_ROUNDS = 20;

/** Adds to an entry what follows from its events. What an outside policy emits reaches every other policy, in whichever order they come. */
export function applyPolicies(
  policies: readonly WithGame<Policy>[],
  command: Command,
  context: Decision,
  host: PolicyHost,
): void {
  /** How many of the entry's events each policy has had before it. Its own are never handed back to it. */
  const seen: number[] = [];
  for (let round = 1, goesOn = true; goesOn; round++) {
    goesOn = false;
    for (const [index, policy] of policies.entries()) {
      const { game, since, follows } = policy;
      if (isOutside(game) && !isOpenToOutside(command)) continue;
      if (since && !context.rules.has(since)) continue;
      const count = context.events.length;
      const from = seen[index] ?? 0;
      const events = context.events.filter(
        (event, place) => place >= from && follows.some(({ type }) => type === event.type),
      );
      if (events.length > 0 && host.isEnabled(policy, context.state))
        policy.decide(events.map(host.upcast), context);
      seen[index] = context.events.length;
      if (!isOutside(game) || context.events.length === count) continue;
      if (round > MAX_ROUNDS)
        throw game.guard.failed(new Error('Its policies follow each other without end.'), command.name);
      goesOn = true;
    }
  }
}

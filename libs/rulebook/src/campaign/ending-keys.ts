import type { CommandContext } from '../deciding/context.js';
import type { State } from '../definitions/event.js';
import { keysEndWhatTheyMade } from '../rule-changes.js';
import { keysEnded } from './events.js';
import { extraKeysIn } from './extra-keys.js';
import { firstKeys } from './first-keys.js';
import { webhooksIn } from './webhooks.js';

// A key is ended because it may have leaked. Whoever had it may have used it to make other ways in, so those end too.

/** Some extra keys, with all that came from them. A key is younger than the one that made it, so one pass finds them. */
function withDescendants(state: State, roots: readonly string[]): Set<string> {
  const found = new Set(roots);
  for (const { id, madeWith } of extraKeysIn(state))
    if (madeWith !== undefined && found.has(madeWith)) found.add(id);
  return found;
}

/** The extra keys that end when a member's first key does: their own, those that they issued, and all that came from these. */
export function keysEndingWith(state: State, member: string): Set<string> {
  const roots = extraKeysIn(state).filter((key) => key.member === member || key.by === member);
  return withDescendants(
    state,
    roots.map(({ id }) => id),
  );
}

function end(context: CommandContext, keys: ReadonlySet<string>, ending: { key?: string; member?: string }) {
  if (!context.rules.has(keysEndWhatTheyMade)) return;
  const { state } = context;
  const cameFromThem = (madeWith: string | undefined) => madeWith !== undefined && keys.has(madeWith);
  const ended = {
    members: Object.entries(firstKeys.of(state).madeWith)
      .filter(([member, madeWith]) => member !== ending.member && cameFromThem(madeWith))
      .map(([member]) => member)
      .sort(),
    keys: [...keys].filter((key) => key !== ending.key),
    webhooks: webhooksIn(state)
      .filter(({ by, madeWith }) => by === ending.member || cameFromThem(madeWith))
      .map(({ id }) => id),
  };
  if (Object.values(ended).some((some) => some.length > 0)) context.emit(keysEnded, ended);
}

export const endWhatKeyMade = (context: CommandContext, key: string): void =>
  end(context, withDescendants(context.state, [key]), { key });

/** The members whom their first key invited stay, or a GM's lost link would shut out the whole table. */
export const endWhatMemberMade = (context: CommandContext, member: string): void =>
  end(context, keysEndingWith(context.state, member), { member });

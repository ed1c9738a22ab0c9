import type { CommandContext } from '../deciding/context.js';
import type { State } from '../definitions/event.js';
import { keysEndWhatTheyMade } from '../rule-changes.js';
import { keysEnded } from './events.js';
import { extraKeysIn } from './extra-keys.js';
import { firstKeys } from './first-keys.js';
import { webhooksIn } from './webhooks.js';

// A key is usually ended because it has leaked. The thief may have used it to make more keys and webhooks, so those end
// too.

/** Some extra keys, and every key made with them. A key comes after its maker, so one pass finds them all. */
function withDescendants(state: State, roots: readonly string[]): Set<string> {
  const found = new Set(roots);
  for (const { id, madeWith } of extraKeysIn(state))
    if (madeWith !== undefined && found.has(madeWith)) found.add(id);
  return found;
}

/** The extra keys that end with a member's first key: their own, those they issued, and any made with these. */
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

/** Members who were invited with this member's first key stay, or a GM's lost link would lock out the table. */
export const endWhatMemberMade = (context: CommandContext, member: string): void =>
  end(context, keysEndingWith(context.state, member), { member });

import {
  admits,
  answersTo,
  type Audience,
  castOf,
  type Character,
  type CommandContext,
  EVERYONE,
  gmAndPlayersOf,
  type Named,
  Refusal,
  refuse,
  refuseInSecret,
  sheetAudience,
  sightOf,
} from '@ledger/rules';
import { aliases, evenEntries } from './rule-changes.js';

export const senderSees = (
  { state, sender }: Pick<CommandContext, 'state' | 'sender'>,
  audience: Audience,
): boolean => admits(audience, sightOf(sender), castOf(state));

/**
 * Runs a check whose outcome only `knownTo` may know. For other senders its refusal is secret, and offers do not show
 * it. Call it after a command's other refusals, its quotes and its requests for dice.
 */
export function checkInSecret<T>(context: CommandContext, knownTo: Audience, check: () => T): T {
  try {
    return check();
  } catch (error) {
    if (error instanceof Refusal && !senderSees(context, knownTo)) refuseInSecret(error.code, error.message);
    throw error;
  }
}

/** Runs a step, and then adds blanks up to `count` sealed events, so that counting them does not reveal the outcome. */
export function padded<T>(context: CommandContext, count: number, audience: Audience, step: () => T): T {
  const before = context.events.length;
  const result = step();
  const sealed = context.events.slice(before).filter((event) => event.audience !== EVERYONE);
  if (context.rules.has(evenEntries)) context.pad(count - sealed.length, audience);
  return result;
}

/** Who sees a roll made in front of some onlookers. An NPC's roll is never more public than its sheet. */
export function rollAudience(roller: Character, onlookers: Audience): Audience {
  if (roller.kind === 'pc') return onlookers;
  return onlookers === EVERYONE ? sheetAudience(roller) : gmAndPlayersOf(roller.id);
}

/**
 * Decides whether a requested name becomes an id or an alias. An id must be unique in the campaign, so only someone who
 * sees everything may choose one. An alias need only be unique among the character's `own`.
 */
export function idOrAlias(
  { rules }: CommandContext,
  asked: string | undefined,
  own: readonly Named[],
  mayBeId: boolean,
): Partial<Named> {
  if (asked === undefined || mayBeId || !rules.has(aliases)) return { id: asked };
  if (own.some((one) => answersTo(one, asked)))
    refuse('id-taken', `The character already uses the id "${asked}". Choose another, or leave it out.`);
  return { alias: asked };
}

import {
  admits,
  answersTo,
  type Audience,
  type CommandContext,
  EVERYONE,
  gmAndPlayersOf,
  type Named,
  Refusal,
  refuse,
  refuseInSecret,
  sightOf,
} from '@ledger/rulebook';
import { castOf, type Character, sheetAudience } from '@ledger/table';
import { aliases, evenEntries } from './rule-changes.js';

export const senderSees = (
  { state, sender }: Pick<CommandContext, 'state' | 'sender'>,
  audience: Audience,
): boolean => admits(audience, sightOf(sender), castOf(state));

/**
 * Makes a check whose outcome only some may know. For any other sender its refusal is a secret one, which an offer does
 * not show. So it comes after a command's other refusals, its quotes and the dice that it asks for.
 */
export function checkInSecret<T>(context: CommandContext, knownTo: Audience, check: () => T): T {
  try {
    return check();
  } catch (error) {
    if (error instanceof Refusal && !senderSees(context, knownTo)) refuseInSecret(error.code, error.message);
    throw error;
  }
}

/** Takes a step, and then pads it to a number of sealed events, so that their count does not tell what came of it. */
export function padded<T>(context: CommandContext, count: number, audience: Audience, step: () => T): T {
  const before = context.events.length;
  const result = step();
  const sealed = context.events.slice(before).filter((event) => event.audience !== EVERYONE);
  if (context.rules.has(evenEntries)) context.pad(count - sealed.length, audience);
  return result;
}

/** Who sees a roll made in front of some onlookers. An NPC's numbers show no further than its sheet. */
export function rollAudience(roller: Character, onlookers: Audience): Audience {
  if (roller.kind === 'pc') return onlookers;
  return onlookers === EVERYONE ? sheetAudience(roller) : gmAndPlayersOf(roller.id);
}

/**
 * Says whether the name asked for something new is its id or its alias. An id must be free in the whole campaign, and
 * so only one who sees everything may choose it. An alias need only differ from those of the character's `own`.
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

import {
  admits,
  type Audience,
  type CommandContext,
  EVERYONE,
  Refusal,
  refuseInSecret,
  sightOf,
} from '@ledger/rulebook';
import { castOf } from '@ledger/table';
import { evenEntries } from './rule-changes.js';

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

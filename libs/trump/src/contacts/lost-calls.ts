import { CharacterId, type CommandContext, gmAndPlayersOf, Id } from '@ledger/rulebook';
import { z } from 'zod';
import { callStopped } from './events.js';
import { type Contact, findContact, lostCalls } from './state.js';

export const callRingsOn = lostCalls.event({
  type: 'trump.call-rings-on',
  summary: 'A caller loses a call, and the one called does not know it yet',
  shape: z.strictObject({ contact: Id, subject: CharacterId }),
  minor: true,
  text: ({ subject }, names) => `${names.character(subject)} feels the call a while longer`,
  evolve(own, { contact }, _, state) {
    const call = findContact(state, contact);
    return call ? own.set(contact, call) : own;
  },
});

export const lostCallStops = lostCalls.on(callStopped, (state, { contact }) =>
  state.has(contact) ? state.remove(contact) : state,
);

/** Tells the one called that a call rings no more. */
export function stopRinging(context: CommandContext, { id, subject }: Contact, declined = false): void {
  if (subject !== null)
    context.emit(callStopped, { contact: id, subject, declined }, gmAndPlayersOf(subject));
}

/** The blank stands in for the event that tells the caller, who knows already. */
export function endLostCall(context: CommandContext, call: Contact, declined = false): void {
  stopRinging(context, call, declined);
  context.pad(1);
}

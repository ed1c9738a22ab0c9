import type { CommandContext, QuoteText, State } from '@ledger/rules';
import { barrierDropped } from '../barriers/events.js';
import { type Barriers, findBarrier, standingBarriers } from '../barriers/state.js';
import { changeEach } from '../by-id.js';
import { contestIn } from '../conflict/state.js';
import { endContact, endLostCall, shutGate } from '../contacts/ending.js';
import { endQuiet } from '../contacts/holding.js';
import {
  allContacts,
  allLostCalls,
  contactName,
  type Contacts,
  findContact,
  partiesOf,
} from '../contacts/state.js';

const maintained = (all: Contacts) =>
  all
    .values()
    .filter(({ maintainedBy, maintainingInBattle }) => maintainedBy.length + maintainingInBattle.length > 0);

export const awaitFirstUpkeep = (all: Contacts): Contacts =>
  changeEach(all, maintained(all), () => ({ maintainedBy: [], maintainingInBattle: [] }));

/** Whoever did not maintain a contact last round no longer holds it. `keepsPenalty` says who is still Maintaining Contact. */
export const awaitNextUpkeep = (all: Contacts, keepsPenalty: (character: string) => boolean): Contacts =>
  changeEach(all, maintained(all), ({ mode, maintainedBy, heldBy, maintainingInBattle }) => ({
    heldBy: mode === 'latent' || maintainedBy.length === 0 ? heldBy : maintainedBy,
    maintainedBy: [],
    maintainingInBattle: maintainingInBattle.filter((one) => maintainedBy.includes(one) && keepsPenalty(one)),
  }));

export const endMaintaining = (all: Contacts): Contacts =>
  changeEach(all, maintained(all), () => ({ maintainingInBattle: [] }));

export const awaitJamUpkeep = (all: Barriers): Barriers =>
  changeEach(all, all.where('kind', 'jam'), () => ({ maintained: false }));

/**
 * Ends the contacts, gates and jams that nobody had kept up in `roundEnd`, the last state of a round. A contact whose
 * contest awaits its defence is spared, so that a slow player changes nothing.
 */
export function endUnmaintained(context: CommandContext, roundEnd: State): void {
  // A player may end the round's last turn, and must not be told of other people's contacts.
  const warn = (text: QuoteText) => context.sender.role === 'gm' && context.quote('warning', text);
  for (const { id, maintainedBy } of allContacts(roundEnd)) {
    const contact = findContact(context.state, id);
    if (!contact || contact.mode === 'latent' || contestIn(context.state, id)) continue;
    if (maintainedBy.length === 0) {
      warn(() => `${contactName(context.state, contact)} will end, as nobody has kept it up`);
      endContact(context, contact, 'lapsed');
    } else if (contact.gate && !partiesOf(contact).every((party) => maintainedBy.includes(party))) {
      warn(
        () => `the gate in ${contactName(context.state, contact)} will close, as both sides must keep it up`,
      );
      shutGate(context, contact);
    } else if (!maintainedBy.some((one) => one === contact.keeper)) endQuiet(context, contact);
  }
  for (const call of allLostCalls(context.state)) endLostCall(context, call);
  for (const { id, name, jammer, maintained } of standingBarriers(roundEnd)) {
    if (jammer === null || maintained || !findBarrier(context.state, id)) continue;
    warn(`${name} will end, as it was not kept up`);
    context.emit(barrierDropped, { barrier: id, name, reason: 'not kept up' });
  }
}

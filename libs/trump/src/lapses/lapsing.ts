import {
  type Character,
  characterOf,
  type CommandContext,
  EVERYONE,
  gmAndPlayersOf,
  hasOpenSheet,
  type InputContext,
  type State,
} from '@ledger/rules';
import { whyUnable } from '../ability.js';
import { aidLapsed, barrierDropped } from '../barriers/events.js';
import { barriers, jamsOf } from '../barriers/state.js';
import { imageIdOf } from '../cards/images.js';
import { cancelContest } from '../conflict/closing.js';
import { type Contest, contestsOf, isOutOfReach } from '../conflict/state.js';
import { canHold, dropJams, endContact, freeVictim, shaken, shutGate } from '../contacts/ending.js';
import { holdLost } from '../contacts/events.js';
import { endQuiet } from '../contacts/holding.js';
import { type Contact, contactsOf } from '../contacts/state.js';
import { isFelledByDebt, payDeferred } from '../d20/deferred-costs.js';
import { isConscious, isDown, knownHealth } from '../d20/health.js';
import { onlyTheAble } from '../rule-changes.js';
import { sheetOf } from '../sheets/state.js';

const FEAT_NEEDED = { 'force-contact': 'basic-tricks', jam: 'advanced-tricks' } as const;

/** Whether someone still has the feat, and a working Trump of the victim, for a forcing or a jam. */
function hasMeans(state: State, action: keyof typeof FEAT_NEEDED, user: string, victim: string): boolean {
  const { capable, feats } = sheetOf(state, user);
  return capable && feats.includes(FEAT_NEEDED[action]) && imageIdOf(state, user, victim) !== undefined;
}

const publicHealth = (context: InputContext, character: Character) =>
  knownHealth(context, character, hasOpenSheet(character));

export const isOpenlyDown = (context: InputContext, character: Character): boolean =>
  isDown(publicHealth(context, character));

/** Calls off a contest that can no longer be fought, and returns whether it did. */
export function lapseContest(context: CommandContext, contest: Contest): boolean {
  if (!context.rules.has(onlyTheAble)) return false;
  const { action, attacker, defender, audience } = contest;
  const why = whyUnable(context, attacker);
  // A dominated attacker may escape. Their peaceful contests stay too, since a public entry must not show that there are any.
  const mayGoOn = why === 'dominated' && (action === 'escape' || audience !== EVERYONE);
  if (why && !mayGoOn) cancelContest(context, contest, `the attacker is ${why}`);
  else if (isOutOfReach(context, action, publicHealth(context, characterOf(context.state, defender))))
    cancelContest(context, contest, 'the defender is down');
  // Who holds which card is a secret, so no reason is given.
  else if (
    (action === 'jam' || action === 'force-contact') &&
    !hasMeans(context.state, action, attacker, defender)
  )
    cancelContest(context, contest, null);
  else return false;
  return true;
}

/** Ends the contests, jams, dominations and aid that a character can no longer keep up. */
export function lapseEfforts(context: CommandContext, id: string): void {
  if (!context.rules.has(onlyTheAble)) return;
  for (const contest of contestsOf(context.state, id)) lapseContest(context, contest);
  const why = whyUnable(context, id);
  if (why) {
    dropJams(context, id, `the jammer is ${why}`);
    for (const contact of contactsOf(context.state, id))
      if (contact.dominator === id) freeVictim(context, contact, `the dominator is ${why}`);
    if (barriers.of(context.state).countWhere('helper', id) > 0) context.emit(aidLapsed, { character: id });
  }
  for (const { id: barrier, name, characters } of jamsOf(context.state, id))
    if (!characters.every((victim) => hasMeans(context.state, 'jam', id, victim)))
      context.emit(barrierDropped, { barrier, name, reason: null });
}

/** A total contact outlasts the fall of one side, if the other holds it open. */
function outlastsFall(context: CommandContext, { level, heldBy }: Contact, fallen: Character): boolean {
  const isHeld = heldBy.some((holder) => isConscious(context, characterOf(context.state, holder)));
  return canHold(context, fallen, level) && (isHeld || !context.rules.has(onlyTheAble));
}

/** If a character is down, ends all that they held. It does not pad the entry. */
export function letGoIfDown(context: CommandContext, id: string): void {
  const character = characterOf(context.state, id);
  if (isConscious(context, character)) return;
  for (const contact of contactsOf(context.state, id)) {
    if (!outlastsFall(context, contact, character)) {
      endContact(context, contact, 'unconscious');
      continue;
    }
    if (contact.gate) shutGate(context, contact);
    if (!context.rules.has(onlyTheAble)) continue;
    if (contact.keeper === id) endQuiet(context, contact);
    if ([...contact.heldBy, ...contact.maintainedBy].includes(id))
      context.emit(holdLost, { contact: contact.id, character: id }, gmAndPlayersOf(id));
  }
  dropJams(context, id, 'the jammer is down');
  lapseEfforts(context, id);
}

/** A debt that would knock a character out is paid at once. */
export function payIfFelled(context: CommandContext, id: string): void {
  if (isFelledByDebt(context, id)) payDeferred(context, id);
}

/** If a character is down, ends all that they held. A fall that is itself a secret is not padded, as that would reveal it. */
export function collapseIfDown(context: CommandContext, id: string): void {
  payIfFelled(context, id);
  const letGo = () => letGoIfDown(context, id);
  if (isOpenlyDown(context, characterOf(context.state, id))) shaken(context, id, letGo);
  else letGo();
}

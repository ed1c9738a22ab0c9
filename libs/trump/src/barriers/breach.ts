import {
  activeCharacter,
  castOf,
  characterId,
  characterOf,
  command,
  type CommandContext,
  controllerOf,
  EVERYONE,
  flag,
  GM_ONLY,
  gmAndPlayersOf,
  id,
  type Input,
  type InputContext,
  type Modifier,
  OptionalField,
  refuse,
  RequiredField,
  sumOf,
  Title,
} from '@ledger/rules';
import { EffortfulInput } from '../conflict/commands.js';
import { defendingWill } from '../conflict/defense.js';
import { canForce, forceOpen, forcingLapsesNow } from '../conflict/outcomes.js';
import { failuresAt, retryPenalty } from '../conflict/retries.js';
import { AppearanceField, askCall, CALL_EVENTS, CALL_NAME, planCall } from '../contacts/calls.js';
import { trumpDistraction } from '../contacts/distraction.js';
import { chooseFocus } from '../contacts/holding.js';
import { type Appearance, newCall } from '../contacts/state.js';
import { askCosts, checkCanPay, effortBonus, effortCost, strain } from '../d20/costs.js';
import { isFelled, paidInSecret, payDeferred } from '../d20/deferred-costs.js';
import { askCheck, D20, labelRoll, type Score, winsUnseen } from '../d20/rolls.js';
import { houseRules } from '../house-rules.js';
import { barrierId, cardId, RollingInput } from '../inputs.js';
import { collapseIfDown } from '../lapses/lapsing.js';
import { checkPercent, quoteCheck, rollText } from '../odds/chance.js';
import { planAction, quoteAction, takeAction } from '../rounds/actions.js';
import { checkFocusHolds } from '../rounds/focus.js';
import { deferredCosts, secretCostsAreOwed } from '../rule-changes.js';
import { padded, rollAudience, senderSees } from '../secrecy.js';
import { checkCapable, willOf } from '../sheets/state.js';
import { aidGiven, aidMeant, breachJudged, breachResolved } from './events.js';
import { type Aid, aidFor, type Barrier, barriersBetween, breachEvents, standingBarrier } from './state.js';

export const REFUSALS = ['already-aiding', 'no-barrier', 'own-breach', 'too-many-helpers'] as const;

const AID_DC = 10;
const AID_BONUS = 2;
const RESISTER_RAISES_BY = 4;
const RETRY = -2;
const MAX_HELPERS = 20;

/** A barrier with a creator emits a roll and a tie-break. One with a DC emits two blanks, to look the same. */
const CREATOR_EVENTS = 2;

class AidInput extends RollingInput {
  @RequiredField(barrierId, 'The barrier or jam') barrier!: string;
  @OptionalField(characterId, 'Whose breach to aid; by default the next one, whoever tries')
  breacher?: string;
  @Title('Secretly resist')
  @OptionalField(flag, 'Secretly work against the breach, while seeming to help')
  resisting?: boolean;
}

export function planAid(context: InputContext, input: Input<AidInput>) {
  const { state } = context;
  const { character, breacher, modifiers = [] } = input;
  const action = planAction(context, character, { name: 'aid', kind: 'standard' });
  checkCapable(state, action.actor, 'aid a breach');
  const { aid, name } = standingBarrier(state, input.barrier);
  if (breacher !== undefined && activeCharacter(state, breacher).id === character)
    refuse('own-breach', `${action.actor.label} cannot aid their own breach.`);
  if (aid.some(({ helper }) => helper === character))
    refuse('already-aiding', `${action.actor.label} has already joined the next breach of ${name}.`);
  if (aid.length >= MAX_HELPERS) refuse('too-many-helpers', `At most ${MAX_HELPERS} can join a breach.`);
  return {
    action,
    dc: AID_DC,
    modifiers: [willOf(state, character), ...trumpDistraction(state, character), ...modifiers],
  };
}

export const aid = command({
  name: 'trump.aid',
  summary: 'Join the next breach of a barrier: a Will roll of 10 gives it +2',
  input: AidInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const { character, barrier, breacher = null, resisting = false } = input;
    const { action, dc, modifiers } = planAid(context, input);
    const check = askCheck(context, 'check');
    quoteAction(context, action);
    quoteCheck(context, { modifiers }, dc);
    takeAction(context, action, EVERYONE);
    const audience = rollAudience(action.actor, EVERYONE);
    const total = check({ character, modifiers, audience, label: 'aid' });
    context.emit(aidGiven, { barrier, character, breacher, helps: total >= dc });
    context.emit(aidMeant, { barrier, character, resisting, total }, gmAndPlayersOf(character));
  },
});

class BreachInput extends EffortfulInput {
  @OptionalField(id, CALL_NAME) id?: string;
  @RequiredField(cardId, 'The Trump to call through it') card!: string;
  @OptionalField(barrierId, 'A barrier that you expect in the way; one roll must pass all that are')
  barrier?: string;
  @Title('Pose as')
  @OptionalField(characterId, 'Whom to pose as; it takes their Trump too')
  disguiseAs?: string;
  @AppearanceField appearance?: Appearance;
}

export function planBreach(context: InputContext, input: Input<BreachInput>) {
  const { state } = context;
  const { character, effort, focus, modifiers: circumstances = [] } = input;
  const call = planCall(context, 'breach', input);
  const inTheWay = barriersBetween(state, character, call);
  if (input.barrier !== undefined && !inTheWay.includes(standingBarrier(state, input.barrier)))
    refuse('no-barrier', 'That barrier is not in the way of this call.');
  if (inTheWay.length === 0) refuse('no-barrier', 'No barrier is in the way of this call. Just call.');
  const costs = [strain('breaching a Trump barrier'), ...effortCost(effort)];
  checkCanPay(context, call.action.actor, costs);
  const aid = inTheWay.flatMap((barrier) => aidFor(barrier, character));
  const helpers = new Set(aid.filter(({ helps }) => helps).map(({ helper }) => helper));
  const modifiers: Modifier[] = [
    willOf(state, character),
    ...retryPenalty(failuresAt(state, 'breach', character, call), RETRY),
    // A resister's +2 is listed like anyone's, and taken off again where only the GM sees.
    ...[...helpers].map((helper) => ({
      reason: `aid from ${characterOf(state, helper).name}`,
      value: AID_BONUS,
    })),
    ...effortBonus(effort),
    ...trumpDistraction(state, character, { focus }),
    ...circumstances,
  ];
  return { action: call.action, call, inTheWay, aid, costs, modifiers };
}

/** Quotes each barrier's strength as far as the sender knows it, and the odds if they know every DC. */
function quoteBreach(
  context: CommandContext,
  inTheWay: readonly Barrier[],
  modifiers: readonly Modifier[],
  aid: readonly Aid[],
) {
  const dcs = inTheWay.map(({ name, rating }) => {
    const { dc = null, creator = null } = rating && senderSees(context, rating.audience) ? rating : {};
    const opposition =
      creator === null
        ? 'an unknown DC'
        : `${castOf(context.state, context.sender).nameOf(creator) ?? creator}'s Will`;
    context.quote('difficulty', `${dc === null ? opposition : `DC ${dc}`} for ${name}`);
    return dc;
  });
  context.quote('odds', () =>
    dcs.every((dc) => dc !== null)
      ? `${checkPercent({ modifiers }, Math.max(...dcs))} to succeed, ${rollText({ modifiers })}${aid.length > 0 ? ', if no helper secretly resists' : ''}`
      : rollText({ modifiers }),
  );
}

/** Asks for the barriers' dice. Returns a function that says whether a roll passes one barrier. */
function askJudgement(context: CommandContext, aid: readonly Aid[]) {
  const d20 = context.dice('defense', D20, { gmOnly: true });
  const coin = context.dice('barrier-tie-break', '1d2', { gmOnly: true });
  const resisting = aid.filter(({ resistance }) => resistance !== null);
  const resisters = [...new Set(resisting.map(({ helper }) => helper))];
  const feigned =
    AID_BONUS * new Set(resisting.filter(({ helps }) => helps).map(({ helper }) => helper)).size;
  return ({ id: barrier, rating }: Barrier, roll: Score): boolean => {
    const total = roll.total - feigned;
    let dc = rating?.dc ?? 0;
    let outright: boolean | undefined;
    if (rating?.creator) {
      const character = rating.creator;
      const modifiers = defendingWill(context.state, character);
      dc = d20.roll({
        character,
        modifiers,
        audience: GM_ONLY,
        label: labelRoll(context, "the barrier's defence"),
      }).total;
      outright = winsUnseen(context, coin, roll, { total: dc, modifier: sumOf(modifiers) }, GM_ONLY);
    } else context.pad(CREATOR_EVENTS);
    if (resisters.length > 0) {
      dc = Math.max(dc + RESISTER_RAISES_BY, ...resisting.map(({ resistance }) => resistance ?? 0));
      outright = undefined;
    }
    const success = outright ?? total >= dc;
    context.emit(breachJudged, { barrier, dc, total, resisters, success }, GM_ONLY);
    return success;
  };
}

export const breach = command({
  name: 'trump.breach',
  summary: 'Drive one call through a barrier or jam, for 1d8 hit points',
  input: BreachInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const { character } = input;
    const { action, call, inTheWay, aid, costs, modifiers } = planBreach(context, input);
    const { subject, place } = call;
    const audience = gmAndPlayersOf(character);
    const check = askCheck(context, 'attack');
    checkFocusHolds(context, action.actor, input.focus);
    const isSecret = context.rules.has(call.disguiseAs === null ? secretCostsAreOwed : deferredCosts);
    const pay = askCosts(context, action.actor, costs, isSecret ? paidInSecret(context, action.actor) : {});
    const judge = askJudgement(context, aid);
    const placeCall = askCall(context, call);
    quoteBreach(context, inTheWay, modifiers, aid);
    const contact = newCall(context, character, input.id);

    takeAction(context, action);
    const success = padded(context, breachEvents(context.state), audience, () => {
      const roll = {
        total: check({ character, modifiers, audience, label: 'a breach' }),
        modifier: sumOf(modifiers),
      };
      pay();
      const success =
        inTheWay.map((barrier) => judge(barrier, roll)).every(Boolean) && !isFelled(context, character);
      const barriers = inTheWay.map(({ id }) => id);
      context.emit(breachResolved, { character, subject, place, barriers, success }, audience);
      return success;
    });
    const forces =
      success &&
      houseRules.of(context.state).breachForcesContact &&
      subject !== null &&
      canForce(context, character, subject) &&
      !forcingLapsesNow(context, character, subject);
    if (success) placeCall(contact);
    else context.pad(CALL_EVENTS, audience);
    if (forces) {
      forceOpen(context, contact, character, subject);
      chooseFocus(context, contact.id, character, input.focus);
      collapseIfDown(context, subject);
      payDeferred(context, character);
    }
    collapseIfDown(context, character);
  },
});

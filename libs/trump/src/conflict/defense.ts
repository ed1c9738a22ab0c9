import {
  type Audience,
  badField,
  type Character,
  characterOf,
  type CommandContext,
  EVERYONE,
  flag,
  GmField,
  type Input,
  type Modifier,
  modifiers,
  oneOf,
  OptionalField,
  refuse,
  type State,
  sumOf,
  Title,
} from '@ledger/rules';
import { focusIn, trumpDistraction } from '../contacts/distraction.js';
import { betweenOf, conflictBegan } from '../contacts/events.js';
import { chooseFocus } from '../contacts/holding.js';
import { type Contact, findContact } from '../contacts/state.js';
import { askCosts, checkCanPay, effortBonus, effortCost, effortSteps } from '../d20/costs.js';
import { isFelled } from '../d20/deferred-costs.js';
import { askCheck, D20, labelRoll, margin, modifier, rollOff } from '../d20/rolls.js';
import { collapseIfDown, lapseContest } from '../lapses/lapsing.js';
import { checkFocusHolds } from '../rounds/focus.js';
import { rollAudience } from '../secrecy.js';
import { sheetOf, willOf } from '../sheets/state.js';
import { depthPenalty, TOTAL_CONTACT_DC } from './attacks.js';
import { cancelContest, sidesOf, unsealAttack } from './closing.js';
import { contestResolved, defenseChosen } from './events.js';
import { askOutcome, canForce, forcingLapsesNow } from './outcomes.js';
import { type Contest, type ContestAction, type Focus, FOCUSES } from './state.js';

export const REFUSALS = ['cannot-take-10'] as const;

export const EffortField = OptionalField(effortSteps, 'Steps of +2, for 1d6, 3d6, 6d6… hit points in all');
export const FocusField = OptionalField(
  oneOf(FOCUSES),
  'What to attend to in the conflict; trump at first, then as last chosen',
);

export const DEFENSE_FIELDS = {
  willing: OptionalField(flag, 'Do not resist'),
  take10: OptionalField(flag, 'Take 10 in place of the roll; only against forced contact'),
  penaltyOn: OptionalField(
    oneOf(FOCUSES),
    'Where the -1 for resisting forced contact goes; physical by default',
  ),
  modifiers: GmField(modifiers, 'Circumstances that change the defence'),
};

export class Defense {
  @DEFENSE_FIELDS.willing willing?: boolean;
  @DEFENSE_FIELDS.take10 take10?: boolean;
  @Title('Extra effort') @EffortField effort?: number;
  @FocusField focus?: Focus;
  @DEFENSE_FIELDS.penaltyOn penaltyOn?: Focus;
  @DEFENSE_FIELDS.modifiers modifiers?: readonly Modifier[];
}

export function checkMayTake10(action: ContestAction, take10: boolean | undefined): void {
  if (take10 && action !== 'force-contact')
    refuse('cannot-take-10', 'A defender may Take 10 only against forced contact.');
}

export const defendingWill = (state: State, defender: string): Modifier[] => [
  willOf(state, defender),
  ...modifier('defensive Will', sheetOf(state, defender).defenseOnlyWill),
];

interface Defending {
  readonly action: ContestAction;
  readonly defender: string;
  /** The contact that the contest is fought in, if any. */
  readonly contact: Contact | undefined;
  readonly sees?: (audience: Audience) => boolean;
}

/** All that is added to a defence besides Will. The roll and the odds both take it from here. */
export function defenseModifiers(
  state: State,
  { action, defender, contact, sees }: Defending,
  defense: Input<Defense>,
): Modifier[] {
  const forced = action === 'force-contact';
  // Resisting a forced contact is not yet a conflict, so the defender's focus counts only once contact is made.
  const focus = forced ? undefined : (defense.focus ?? (contact && focusIn(contact, defender)));
  const resistingWithMind = forced && defense.penaltyOn === 'trump';
  return [
    ...effortBonus(defense.effort),
    ...depthPenalty(action, contact),
    ...trumpDistraction(state, defender, { focus, contact: contact?.id, resistingWithMind, sees }),
    ...(defense.modifiers ?? []),
  ];
}

/** The contact that a contest is fought in. A forcing has none yet. */
const contactOf = (state: State, { action, contact }: Contest): Contact | undefined =>
  contact === null || action === 'force-contact' ? undefined : findContact(state, contact);

export function resisting(state: State, contest: Contest, defense: Input<Defense>): Modifier[] {
  const { action, defender } = contest;
  const added = defenseModifiers(state, { action, defender, contact: contactOf(state, contest) }, defense);
  return [...defendingWill(state, defender), ...added];
}

interface Threat {
  readonly action: ContestAction;
  readonly defender: Character;
  readonly damage: string | null;
  /** Tells the dice of a jam's second and later defenders apart: `defense-2`. */
  readonly suffix?: string;
}

/** Checks a defence and asks for its dice. Returns a function that settles the contest. */
export function askDefense(context: CommandContext, threat: Threat, defense: Input<Defense>) {
  const { action, defender, damage, suffix = '' } = threat;
  const { willing = false, take10, effort, focus } = defense;
  if (willing && (take10 || effort))
    badField('willing', 'cannot go with Taking 10 or extra effort, which are for resisting');
  checkMayTake10(action, take10);
  const costs = effortCost(effort, `defense-effort${suffix}`);
  checkCanPay(context, defender, costs);
  checkFocusHolds(context, defender, focus);
  const pay = askCosts(context, defender, costs);
  const resistance = willing
    ? undefined
    : {
        check: askCheck(context, `defense${suffix}`, take10 ? 10 : undefined),
        tie: context.dice(`tie-break${suffix}`, D20, { gmOnly: true }),
      };
  const bringAbout = askOutcome(context, defender, damage);

  return (contest: Contest): void => {
    const forced = action === 'force-contact';
    if (forced && forcingLapsesNow(context, contest.attacker, defender.id)) {
      cancelContest(context, contest, 'another conflict came first');
      collapseIfDown(context, contest.attacker);
      return;
    }
    // Earlier rules left a contest open when its attacker fell.
    if (lapseContest(context, contest)) {
      collapseIfDown(context, contest.attacker);
      return;
    }
    const contact = contactOf(context.state, contest);
    const onlookers = willing ? contest.audience : EVERYONE;
    const penaltyOn = forced && !willing ? (defense.penaltyOn ?? 'physical') : null;
    if (contact && !contact.conflict && !willing) context.emit(conflictBegan, betweenOf(contact));
    context.emit(
      defenseChosen,
      { contest: contest.id, character: defender.id, willing, penaltyOn },
      onlookers,
    );
    if (contact) chooseFocus(context, contact.id, defender.id, focus);

    let success = contest.to !== 'total' || (contest.attack?.total ?? 0) >= TOTAL_CONTACT_DC;
    if (forced) success &&= canForce(context, contest.attacker, defender.id);
    if (resistance) {
      const modifiers = resisting(context.state, contest, defense);
      const roller = (character: string, label = 'a tie-break') => ({
        character,
        label: labelRoll(context, label),
        audience: rollAudience(characterOf(context.state, character), onlookers),
      });
      const total = resistance.check({ ...roller(defender.id, 'the defence'), modifiers });
      pay();
      const lead = contest.attack ? margin(contest.attack, { total, modifier: sumOf(modifiers) }) : -1;
      // A defender whom their own effort fells resists nothing, and is beyond a forcing.
      if (isFelled(context, defender.id)) success &&= !forced;
      else
        success &&=
          lead === 0 ? rollOff(resistance.tie, roller(contest.attacker), roller(defender.id)) : lead > 0;
    }

    // A disclosure is public and names its audience, which would give a peaceful contact away.
    if (onlookers === EVERYONE) unsealAttack(context, contest);
    context.emit(contestResolved, { ...sidesOf(contest), to: contest.to, success }, onlookers);
    if (success) bringAbout(contest, focus);
    for (const side of [contest.attacker, defender.id]) collapseIfDown(context, side);
  };
}

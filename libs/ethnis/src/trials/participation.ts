import {
  amendCharacter,
  badField,
  characterId,
  CharacterInput,
  command,
  type CommandContext,
  DrawingInput,
  EVERYONE,
  type FieldType,
  findCharacter,
  findHidden,
  flag,
  GM_ONLY,
  id,
  type Input,
  isRecord,
  knownActiveCharacter,
  line,
  listOf,
  lookup,
  name,
  nested,
  newId,
  oneOf,
  OptionalField,
  reaction,
  ReasonedInput,
  refuse,
  RequiredField,
  retireCharacter,
  revealNpc,
  type State,
  theGm,
} from '@ledger/rules';
import { lapseOwn, warnOfLapsing } from '../checks/results.js';
import { trialId } from '../choices.js';
import { discardAll } from '../decks/hand.js';
import { houseRules, TIE_BREAKS, type TieBreak } from '../house-rules.js';
import { actionAudience, namesOf, runningTrial, trialCalled, trialKnownToInclude } from './belligerents.js';
import {
  belligerentJoined,
  belligerentLeft,
  belligerentRevealed,
  orderSettled,
  roundOpened,
  trialStarted,
} from './events.js';
import { admit, settleOrder } from './order.js';
import { isAnteOpen } from './round.js';
import { inSight, isHidden, type Trial, trialOf, trials } from './state.js';

export const REFUSALS = [
  'already-in-trial',
  'not-in-trial',
  'pc-cannot-hide',
  'too-many-belligerents',
  'too-many-trials',
] as const;

const MAX_TRIALS = 50;
export const MAX_BELLIGERENTS = 100;

export const characterList = listOf(characterId, { max: MAX_BELLIGERENTS, unique: true });
export const battlefieldText = line(4000);

function checkCanJoin(context: CommandContext, character: string, hidden: boolean) {
  const { label, kind } = knownActiveCharacter(context, character);
  const trial = trialOf(context.state, character);
  if (trial)
    refuse(
      'already-in-trial',
      `${label} is in ${trialCalled(trial, 'a Trial')} already, and nobody is in two. Use ethnis.leave-trial.`,
    );
  if (hidden && kind === 'pc')
    refuse(
      'pc-cannot-hide',
      `${label} is a player character, whose Ante is public. Only an NPC can be hidden.`,
    );
}

class BelligerentInput {
  @RequiredField(characterId, 'The character') character!: string;
  @OptionalField(flag, 'An ambusher, unknown to the players until revealed') hidden?: boolean;
}

const described = nested(BelligerentInput);

/** A plain id, or an object that can also hide them. */
const belligerent: FieldType = {
  schema: () => ({ anyOf: [characterId.schema(), described.schema()] }),
  clean: (value) => (isRecord(value) ? described : characterId).clean?.(value),
  validate: (value) => (isRecord(value) ? undefined : characterId.validate(value)),
  nested: (value) => (isRecord(value) ? (described.nested?.(value) ?? []) : []),
};

class StartTrialInput extends DrawingInput {
  @OptionalField(id, 'Derived from the name if left out') id?: string;
  @OptionalField(name, 'What the Trial is about') name?: string;
  @RequiredField(
    listOf(belligerent, { min: 1, max: MAX_BELLIGERENTS }),
    'Who takes part. The order given settles ties that RFX and rank leave',
  )
  belligerents!: readonly (string | Input<BelligerentInput>)[];
  @OptionalField(
    characterList,
    'NPCs who take part unknown to the players, until revealed. A hidden NPC always does',
  )
  hidden?: readonly string[];
  @OptionalField(
    oneOf(TIE_BREAKS),
    'coin tosses for ties between player characters; by default as in the settings',
  )
  ties?: TieBreak;
  @OptionalField(battlefieldText, 'How things stand') battlefield?: string;
}

function belligerentsIn(state: State, { belligerents, hidden: ambushers = [] }: StartTrialInput) {
  const entries = belligerents.map((one) =>
    typeof one === 'string' ? { character: one, hidden: false } : one,
  );
  const named = entries.map(({ character }) => character);
  const twice = named.find((one, index) => named.indexOf(one) < index);
  if (twice !== undefined)
    badField('belligerents', `lists ${findCharacter(state, twice)?.label ?? twice} twice`);
  const all = [...new Set([...named, ...ambushers])];
  if (all.length > MAX_BELLIGERENTS) badField('hidden', `brings the Belligerents above ${MAX_BELLIGERENTS}`);
  const marked = entries
    .filter((one) => one.hidden === true || findHidden(state, one.character))
    .map(({ character }) => character);
  return { all, hidden: [...new Set([...marked, ...ambushers])] };
}

export const startTrial = command({
  name: 'ethnis.start-trial',
  summary: 'Begin a Trial, for one Belligerent or many',
  input: StartTrialInput,
  sender: theGm,
  decide(input, context) {
    const { name = null, ties = houseRules.of(context.state).ties, battlefield = null } = input;
    const { all, hidden } = belligerentsIn(context.state, input);
    const running = trials.of(context.state);
    if (running.size >= MAX_TRIALS)
      refuse(
        'too-many-trials',
        `At most ${MAX_TRIALS} Trials run at once. End one with ethnis.cancel-trial.`,
      );
    const trial = newId('trial', input, context.seq, (id) => running.has(id));
    for (const character of all) checkCanJoin(context, character, hidden.includes(character));
    context.emit(trialStarted, { trial, name, ties, battlefield });
    const order = settleOrder(context, ties, [], all);
    context.emit(roundOpened, { trial, round: 1, order: order.filter((one) => !hidden.includes(one)) });
    context.emit(orderSettled, { trial, order, hidden }, GM_ONLY);
  },
});

export const TrialField = OptionalField(trialId, 'The Trial; may be left out while only one runs');

class JoinTrialInput extends DrawingInput {
  @TrialField trial?: string;
  @RequiredField(characterId, 'Who joins') character!: string;
  @OptionalField(flag, 'An ambusher, unknown to the players until revealed') hidden?: boolean;
}

export const joinTrial = command({
  name: 'ethnis.join-trial',
  summary: 'Bring someone into a Trial: now if the Ante is open, and otherwise at the next',
  input: JoinTrialInput,
  sender: theGm,
  decide({ trial: named, character, hidden: hides = false }, context) {
    const trial = runningTrial(context.state, named);
    const hidden = hides || findHidden(context.state, character) !== undefined;
    checkCanJoin(context, character, hidden);
    if (trial.order.length + trial.joining.length >= MAX_BELLIGERENTS)
      refuse('too-many-belligerents', `A Trial has at most ${MAX_BELLIGERENTS} Belligerents.`);
    const joined = { trial: trial.id, character, hidden };
    const audience = hidden ? GM_ONLY : EVERYONE;
    if (!isAnteOpen(context, trial) || lookup(trial.antes, character) !== undefined) {
      context.quote('time', 'from the next Ante');
      context.emit(belligerentJoined, { ...joined, order: null }, audience);
      return;
    }
    const order = admit(context, trial, character);
    const visible = inSight(trial, order).filter((one) => !hidden || one !== character);
    context.emit(belligerentJoined, { ...joined, order: visible }, audience);
    context.emit(orderSettled, { trial: trial.id, order, hidden: [] }, GM_ONLY);
  },
});

function leave(context: CommandContext, trial: Trial, character: string, reason: string | null) {
  lapseOwn(context, trial, character);
  discardAll(context, character);
  context.emit(belligerentLeft, { trial: trial.id, character, reason }, actionAudience(trial, character));
}

class LeaveTrialInput extends ReasonedInput {
  @OptionalField(trialId, 'The Trial; may be left out, since nobody is in two') trial?: string;
}

function trialIncluding(context: CommandContext, character: string, named: string | undefined): Trial {
  const trial = trialKnownToInclude(context, character);
  if (named !== undefined && runningTrial(context.state, named) !== trial)
    refuse(
      'not-in-trial',
      `${namesOf(context.state, [character])} is in ${trialCalled(trial, 'another Trial')}, not in this one.`,
    );
  return trial;
}

export const leaveTrial = command({
  name: 'ethnis.leave-trial',
  summary: 'Take someone out of a Trial at once. Their cards are discarded',
  input: LeaveTrialInput,
  sender: theGm,
  decide({ trial, character, reason = null }, context) {
    const left = trialIncluding(context, character, trial);
    const open = left.pending.filter((one) => one.character === character);
    warnOfLapsing(context, open);
    leave(context, left, character, reason);
  },
});

export const leaveOnRetiring = reaction(retireCharacter, ({ character }, context) => () => {
  const trial = trialOf(context.state, character);
  if (trial) leave(context, trial, character, 'retired');
});

/**
 * Nobody changes kind during a Trial. A hidden NPC who became a player character would be waited for, and so given
 * away. A player character who became an NPC would keep a hand.
 */
export const keepKindInTrial = reaction(amendCharacter, ({ character, kind }, { state }): undefined => {
  const was = findCharacter(state, character);
  if (was && kind !== undefined && kind !== was.kind && trialOf(state, character))
    refuse(
      'already-in-trial',
      `${was.label} cannot change kind during a Trial. Use ethnis.leave-trial first.`,
    );
});

class RevealBelligerentInput extends CharacterInput {
  @OptionalField(trialId, 'The Trial; may be left out, since nobody is in two') trial?: string;
  @OptionalField(line(), 'How they come into sight') description?: string;
}

export const revealBelligerent = command({
  name: 'ethnis.reveal-belligerent',
  summary: 'Show the players a hidden Belligerent, and its name if they do not know of it',
  audit: 'disclosure',
  input: RevealBelligerentInput,
  sender: theGm,
  decide({ trial: named, character, description = null }, context) {
    const trial = trialIncluding(context, character, named);
    if (!isHidden(trial, character))
      refuse('not-hidden', `${namesOf(context.state, [character])} is already in plain sight.`);
    const order = trial.order.filter((one) => one === character || !isHidden(trial, one));
    const npc = findHidden(context.state, character);
    if (npc) revealNpc(context, npc, null);
    context.emit(belligerentRevealed, { trial: trial.id, character, order, description });
  },
});

import {
  badField,
  characterId,
  command,
  DrawingInput,
  EVERYONE,
  flag,
  GM_ONLY,
  id,
  type Input,
  isRecord,
  type Kind,
  line,
  listOf,
  lookup,
  name,
  Needs,
  nested,
  newId,
  oneOf,
  type Play,
  reaction,
  refuse,
  Takes,
  theGm,
  type World,
} from '@ledger/rulebook';
import { activeCharacter, CharacterInput, ReasonedInput, retireCharacter } from '@ledger/table';
import { lapseAll } from '../checks/results.js';
import { discardAll } from '../decks/hand.js';
import { houseRules, TIE_BREAKS, type TieBreak } from '../house-rules.js';
import { namesOf, runningTrial, trialId, trialKnownToHold, witnessesOf } from './belligerents.js';
import {
  belligerentJoined,
  belligerentLeft,
  belligerentRevealed,
  orderSettled,
  roundOpened,
  trialStarted,
} from './events.js';
import { admit, settleOrder } from './order.js';
import { phaseOf } from './round.js';
import { inSight, isHidden, type Trial, trialOf, trials } from './state.js';

const MAX_TRIALS = 50;
export const MAX_BELLIGERENTS = 100;

export const characterList = listOf(characterId, { max: MAX_BELLIGERENTS, unique: true });
export const battlefieldText = line(4000);

function checkCanJoin(world: World, character: string, hidden: boolean): void {
  const { name, kind } = activeCharacter(world, character);
  const trial = trialOf(world, character);
  if (trial)
    refuse(
      'already-in-trial',
      `${name} is in the Trial "${trial.id}", and nobody is in two. Use ethnis.leave-trial.`,
    );
  if (hidden && kind === 'pc')
    refuse(
      'pc-cannot-hide',
      `${name} is a player character, whose Ante is public. Only an NPC can be hidden.`,
    );
}

class BelligerentInput {
  @Needs(characterId, 'The character') character!: string;
  @Takes(flag, 'An ambusher, unknown to the players until revealed') hidden?: boolean;
}

const described = nested(BelligerentInput);

/** A plain id, or an object that can also hide them. */
const belligerent: Kind = {
  schema: () => ({ anyOf: [characterId.schema(), described.schema()] }),
  clean: (value) => (isRecord(value) ? described : characterId).clean?.(value),
  fault: (value) => (isRecord(value) ? undefined : characterId.fault(value)),
  nested: (value) => (isRecord(value) ? (described.nested?.(value) ?? []) : []),
};

class StartTrialInput extends DrawingInput {
  @Takes(id, 'Derived from the name if left out') id?: string;
  @Takes(name, 'What the Trial is about') name?: string;
  @Needs(
    listOf(belligerent, { min: 1, max: MAX_BELLIGERENTS }),
    'Who takes part. The order given settles ties that RFX and rank leave',
  )
  belligerents!: readonly (string | Input<BelligerentInput>)[];
  @Takes(characterList, 'NPCs who take part unknown to the players, until revealed')
  hidden?: readonly string[];
  @Takes(oneOf(TIE_BREAKS), 'coin tosses for ties between player characters; by default as in the settings')
  ties?: TieBreak;
  @Takes(battlefieldText, 'How things stand') battlefield?: string;
}

function muster({ belligerents, hidden: ambushers = [] }: StartTrialInput) {
  const entries = belligerents.map((one) =>
    typeof one === 'string' ? { character: one, hidden: false } : one,
  );
  const named = entries.map(({ character }) => character);
  const twice = named.find((one, index) => named.indexOf(one) < index);
  if (twice !== undefined) badField('belligerents', `lists "${twice}" twice`);
  const all = [...new Set([...named, ...ambushers])];
  if (all.length > MAX_BELLIGERENTS) badField('hidden', `brings the Belligerents above ${MAX_BELLIGERENTS}`);
  const marked = entries.filter((one) => one.hidden).map(({ character }) => character);
  return { all, hidden: [...new Set([...marked, ...ambushers])] };
}

export const startTrial = command({
  name: 'ethnis.start-trial',
  summary: 'Begin a Trial, for one Belligerent or many',
  input: StartTrialInput,
  sender: theGm,
  decide(input, play) {
    const { name = null, ties = houseRules.of(play.world).ties, battlefield = null } = input;
    const { all, hidden } = muster(input);
    const running = trials.of(play.world);
    if (Object.keys(running).length >= MAX_TRIALS)
      refuse(
        'too-many-trials',
        `At most ${MAX_TRIALS} Trials run at once. End one with ethnis.cancel-trial.`,
      );
    const trial = newId('trial', input, play.seq, (id) => lookup(running, id) !== undefined);
    for (const character of all) checkCanJoin(play.world, character, hidden.includes(character));
    play.emit(trialStarted, { trial, name, ties, battlefield });
    const order = settleOrder(play, ties, [], all);
    play.emit(roundOpened, { trial, round: 1, order: order.filter((one) => !hidden.includes(one)) });
    play.emit(orderSettled, { trial, order, hidden }, GM_ONLY);
  },
});

class JoinTrialInput extends DrawingInput {
  @Takes(trialId, 'The Trial; may be left out while only one runs') trial?: string;
  @Needs(characterId, 'Who joins') character!: string;
  @Takes(flag, 'An ambusher, unknown to the players until revealed') hidden?: boolean;
}

export const joinTrial = command({
  name: 'ethnis.join-trial',
  summary: 'Bring someone into a Trial: now if the Ante is open, and otherwise at the next',
  input: JoinTrialInput,
  sender: theGm,
  decide({ trial: named, character, hidden = false }, play) {
    const trial = runningTrial(play.world, named);
    checkCanJoin(play.world, character, hidden);
    if (trial.order.length + trial.joining.length >= MAX_BELLIGERENTS)
      refuse('too-many-belligerents', `A Trial has at most ${MAX_BELLIGERENTS} Belligerents.`);
    const joined = { trial: trial.id, character, hidden };
    const audience = hidden ? GM_ONLY : EVERYONE;
    if (phaseOf(play.world, trial) !== 'ante' || lookup(trial.antes, character) !== undefined) {
      play.emit(belligerentJoined, { ...joined, order: null }, audience);
      return;
    }
    const order = admit(play, trial, character);
    const visible = inSight(trial, order).filter((one) => !hidden || one !== character);
    play.emit(belligerentJoined, { ...joined, order: visible }, audience);
    play.emit(orderSettled, { trial: trial.id, order, hidden: [] }, GM_ONLY);
  },
});

function leave(play: Play, trial: Trial, character: string, reason: string | null): void {
  // A Check that awaits someone's Save has been made, and outlasts its maker.
  lapseAll(play, trial, (one) => one.character === character && (one.kind === 'save' || !one.opposes));
  discardAll(play, character);
  play.emit(belligerentLeft, { trial: trial.id, character, reason }, witnessesOf(trial, character));
}

class LeaveTrialInput extends ReasonedInput {
  @Takes(trialId, 'The Trial; may be left out, since nobody is in two') trial?: string;
}

function trialHolding(play: Play, character: string, named: string | undefined): Trial {
  const trial = trialKnownToHold(play, character);
  if (named !== undefined && runningTrial(play.world, named) !== trial)
    refuse(
      'not-in-trial',
      `${namesOf(play.world, [character])} is in the Trial "${trial.id}", not "${named}".`,
    );
  return trial;
}

export const leaveTrial = command({
  name: 'ethnis.leave-trial',
  summary: 'Take someone out of a Trial at once. Their cards are discarded',
  input: LeaveTrialInput,
  sender: theGm,
  decide({ trial, character, reason = null }, play) {
    leave(play, trialHolding(play, character, trial), character, reason);
  },
});

export const leaveOnRetiring = reaction(retireCharacter, ({ character }, play) => () => {
  const trial = trialOf(play.world, character);
  if (trial) leave(play, trial, character, 'retired');
});

class RevealBelligerentInput extends CharacterInput {
  @Takes(trialId, 'The Trial; may be left out, since nobody is in two') trial?: string;
  @Takes(line(), 'How they come into sight') description?: string;
}

export const revealBelligerent = command({
  name: 'ethnis.reveal-belligerent',
  summary: 'Show the players a hidden Belligerent',
  input: RevealBelligerentInput,
  sender: theGm,
  decide({ trial: named, character, description = null }, play) {
    const trial = trialHolding(play, character, named);
    if (!isHidden(trial, character))
      refuse('not-hidden', `${namesOf(play.world, [character])} is already in plain sight.`);
    const order = trial.order.filter((one) => one === character || !isHidden(trial, one));
    play.emit(belligerentRevealed, { trial: trial.id, character, order, description });
  },
});

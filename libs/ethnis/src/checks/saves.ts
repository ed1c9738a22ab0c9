import {
  badField,
  bonus,
  CharacterInput,
  charactersCalled,
  charactersNamed,
  command,
  type CommandContext,
  controllerOf,
  findCharacter,
  findHidden,
  flag,
  GM_ONLY,
  line,
  mentionsHidden,
  OptionalField,
  refuse,
  RequiredField,
  theGm,
  Title,
} from '@ledger/rules';
import { pendingId, sourceName } from '../choices.js';
import { canSave, checkNotHelpless } from '../decks/hand.js';
import { type FactorInput, factors, sortFactors } from '../obstacles/factors.js';
import { hiddenSources } from '../rule-changes.js';
import { playerCharacter } from '../sheets/state.js';
import { trialFoughtBy } from '../trials/belligerents.js';
import { checkCanAct } from '../trials/down.js';
import { isHidden, trialOf } from '../trials/state.js';
import { declare, DeclareInput, PendingInput } from './checks.js';
import { saveDeclared, sourceConcealed, targetCommitted, targeted } from './events.js';
import { checkNothingAimedAt, checkRoomFor, choosePending, opposite } from './pending.js';
import { forgo, judge, judgeAsCommitted } from './results.js';

class TargetInput extends CharacterInput {
  @RequiredField(sourceName, 'An NPC, by id or name; any other text is a hazard')
  source!: string;
  @OptionalField(
    bonus,
    "The Save's Target, hidden until a card is played; or give it afterwards, with ethnis.resolve",
  )
  target?: number;
  @OptionalField(factors, 'Circumstances that add to the Target') factors?: readonly FactorInput[];
  @Title('Source unseen')
  @OptionalField(
    flag,
    'Keep the source from the players. A hidden Belligerent or a hidden NPC is always kept from them',
  )
  unseen?: boolean;
  @OptionalField(line(), 'What the players notice') description?: string;
}

/** Reads a source as an NPC or a hazard. Names match too, or a hidden NPC's name would be published as a hazard. */
function readSource({ state, rules }: CommandContext, typed: string) {
  const isHiding = (character: string) => {
    const trial = trialOf(state, character);
    return trial !== undefined && isHidden(trial, character);
  };
  const findsHidden = rules.has(hiddenSources);
  const called = (findsHidden ? charactersCalled : charactersNamed)(state, typed);
  const inPlay = called.filter(({ retired }) => !retired);
  // The name of an NPC who retired while hidden is still a secret.
  const namesakes = inPlay.length > 0 ? inPlay : called.filter(({ hidden }) => hidden);
  const id = typed.toLowerCase();
  const byId = findCharacter(state, id) ?? (findsHidden ? findHidden(state, id) : undefined);
  if (!byId && namesakes.length > 1) badField('source', 'is the name of several characters; give an id');
  const character = byId ?? namesakes[0];
  if (character?.kind === 'pc')
    refuse('not-an-npc', `${character.label} is a player character, and Targets others with ethnis.check.`);
  return character
    ? { source: character.id, hazard: null, hiding: character.hidden || isHiding(character.id) }
    : { source: null, hazard: typed, hiding: findsHidden && mentionsHidden(state, typed) };
}

export const target = command({
  name: 'ethnis.target',
  summary: 'Have an NPC or a hazard Target a player character, which allows them one Save',
  input: TargetInput,
  sender: theGm,
  // Ruling: this waits for no turn, since a Behavior or a hazard may answer what someone else does.
  decide(input, context) {
    const { character, target, factors, unseen: unseenSource, description = null } = input;
    const { label } = playerCharacter(context.state, character);
    const trial = trialFoughtBy(context, character);
    checkRoomFor(trial);
    const { hiding, ...cause } = readSource(context, input.source);
    if (cause.source !== null) {
      checkCanAct(context, cause.source);
      checkNothingAimedAt(context, cause.source);
    }
    const { seen, unseen } = sortFactors(factors);
    if (target === undefined && unseen.length > 0)
      badField('factors', 'can be unseen only with a Target; otherwise give them to ethnis.resolve');

    const save = { id: `save-${context.seq}`, kind: 'save', character, played: null } as const;
    const about = { trial: trial.id, pending: save.id, character };
    const concealed = hiding || unseenSource === true;
    const shown = concealed ? { source: null, hazard: null } : cause;
    context.emit(targeted, { ...about, ...shown, check: null, factors: seen, description });
    // The source has its own event, because the Save discloses the Target's.
    if (concealed) context.emit(sourceConcealed, { ...about, ...cause }, GM_ONLY);
    if (target !== undefined) context.emit(targetCommitted, { ...about, target, unseen }, GM_ONLY);
    if (canSave(context, character)) return;
    context.quote('odds', `${label} is helpless, and cannot Save`);
    forgo(context, trial, save, 'helpless', undefined);
  },
});

class SaveInput extends DeclareInput {
  @Title('Save')
  @OptionalField(pendingId, 'Which Save, if they are Targeted several times')
  pending?: string;
}

export const save = command({
  name: 'ethnis.save',
  summary: "Answer being Targeted, on anyone's turn: Numeric - Ante + Skill Mod",
  input: SaveInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const saver = playerCharacter(context.state, input.character);
    checkCanAct(context, saver.id);
    const trial = trialFoughtBy(context, saver.id);
    checkNotHelpless(context.state, saver);
    const pending = choosePending(context.state, trial, input, 'card');
    const declared = declare(context, saver, input, 'A Save');
    context.emit(saveDeclared, { trial: trial.id, pending: pending.id, ...declared });

    const attempt = { ...pending, played: { skill: declared.skill, value: declared.value } };
    const check = opposite(trial, pending);
    if (check?.played) {
      context.quote('difficulty', `Target ${check.played.value}`);
      judge(context, trial, attempt, check.played.value);
      // An equal Save succeeds, so the Check had to be higher by one.
      judge(context, trial, check, declared.value + 1);
    } else if (pending.committed) judgeAsCommitted(context, trial, attempt, pending.seen, pending.committed);
  },
});

export const declineSave = command({
  name: 'ethnis.decline-save',
  summary: 'Keep your cards, and take what is coming',
  input: PendingInput,
  sender: controllerOf('character'),
  retractable: true,
  decide(input, context) {
    const trial = trialFoughtBy(context, input.character);
    const pending = choosePending(context.state, trial, input, 'card');
    forgo(context, trial, pending, 'declined', opposite(trial, pending));
  },
});

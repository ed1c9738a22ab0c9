import {
  badField,
  characterId,
  command,
  type CommandContext,
  given,
  GM_ONLY,
  line,
  lookup,
  mapOf,
  name,
  needsOneOf,
  OptionalField,
  orNull,
  refuse,
  sightOf,
  theGm,
  whole,
} from '@ledger/rules';
import { FULL_DECK } from '../cards/cards.js';
import { playerCharacter } from '../sheets/state.js';
import { publicReason } from '../wording.js';
import { checkActionsBegun, checkTakesPart, namesOf, runningTrial } from './belligerents.js';
import { checkCanAct } from './down.js';
import { orderSettled, trialAmended } from './events.js';
import { battlefieldText, characterList, MAX_BELLIGERENTS } from './participation.js';
import { inSight, type Trial } from './state.js';
import { ReasonedTrialInput } from './upkeep.js';

class AmendTrialInput extends ReasonedTrialInput {
  @OptionalField(name, 'A new name') name?: string;
  @OptionalField(whole(1, 1_000_000), "The Round's number") round?: number;
  @OptionalField(
    characterList,
    "This Round's order, hidden Belligerents included. It also settles later ties",
  )
  order?: readonly string[];
  @OptionalField(characterId, 'Who has the turn now, even if they have acted') turn?: string;
  @OptionalField(
    mapOf(characterId, whole(0, FULL_DECK.length), { max: MAX_BELLIGERENTS }),
    'The Ante that each of these counts as having made. No card moves',
  )
  antes?: Readonly<Record<string, number>>;
  @OptionalField(battlefieldText, 'How things stand') battlefield?: string;
  @OptionalField(orNull(line()), 'Another outcome, or null to let a resolved Trial run on') outcome?:
    string | null;
}

function checkAmendments(
  context: CommandContext,
  trial: Trial,
  { order, turn, antes = {} }: AmendTrialInput,
) {
  if (order && (order.length !== trial.order.length || order.some((one) => !trial.order.includes(one))))
    badField(
      'order',
      `must list each of this Round's Belligerents once: ${namesOf(context.state, sightOf(context.sender).role === 'gm' ? trial.order : inSight(trial, trial.order))}`,
    );
  if (turn !== undefined) {
    checkActionsBegun(context, trial);
    checkTakesPart(context, inSight(trial, trial.order), turn);
    checkCanAct(context, turn);
  }
  for (const character of Object.keys(antes)) {
    const { label } = playerCharacter(context.state, character);
    if (lookup(trial.antes, character) === undefined)
      refuse(
        'not-anted',
        `${label} has not Anted in this Round. The Narrator may send ethnis.ante for them.`,
      );
  }
}

export const amendTrial = command({
  name: 'ethnis.amend-trial',
  summary: "Correct a Trial's order, turn, Antes, Round, battlefield or outcome",
  audit: 'correction',
  input: AmendTrialInput,
  sender: theGm,
  decide(input, context) {
    const { name, round, order, turn, antes, battlefield, outcome, reason = null } = input;
    const trial = runningTrial(context.state, input.trial);
    const changes = given({
      name,
      round,
      order: order && inSight(trial, order),
      turn,
      antes,
      battlefield,
      outcome,
    });
    if (Object.keys(changes).length === 0)
      needsOneOf(['order', 'name'], 'or something else to correct must be given');
    checkAmendments(context, trial, input);
    context.emit(trialAmended, {
      trial: trial.id,
      ...changes,
      reason: order ? publicReason(context, reason) : reason,
    });
    if (order) context.emit(orderSettled, { trial: trial.id, order, hidden: [], reason }, GM_ONLY);
  },
});

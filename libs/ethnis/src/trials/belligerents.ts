import {
  anyCharacter,
  type Audience,
  badField,
  type CommandContext,
  EVERYONE,
  GM_ONLY,
  knownActiveCharacter,
  listed,
  refuse,
  type State,
} from '@ledger/rules';
import { checkCanAct } from './down.js';
import { isAnteOpen, placeHasCome, turnOf, yetToAnte } from './round.js';
import { isHidden, type Trial, trialOf, trials } from './state.js';

export const REFUSALS = ['ante-not-finished', 'no-trial', 'not-yet-joined'] as const;

export const namesOf = (state: State, characters: readonly string[]): string =>
  listed(characters.map((id) => anyCharacter(state, id).label));

export const trialCalled = ({ name }: Trial, unnamed: string): string =>
  name === null ? unnamed : `the Trial "${name}"`;

export const actionAudience = (trial: Trial, character: string): Audience =>
  isHidden(trial, character) ? GM_ONLY : EVERYONE;

/** The Trial named, or else the only one running. */
export function runningTrial(state: State, id: string | undefined): Trial {
  const running = trials.of(state);
  const [only, ...others] = running.values();
  if (id === undefined && others.length > 0)
    badField('trial', `must say which of the ${running.size} running Trials is meant`);
  return (
    (id === undefined ? only : running.get(id)) ??
    refuse(
      'no-trial',
      `${id === undefined ? 'No Trial is' : 'That Trial is not'} running: it has ended, or never began. The Narrator opens one with ethnis.start-trial.`,
    )
  );
}

/** The Trial that a character is in or about to join. To a player, a hidden Belligerent is in none. */
export function trialKnownToInclude({ state, sender }: CommandContext, character: string): Trial {
  const { label } = knownActiveCharacter({ state, sender }, character);
  const trial = trialOf(state, character);
  if (trial && (sender.role === 'gm' || !isHidden(trial, character))) return trial;
  return refuse(
    'not-in-trial',
    `${label} is not a Belligerent in any Trial. The Narrator can use ethnis.start-trial or ethnis.join-trial.`,
  );
}

/** The Trial whose present Round a character takes part in. */
export function trialFoughtBy(context: CommandContext, character: string): Trial {
  const trial = trialKnownToInclude(context, character);
  if (!trial.order.includes(character))
    refuse(
      'not-yet-joined',
      `${namesOf(context.state, [character])} joins the Trial at the next Round's Ante.`,
    );
  return trial;
}

export function checkActionsBegun(context: CommandContext, trial: Trial): void {
  if (isAnteOpen(context, trial)) {
    refuse(
      'ante-not-finished',
      `Actions begin when every player character has Anted. The table is waiting for ${namesOf(context.state, yetToAnte(context, trial))}.`,
    );
  }
}

function refuseOutOfTurn(context: CommandContext, trial: Trial, character: string): never {
  checkCanAct(context, character);
  const { state } = context;
  const turn = turnOf(context, trial);
  const whose = turn === null ? 'the Narrator' : namesOf(state, [turn]);
  const standing = trial.acted.includes(character)
    ? "has had this Round's turn"
    : trial.holding.includes(character)
      ? 'is Holding, and comes back in with ethnis.take-turn'
      : 'must wait';
  return refuse(
    'not-your-turn',
    `Belligerents act on their own turn, and it is ${whose}'s. ${namesOf(state, [character])} ${standing}.`,
  );
}

export function trialOnTurnOf(context: CommandContext, character: string): Trial {
  const trial = trialFoughtBy(context, character);
  checkActionsBegun(context, trial);
  const onTurn = isHidden(trial, character)
    ? placeHasCome(context, trial, character)
    : turnOf(context, trial) === character;
  return onTurn ? trial : refuseOutOfTurn(context, trial, character);
}

export function checkTakesPart(
  { state }: CommandContext,
  belligerents: readonly string[],
  character: string,
): void {
  if (!belligerents.includes(character))
    refuse('not-in-trial', `${namesOf(state, [character])} is not a Belligerent in sight in this Round.`);
}

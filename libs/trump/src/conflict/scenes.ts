import {
  characterOf,
  command,
  type CommandContext,
  counted,
  grantTemporaryHitPoints,
  namedIn,
  reaction,
  ReasonInput,
  theGm,
} from '@ledger/rules';
import { endLostCall } from '../contacts/ending.js';
import { allLostCalls, contactsOf } from '../contacts/state.js';
import { unpaid } from '../d20/costs.js';
import { payDeferred } from '../d20/deferred-costs.js';
import { collapseIfDown } from '../lapses/lapsing.js';
import { endRoundsWithoutFight } from '../rounds/old-encounters.js';
import { secretCostsAreOwed } from '../rule-changes.js';
import { sceneEnded } from './retries.js';

/** This keeps the end of a scene within the 1,000 events of one entry. Any others pay at the next. */
const MAX_PAYERS = 100;

/** Whether a character is calling someone who cannot be sure who it is. */
const callsUnseen = ({ state, rules }: CommandContext, character: string): boolean =>
  rules.has(secretCostsAreOwed) &&
  contactsOf(state, character).some(
    ({ caller, level, face }) => caller === character && (level === 'ringing' || face !== null),
  );

function collectDebts(context: CommandContext) {
  const due = [...unpaid.of(context.state)].filter(([character]) => !callsUnseen(context, character));
  for (const [character, amount] of due.slice(0, MAX_PAYERS)) {
    const { label } = characterOf(context.state, character);
    context.quote('cost', `${label} pays the ${counted(amount, 'hit point')} owed`);
    context.quote('warning', `An open sheet shows what ${label} pays, though not what for`);
    payDeferred(context, character);
    collapseIfDown(context, character);
  }
}

/** Debts are paid before temporary hit points are granted, or they would use those up. */
export const temporaryHitPointsCollect = reaction(grantTemporaryHitPoints, (input, context): undefined => {
  if (!context.rules.has(secretCostsAreOwed)) return;
  for (const character of namedIn(input))
    if (!callsUnseen(context, character)) payDeferred(context, character);
});

export const endScene = command({
  name: 'trump.end-scene',
  summary: 'End the scene: retries start afresh, unused aid is gone, and hit points that are owed are paid',
  input: ReasonInput,
  sender: theGm,
  decide({ reason = null }, context) {
    context.emit(sceneEnded, { reason });
    endRoundsWithoutFight(context);
    for (const call of allLostCalls(context.state)) endLostCall(context, call);
    collectDebts(context);
  },
});

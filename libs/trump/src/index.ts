import { definitionsIn, type RefusalsIn, type RuleSet } from '@ledger/rules';
import * as ability from './ability.js';
import { trumpAliases } from './aliases.js';
import * as breach from './barriers/breach.js';
import * as barrierCommands from './barriers/commands.js';
import * as barrierEvents from './barriers/events.js';
import * as barrierState from './barriers/state.js';
import * as barrierView from './barriers/view.js';
import * as cardCommands from './cards/commands.js';
import * as cardEvents from './cards/events.js';
import * as images from './cards/images.js';
import * as memory from './cards/memory.js';
import * as reach from './cards/reach.js';
import * as springing from './cards/springing.js';
import * as cardState from './cards/state.js';
import * as traps from './cards/traps.js';
import * as cardView from './cards/view.js';
import { awaitedAnswers } from './choices.js';
import * as attacks from './conflict/attacks.js';
import * as conflictCommands from './conflict/commands.js';
import * as contest from './conflict/contest.js';
import * as defense from './conflict/defense.js';
import * as conflictEvents from './conflict/events.js';
import * as retries from './conflict/retries.js';
import * as scenes from './conflict/scenes.js';
import * as conflictView from './conflict/view.js';
import * as calls from './contacts/calls.js';
import * as concentration from './contacts/concentration.js';
import * as ending from './contacts/ending.js';
import * as contactEvents from './contacts/events.js';
import * as faces from './contacts/faces.js';
import * as gates from './contacts/gates.js';
import * as holding from './contacts/holding.js';
import * as passage from './contacts/passage.js';
import * as rulings from './contacts/rulings.js';
import * as speech from './contacts/speech.js';
import * as contactState from './contacts/state.js';
import * as contactView from './contacts/view.js';
import * as costs from './d20/costs.js';
import * as deferredCosts from './d20/deferred-costs.js';
import * as rolls from './d20/rolls.js';
import * as houseRules from './house-rules.js';
import * as lapses from './lapses/causes.js';
import * as oddsView from './odds/view.js';
import * as paintingCommands from './painting/commands.js';
import * as works from './painting/works.js';
import * as recovery from './recovery.js';
import * as revelations from './revelations.js';
import * as actions from './rounds/actions.js';
import * as fight from './rounds/fight.js';
import * as focus from './rounds/focus.js';
import * as oldEncounters from './rounds/old-encounters.js';
import * as restoring from './rounds/restoring.js';
import * as encounterView from './rounds/view.js';
import * as ruleChanges from './rule-changes.js';
import * as eavesdropping from './sensing/eavesdropping.js';
import * as scanning from './sensing/scanning.js';
import * as sheetCommands from './sheets/commands.js';
import * as sheetView from './sheets/view.js';

const modules = [
  houseRules,
  ruleChanges,
  revelations,
  rolls,
  deferredCosts,
  sheetCommands,
  sheetView,
  cardCommands,
  cardEvents,
  memory,
  traps,
  springing,
  cardView,
  calls,
  ending,
  faces,
  holding,
  passage,
  gates,
  concentration,
  rulings,
  speech,
  contactEvents,
  contactView,
  conflictCommands,
  conflictEvents,
  retries,
  scenes,
  conflictView,
  barrierCommands,
  breach,
  barrierEvents,
  barrierView,
  scanning,
  eavesdropping,
  paintingCommands,
  actions,
  fight,
  oldEncounters,
  restoring,
  encounterView,
  ability,
  lapses,
  recovery,
  focus,
  oddsView,
  { trumpAliases, awaitedAnswers },
  barrierState,
  images,
  reach,
  cardState,
  attacks,
  contest,
  defense,
  contactState,
  costs,
  works,
] as const;

declare module '@ledger/rules' {
  interface RefusalCodes {
    trump: RefusalsIn<typeof modules>;
  }
}

/** Amber's Trumps for the third edition of D&D. */
export const trump: RuleSet = {
  name: 'trump',
  title: 'Trump',
  totals: ['trumpCalls', 'trumpContests', 'trumpsPainted'],
  definitions: definitionsIn(...modules),
};

import { definitionsIn, type RefusalsIn, type RuleSet } from '@ledger/rules';
import * as actors from './actors.js';
import * as aionCommands from './aions/commands.js';
import * as down from './aions/down.js';
import * as enrolment from './aions/enrolment.js';
import * as aionEvents from './aions/events.js';
import * as hoard from './aions/hoard.js';
import * as ranks from './aions/ranks.js';
import * as sheet from './aions/sheet.js';
import * as aionState from './aions/state.js';
import * as algorithmCommands from './algorithms/commands.js';
import * as algorithms from './algorithms/state.js';
import { donnerjackAliases } from './aliases.js';
import * as auctionCommands from './auctions/commands.js';
import * as auctionEvents from './auctions/events.js';
import * as auctionState from './auctions/state.js';
import * as auctionView from './auctions/view.js';
import * as avatarCommands from './avatars/commands.js';
import * as avatarEvents from './avatars/events.js';
import * as manifesting from './avatars/manifesting.js';
import * as avatarView from './avatars/view.js';
import { awaitedMoves } from './choices.js';
import * as deathCommands from './death/commands.js';
import * as destruction from './death/destruction.js';
import * as deathEvents from './death/events.js';
import * as favorCommands from './favors/commands.js';
import * as favorEvents from './favors/events.js';
import * as favorState from './favors/state.js';
import { houseRules } from './house-rules.js';
import * as personaCommands from './personae/commands.js';
import * as personaEvents from './personae/events.js';
import * as moves from './personae/moves.js';
import * as personaView from './personae/view.js';
import * as progeCommands from './proges/commands.js';
import * as progeEvents from './proges/events.js';
import * as progeState from './proges/state.js';
import * as progeView from './proges/view.js';
import * as ruleChanges from './rule-changes.js';
import * as comparisons from './ticks/comparisons.js';
import * as declarationEvents from './ticks/declaration-events.js';
import * as declarations from './ticks/declarations.js';
import { departures } from './ticks/departures.js';
import * as drafting from './ticks/drafting.js';
import * as tickEvents from './ticks/events.js';
import * as interventions from './ticks/interventions.js';
import * as lapsing from './ticks/lapsing.js';
import * as legality from './ticks/legality.js';
import * as peace from './ticks/peace.js';
import * as resolution from './ticks/resolution.js';
import * as tickInput from './ticks/tick-input.js';
import * as tickView from './ticks/view.js';

const modules = [
  aionCommands,
  enrolment,
  aionEvents,
  ranks,
  sheet,
  hoard,
  personaCommands,
  personaEvents,
  personaView,
  avatarCommands,
  avatarEvents,
  avatarView,
  progeCommands,
  progeEvents,
  progeView,
  favorCommands,
  favorEvents,
  favorState,
  algorithmCommands,
  algorithms,
  declarationEvents,
  declarations,
  tickEvents,
  interventions,
  resolution,
  tickView,
  auctionCommands,
  auctionEvents,
  auctionView,
  deathCommands,
  destruction,
  deathEvents,
  ruleChanges,
  actors,
  aionState,
  auctionState,
  manifesting,
  moves,
  progeState,
  comparisons,
  drafting,
  legality,
  peace,
  tickInput,
  down,
  lapsing,
] as const;

declare module '@ledger/rules' {
  interface RefusalCodes {
    donnerjack: RefusalsIn<typeof modules>;
  }
}

/** The diceless gods of Virtù: Attributes, Personae, ticks of secret action, and sealed auctions. */
export const donnerjack: RuleSet = {
  name: 'donnerjack',
  title: 'Donnerjack',
  totals: ['bids'],
  definitions: [houseRules, donnerjackAliases, awaitedMoves, ...definitionsIn(...modules), ...departures],
};

import { definitionsIn, type RefusalsIn, type RuleSet } from '@ledger/rules';
import * as abilityCommands from './abilities/commands.js';
import * as abilityEvents from './abilities/events.js';
import { cardName } from './cards/cards.js';
import * as checks from './checks/checks.js';
import * as checkEvents from './checks/events.js';
import * as pending from './checks/pending.js';
import * as saves from './checks/saves.js';
import { awaitedPlays } from './choices.js';
import * as deckCommands from './decks/commands.js';
import * as deckEvents from './decks/events.js';
import * as hand from './decks/hand.js';
import * as odds from './decks/odds.js';
import * as deckView from './decks/view.js';
import * as houseRules from './house-rules.js';
import * as obstacleCommands from './obstacles/commands.js';
import * as obstacleState from './obstacles/state.js';
import * as obstacleView from './obstacles/view.js';
import * as revelations from './revelations.js';
import * as ruleChanges from './rule-changes.js';
import * as plot from './sheets/plot.js';
import * as sheet from './sheets/sheet.js';
import * as sheetState from './sheets/state.js';
import * as amendments from './trials/amendments.js';
import * as belligerents from './trials/belligerents.js';
import * as down from './trials/down.js';
import * as trialEvents from './trials/events.js';
import * as lapsing from './trials/lapsing.js';
import * as participation from './trials/participation.js';
import * as rests from './trials/rests.js';
import * as turnEvents from './trials/turn-events.js';
import * as turns from './trials/turns.js';
import * as upkeep from './trials/upkeep.js';
import * as trialView from './trials/view.js';

const modules = [
  houseRules,
  sheet,
  plot,
  participation,
  deckCommands,
  turns,
  checks,
  saves,
  upkeep,
  amendments,
  obstacleCommands,
  abilityCommands,
  trialEvents,
  turnEvents,
  deckEvents,
  checkEvents,
  obstacleState,
  abilityEvents,
  trialView,
  deckView,
  obstacleView,
  odds,
  revelations,
  ruleChanges,
  { awaitedPlays },
  pending,
  hand,
  sheetState,
  belligerents,
  down,
  lapsing,
  rests,
] as const;

declare module '@ledger/rules' {
  interface RefusalCodes {
    ethnis: RefusalsIn<typeof modules>;
  }
}

/** Ethnis: Trials, played in Rounds with a poker deck for each player character. */
export const ethnis: RuleSet = {
  name: 'ethnis',
  title: 'Ethnis',
  totals: ['cardsPlayed', 'plotAwarded', 'plotSpent'],
  definitions: definitionsIn(...modules),
  cardNames: { [deckEvents.ANTE]: cardName, [deckEvents.EXTRA_CARDS]: cardName },
};

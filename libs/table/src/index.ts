import { type BaseRuleSet, definitionsIn, isEventOf, type RefusalsIn } from '@ledger/rulebook';
import * as accounts from './accounts.js';
import * as aliases from './aliases.js';
import { aliasesFor } from './characters/aliases.js';
import { charactersInPlay } from './characters/choices.js';
import * as characterCommands from './characters/commands.js';
import * as creation from './characters/create.js';
import * as characterEvents from './characters/events.js';
import * as hidden from './characters/hidden.js';
import * as revelations from './characters/revelations.js';
import { rightsChangedBy } from './characters/rights.js';
import * as unsealing from './characters/unsealing.js';
import * as characterView from './characters/view.js';
import * as clock from './clock.js';
import * as conditions from './conditions/commands.js';
import * as conditionEvents from './conditions/events.js';
import * as timers from './conditions/timers.js';
import * as customEvents from './custom-events.js';
import * as encounterCommands from './encounter/commands.js';
import * as encounterEvents from './encounter/events.js';
import * as initiative from './encounter/initiative.js';
import * as encounterState from './encounter/state.js';
import * as experience from './experience.js';
import * as handoutCommands from './handouts/commands.js';
import * as handoutEvents from './handouts/events.js';
import * as handoutView from './handouts/view.js';
import * as hitPointCommands from './hit-points/commands.js';
import * as hitPointEvents from './hit-points/events.js';
import * as fainting from './hit-points/fainting.js';
import * as raising from './hit-points/raising.js';
import * as followedRolls from './imports/followed-rolls.js';
import * as party from './imports/party.js';
import * as pastRolls from './imports/past-rolls.js';
import * as itemCommands from './items/commands.js';
import * as itemCreation from './items/create.js';
import * as itemEvents from './items/events.js';
import * as giving from './items/give.js';
import * as handling from './items/handling.js';
import * as revealing from './items/revealing.js';
import * as itemState from './items/state.js';
import * as itemView from './items/view.js';
import * as notes from './notes.js';
import * as resourceCommands from './resources/commands.js';
import * as resourceEvents from './resources/events.js';
import * as ownedResources from './resources/owned.js';
import * as stash from './resources/stash.js';
import * as stashCommands from './resources/stash-commands.js';
import * as rests from './rests.js';
import * as rolls from './rolls.js';
import * as ruleChanges from './rule-changes.js';
import * as sessions from './sessions.js';
import * as fields from './sheets/fields.js';
import * as keys from './sheets/keys.js';
import * as leveling from './sheets/leveling.js';
import * as renaming from './sheets/renaming.js';
import * as savedRolls from './sheets/saved-rolls.js';
import * as stats from './sheets/stats.js';
import * as tableState from './state.js';

const modules = [
  rolls,
  sessions,
  notes,
  customEvents,
  clock,
  creation,
  hidden,
  characterCommands,
  characterEvents,
  characterView,
  revelations,
  unsealing,
  hitPointCommands,
  hitPointEvents,
  fainting,
  raising,
  experience,
  conditions,
  conditionEvents,
  timers,
  stats,
  savedRolls,
  keys,
  leveling,
  renaming,
  ownedResources,
  resourceCommands,
  resourceEvents,
  accounts,
  party,
  pastRolls,
  followedRolls,
  rests,
  encounterCommands,
  encounterEvents,
  encounterState,
  ruleChanges,
  initiative,
  tableState,
  fields,
  stash,
  stashCommands,
  handoutCommands,
  handoutEvents,
  handoutView,
  itemCreation,
  giving,
  itemCommands,
  revealing,
  handling,
  itemEvents,
  itemState,
  itemView,
  aliases,
] as const;

declare module '@ledger/rulebook' {
  interface RefusalCodes {
    table: RefusalsIn<typeof modules>;
  }
}

/** What every game has: characters and their sheets, rolls, fights, notes, handouts, items, sessions and the game clock. */
export const tableRules: BaseRuleSet = {
  name: 'table',
  title: 'Every campaign',
  totals: ['hitPointsLost', 'hitPointsSpent', 'hitPointsHealed', 'xpAwarded', 'xpSpent'],
  definitions: definitionsIn(...modules),
  characterChoices: charactersInPlay,
  sheetAudienceOf(state, id) {
    const character = tableState.findAnyCharacter(state, id);
    return character && tableState.sheetAudience(character);
  },
  castOf: tableState.castOf,
  aliasesFor,
  isUnknownToTable: hidden.isUnknownToTable,
  rightsChangedBy,
  characterCreatedBy: (event) =>
    isEventOf(characterEvents.characterCreated, event) || isEventOf(hidden.characterPrepared, event)
      ? event.data.character
      : undefined,
};

export { charactersCalled, mentionsHidden } from './characters/aliases.js';
export { isResponsibleFor, knownCharacters } from './characters/choices.js';
export { amendCharacter, retireCharacter } from './characters/commands.js';
export {
  characterCreated,
  characterRetired,
  kindChanged,
  reasoned,
  sheetOpened,
} from './characters/events.js';
export { characterRevealed, reveal as revealCharacter, revealNpc } from './characters/hidden.js';
export { CharacterInput, MAX_HIT_POINTS, ReasonedInput } from './characters/inputs.js';
export { namedIn, type Targets } from './characters/targets.js';
export { CharacterView } from './characters/view.js';
export * from './clock.js';
export { conditionAdded, conditionRemoved } from './conditions/events.js';
export { endShorterRounds, RAN_OUT } from './conditions/timers.js';
export { endFight, leaveFight, nextRound, nextTurn, startFight } from './encounter/commands.js';
export {
  encounterEnded as fightEnded,
  encounterStarted as fightStarted,
  turnBegan,
} from './encounter/events.js';
export { fightRound, isFighting } from './encounter/state.js';
export { endIfFighting, skipToNextRound } from './encounter/turns.js';
export { spendXp, xpAwarded, xpSpent } from './experience.js';
export { damage, grantTemporaryHitPoints, heal, spendHitPoints } from './hit-points/commands.js';
export * from './hit-points/down.js';
export { hitPointsHealed, hitPointsLost, hitPointsSpent } from './hit-points/events.js';
export { refuseFainting } from './hit-points/fainting.js';
export * from './hit-points/losses.js';
export { checkMayHeal } from './hit-points/raising.js';
export {
  fingerprintRoll,
  followRolls,
  isRollFromLog,
  parseFingerprint,
  rollFollowed,
} from './imports/followed-rolls.js';
export { type ImportedItem, MOST_IMPORTED_ITEMS } from './imports/items.js';
export * from './imports/party.js';
export { type LimitedResource, MOST_COINS } from './imports/resources.js';
export {
  FATE,
  importRolls,
  imports,
  PAST_ROLL_LIMITS,
  type PastRoll,
  refuseAsInterrupted,
  rollImported,
  type Tool,
} from './imports/past-rolls.js';
export { resourceGiven, resourceReceived, resourceSpent } from './resources/events.js';
export { characterRested, rest } from './rests.js';
export { FIELD_LIMITS, fieldName } from './sheets/fields.js';
export { keyOf } from './sheets/keys.js';
export { formulaStats, thirdEditionXp } from './sheets/levels.js';
export { MAX_STATS, statName } from './sheets/stats.js';
export {
  activeCharacter,
  knownActiveCharacter,
  allCharacters,
  anyCharacter,
  knownCharacter,
  findHidden,
  castOf,
  type Character,
  characterOf,
  charactersNamed,
  charactersOf,
  checkControls,
  controllerOf,
  controls,
  findAnyCharacter,
  findCharacter,
  hasOpenSheet,
  HitPoints,
  mayReadSheet,
  presenceAudience,
  sheetAudience,
} from './state.js';

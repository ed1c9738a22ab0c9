import {
  account,
  type Audience,
  GM_ONLY,
  isEventOf,
  isRecord,
  lookup,
  ofItsCharacter,
  type RecordedEvent,
  type State,
} from '@ledger/rulebook';
import { characterAmended, characterNumbered } from './characters/events.js';
import { xpAwarded, xpSpent } from './experience.js';
import {
  hitPointsHealed,
  hitPointsLost,
  hitPointsSpent,
  temporaryHitPointsGranted,
} from './hit-points/events.js';
import {
  resourceGained,
  resourceGiven,
  resourceReceived,
  resourceRemoved,
  resourceSet,
  resourceSpent,
  resourceStashed,
  resourceUnstashed,
} from './resources/events.js';
import { characterRested } from './rests.js';
import { findKey, keyOf, newKey } from './sheets/keys.js';
import { leveledUp } from './sheets/leveling.js';
import { resourceRenamed } from './sheets/renaming.js';
import { charactersOf, findAnyCharacter, hasOpenSheet, sheetAudience } from './state.js';

/** Who may know the numbers on a character's sheet. A hidden NPC's cannot be opened until it is revealed. */
function numbersAudience(state: State, id: string): Audience {
  const character = findAnyCharacter(state, id);
  return character ? sheetAudience(character) : GM_ONLY;
}

/** An amendment or a new level shows in an account only if it changes one of that account's numbers. */
const unlessAmendingOthers = (numbers: readonly string[]) => (event: RecordedEvent) => {
  if (!isEventOf(characterAmended, event) && !isEventOf(leveledUp, event)) return ofItsCharacter(event);
  const changed = Object.entries(event.data.changes).some(
    ([number, by]) => numbers.includes(number) && by !== 0,
  );
  return changed ? ofItsCharacter(event) : [];
};

export const hitPointsAccount = account({
  name: 'hit-points',
  events: [
    characterNumbered,
    characterAmended,
    hitPointsLost,
    hitPointsSpent,
    hitPointsHealed,
    temporaryHitPointsGranted,
    leveledUp,
    characterRested,
  ],
  blank: { balance: 0, max: 0, temporary: 0 },
  changedBy: (event) =>
    isEventOf(characterRested, event) && !event.data.temporary
      ? []
      : unlessAmendingOthers(['current', 'max', 'temporary'])(event),
  balancesOf(state, { character }) {
    const hitPoints = findAnyCharacter(state, character)?.hitPoints;
    return hitPoints
      ? { balance: hitPoints.current, max: hitPoints.max, temporary: hitPoints.temporary }
      : undefined;
  },
  audienceOf: numbersAudience,
});

export const xpAccount = account({
  name: 'xp',
  events: [characterNumbered, characterAmended, xpAwarded, xpSpent],
  changedBy: unlessAmendingOthers(['xp']),
  balancesOf(state, { character }) {
    const sheet = findAnyCharacter(state, character);
    return sheet && { balance: sheet.xp };
  },
  audienceOf: numbersAudience,
});

/** The resource that an event is about, or all those that a new sheet starts with or a rest refills. */
function listResources(event: RecordedEvent): string[] {
  if (isEventOf(resourceRenamed, event)) return [...new Set([event.data.from.key, event.data.to.key])];
  const { data } = event;
  if (!isRecord(data)) return [];
  if (typeof data.resource === 'string') return [data.resource];
  return isRecord(data.resources) ? Object.keys(data.resources) : [];
}

/** The key that a name has on a character's sheet, or on the first open sheet that counts it. */
function findResourceKey(typed: string, state: State, character?: string): string | undefined {
  if (keyOf(typed) === undefined) return undefined;
  const sheets =
    character === undefined ? charactersOf(state).filter(hasOpenSheet) : [findAnyCharacter(state, character)];
  for (const sheet of sheets) {
    const key = findKey(sheet?.resources ?? {}, typed);
    if (key !== undefined) return key;
  }
  return newKey(typed);
}

export const resourceAccount = account({
  name: 'resource',
  events: [
    characterNumbered,
    resourceSet,
    resourceRemoved,
    resourceRenamed,
    resourceSpent,
    resourceGained,
    resourceGiven,
    resourceReceived,
    resourceStashed,
    resourceUnstashed,
    characterRested,
  ],
  family: {
    keyOf: findResourceKey,
    keysOf: (state, character) => Object.keys(findAnyCharacter(state, character)?.resources ?? {}),
  },
  changedBy: (event) =>
    ofItsCharacter(event).flatMap(({ character }) => listResources(event).map((key) => ({ character, key }))),
  balancesOf(state, { character, key = '' }) {
    const resource = lookup(findAnyCharacter(state, character)?.resources ?? {}, key);
    return resource && { balance: resource.current, ...(resource.max !== null && { max: resource.max }) };
  },
  audienceOf: numbersAudience,
});

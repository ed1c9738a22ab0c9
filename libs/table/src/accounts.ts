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
} from './resources/events.js';
import { characterRested } from './rests.js';
import { keyOf } from './sheets/keys.js';
import { findAnyCharacter, sheetAudience } from './state.js';

/** Who may know the numbers on a character's sheet. A hidden NPC's cannot be opened until it is revealed. */
function numbersAudience(state: State, id: string): Audience {
  const character = findAnyCharacter(state, id);
  return character ? sheetAudience(character) : GM_ONLY;
}

/** An amendment shows in an account only if it changes one of that account's numbers. */
const unlessAmendingOthers = (numbers: readonly string[]) => (event: RecordedEvent) =>
  isEventOf(characterAmended, event) && !numbers.some((number) => number in event.data.changes)
    ? []
    : ofItsCharacter(event);

export const hitPointsAccount = account({
  name: 'hit-points',
  events: [
    characterNumbered,
    characterAmended,
    hitPointsLost,
    hitPointsSpent,
    hitPointsHealed,
    temporaryHitPointsGranted,
  ],
  blank: { balance: 0, max: 0, temporary: 0 },
  changedBy: unlessAmendingOthers(['current', 'max', 'temporary']),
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
function listResources({ data }: RecordedEvent): string[] {
  if (!isRecord(data)) return [];
  if (typeof data.resource === 'string') return [data.resource];
  return isRecord(data.resources) ? Object.keys(data.resources) : [];
}

export const resourceAccount = account({
  name: 'resource',
  events: [
    characterNumbered,
    resourceSet,
    resourceRemoved,
    resourceSpent,
    resourceGained,
    resourceGiven,
    resourceReceived,
    characterRested,
  ],
  family: {
    keyOf,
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

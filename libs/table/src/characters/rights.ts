import { isEventOf, type RecordedEvent, type RightsChange } from '@ledger/rulebook';
import { characterAssigned, characterCreated, kindChanged, sheetOpened } from './events.js';
import { characterPrepared } from './hidden.js';

/** How an event changes who may see a character's secrets. */
export function rightsChangedBy(event: RecordedEvent): RightsChange | undefined {
  if (isEventOf(characterCreated, event) || isEventOf(characterAssigned, event))
    return { character: event.data.character, player: event.data.player };
  if (isEventOf(characterPrepared, event)) return { character: event.data.character, player: null };
  if (isEventOf(sheetOpened, event) || isEventOf(kindChanged, event))
    return { character: event.data.character };
  return undefined;
}

import type { RecordedEvent, Rulebook } from '@ledger/rulebook';
import type { Entry } from '../format/entry.js';

/** Whether an event tells of play in another tool, and so belongs to no session. */
export const isImported = ({ type }: Pick<RecordedEvent, 'type'>, { events }: Rulebook): boolean =>
  events.get(type)?.imported === true;

/** Whether an entry only goes on with an import. That is no secret, since its last event is public. */
export const continuesImport = ({ events }: Entry, rulebook: Rulebook): boolean =>
  events.every((event) => isImported(event, rulebook));

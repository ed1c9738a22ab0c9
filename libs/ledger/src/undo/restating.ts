import { blank, EVERYONE, GM_ONLY, type RecordedEvent, restated, type Restatement } from '@ledger/rulebook';
import { areSameEvents } from '../format/same-events.js';
import { isSecret } from '../history/corrections.js';
import type { Difference, Replayed } from './replay.js';

/** The entries whose public events have changed, or else whose secret ones have, with those events. */
function restatements(differences: readonly Difference[], secret: boolean): Restatement[] {
  const half = (events: readonly RecordedEvent[]) => events.filter((event) => isSecret(event) === secret);
  return differences.flatMap(({ entry, before, after }) =>
    areSameEvents(half(before), half(after)) ? [] : { entry, events: half(after) },
  );
}

/**
 * The events that record a replay's differences. All its secrets go in one, and a blank stands in for that where none
 * has changed. Otherwise the stubs would tell, say, whether healing an NPC now reaches its maximum.
 */
export function restatingEvents({ differences, mayRestateSecrets }: Replayed): Omit<RecordedEvent, 'seq'>[] {
  const [open, secret] = [restatements(differences, false), restatements(differences, true)];
  const events: Omit<RecordedEvent, 'seq'>[] = [];
  if (open.length > 0) events.push({ type: restated.type, audience: EVERYONE, data: { entries: open } });
  if (secret.length > 0) events.push({ type: restated.type, audience: GM_ONLY, data: { entries: secret } });
  else if (mayRestateSecrets) events.push({ type: blank.type, audience: GM_ONLY, data: {} });
  return events;
}

import { blocksWith, type EventFilter, eventSearch, type Reader, type Span } from '@ledger/ledger';
import { ADMIN, isOutside } from '@ledger/rulebook';
import { eventsWithChanges, type EventWithChanges } from './balance-changes.js';

async function* inOrder(reader: Reader, span: Span): AsyncGenerator<EventWithChanges, void> {
  if (!span.newestFirst) return yield* eventsWithChanges(reader, span);
  const found: EventWithChanges[] = [];
  for await (const one of eventsWithChanges(reader, span)) found.push(one);
  yield* found.reverse();
}

/**
 * The events that meet a filter, with the balances that each changed. For one character it has every change of theirs,
 * whether or not the event names them, and nobody else's. An unknown session is refused at once.
 */
export function findEventsWithChanges(reader: Reader, filter: EventFilter): AsyncGenerator<EventWithChanges> {
  const { character, types, text, by, about } = filter;
  const { rulebook } = reader;
  const ofAnyone = eventSearch(reader, { ...filter, character: undefined });
  const hasOutsideAccount = [...rulebook.accounts.values()].some(({ game }) => isOutside(game));
  const { conditions } = hasOutsideAccount ? ofAnyone : eventSearch(reader, filter);
  // Nothing is known of a sealed event that could meet these.
  const wantsSealed = [types, text, by, about].every((condition) => condition === undefined);

  async function* find() {
    const { span, isPast } = await ofAnyone.range();
    const isStreamed = conditions.length === 0 && !span.newestFirst;
    const parts = isStreamed ? [span] : blocksWith(wantsSealed ? reader.as(ADMIN) : reader, conditions, span);
    for await (const part of parts) {
      for await (const found of inOrder(reader, part)) {
        const { entry, event } = found;
        if (!isPast((event ?? entry).seq)) continue;
        if (event ? !ofAnyone.matches({ entry, event }) : !wantsSealed) continue;
        if (character === undefined) yield found;
        else {
          const changes = found.changes.filter((change) => change.character === character);
          if (changes.length > 0 || (event && rulebook.charactersIn(event).includes(character)))
            yield { entry, event, changes };
        }
      }
    }
  }
  return find();
}

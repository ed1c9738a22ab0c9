import {
  END,
  streamNameFilter,
  type AllStreamResolvedEvent,
  type EventStoreDBClient,
} from '@eventstore/db-client';
import type { Subscribe } from '../reconnecting.js';
import { DEADLINE_MS } from './calls.js';
import { ownName } from './moves.js';
import type { Settings } from './settings.js';

/**
 * One subscription to `$all` serves every subscriber, where one each would use up the connection's calls. It keeps no
 * position: it starts at the end, and once the server confirms it, the subscribers read what they missed.
 */
export function subscription(client: EventStoreDBClient, { credentials, prefix }: Settings): Subscribe {
  const filter = prefix ? streamNameFilter({ prefixes: [prefix] }) : streamNameFilter({ regex: '^[^$]' });

  return async ({ signal, onLive, onAppend }) => {
    const events = client.subscribeToAll({ fromPosition: END, filter, credentials, requiresLeader: true });
    const end = (): void => void events.destroy();
    const unconfirmed = setTimeout(end, DEADLINE_MS);
    signal.addEventListener('abort', end);

    await new Promise((resolve) => {
      events.on('confirmation', () => {
        clearTimeout(unconfirmed);
        onLive();
      });
      events.on('data', ({ event }: AllStreamResolvedEvent) => {
        if (event) onAppend(ownName(event.streamId.slice(prefix.length)));
      });
      events
        .on('error', end)
        .on('end', end)
        .on('close', () => resolve(undefined));
    });

    clearTimeout(unconfirmed);
    signal.removeEventListener('abort', end);
    // Destroying the stream leaves the call open.
    await events.unsubscribe();
  };
}

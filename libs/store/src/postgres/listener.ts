import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import type { Subscribe } from '../reconnecting.js';
import { clientConfig } from './connections.js';
import { CHANNEL } from './schema.js';

const HEARTBEAT_MS = 2000;

/** LISTENs on a connection of its own. */
export function listener(url: string): Subscribe {
  return async ({ signal, live, grown }) => {
    const client = new pg.Client(clientConfig(url));
    const hangUp = (): void => void client.connection.stream.destroy();
    signal.addEventListener('abort', hangUp);
    client.on('error', hangUp).on('notification', ({ payload = '' }) => grown(payload));
    try {
      await client.connect();
      await client.query(`LISTEN ${CHANNEL}`);
      live();
      // A connection that died without a word looks like a quiet one, until it is asked something.
      for (;;) {
        await sleep(HEARTBEAT_MS, undefined, { signal });
        await client.query('SELECT 1');
      }
    } finally {
      signal.removeEventListener('abort', hangUp);
      hangUp();
    }
  };
}

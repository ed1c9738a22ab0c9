import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import type { Subscribe } from '../reconnecting.js';
import { clientConfig } from './connections.js';
import { CHANNEL } from './names.js';
import { detectPoolMode, statedPoolMode } from './session.js';

const HEARTBEAT_MS = 2000;
const POLL_MS = 250;

/** LISTENs on a connection of its own. A pooler in transaction mode passes on no notification, so there it polls. */
export function listener(url: string): Subscribe {
  return async ({ signal, onLive, onAppend }) => {
    const client = new pg.Client(clientConfig(url));
    const hangUp = (): void => void client.connection.stream.destroy();
    signal.addEventListener('abort', hangUp);
    client.on('error', hangUp).on('notification', ({ payload = '' }) => onAppend(payload));
    try {
      await client.connect();
      if ((statedPoolMode(url) ?? (await detectPoolMode(client))) === 'transaction') {
        await client.end();
        return await poll(onLive, signal);
      }
      await client.query(`LISTEN ${CHANNEL}`);
      onLive();
      // A dead connection can look like an idle one, so a heartbeat tests it.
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

async function poll(readAll: () => void, signal: AbortSignal): Promise<never> {
  for (;;) {
    readAll();
    await sleep(POLL_MS, undefined, { signal, ref: false });
  }
}

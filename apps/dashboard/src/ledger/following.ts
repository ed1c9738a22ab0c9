import type { CampaignClient, Entry, StreamState } from '@ledger/client';
import { isProblem } from './server.js';

const POLL_MS = 5000;

interface Following {
  readonly after: number;
  readonly signal: AbortSignal;
  readonly onConnection: (connected: boolean) => void;
}

/**
 * Every new entry, in order. A browser opens only six connections to a server, and six streaming tabs would stall
 * them all, so a tab that is out of sight lets go of its stream and asks now and then.
 */
export async function* newEntries(
  api: CampaignClient,
  { after, signal, onConnection }: Following,
): AsyncGenerator<Entry> {
  let cursor = after;
  while (!signal.aborted) {
    const spell = new AbortController();
    const end = () => spell.abort();
    document.addEventListener('visibilitychange', end, { signal: spell.signal });
    signal.addEventListener('abort', end, { signal: spell.signal });
    const listen = document.hidden ? polled : streamed;
    try {
      for await (const entry of listen(api, { after: cursor, signal: spell.signal, onConnection })) {
        cursor = entry.seq;
        yield entry;
      }
    } finally {
      end();
    }
  }
}

function streamed(api: CampaignClient, { after, signal, onConnection }: Following) {
  const onState = (state: StreamState) => {
    if (state === 'open' || state === 'reconnecting') onConnection(state === 'open');
  };
  return api.stream({ after, signal, onState });
}

async function* polled(api: CampaignClient, { after, signal, onConnection }: Following) {
  await new Promise((resolve) => {
    setTimeout(resolve, POLL_MS);
    signal.addEventListener('abort', resolve);
  });
  try {
    yield* api.items('/entries', { after }, { signal });
    onConnection(true);
  } catch (error) {
    if (isProblem(error, 401)) throw error;
    if (!signal.aborted) onConnection(false);
  }
}

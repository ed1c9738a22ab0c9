import type { CampaignClient, StreamState } from '@ledger/client';
import { isHistoryChanged, isProblem, isRulesMissing, isShutOutOfFork } from './server.js';

const POLL_MS = 5000;

interface FollowOptions {
  readonly after: number;
  readonly signal: AbortSignal;
  readonly onConnection: (connected: boolean) => void;
}

/**
 * Every new entry, in order. A browser opens only six connections to a server, so six streaming tabs would block
 * every other request. A hidden tab therefore closes its stream and polls instead.
 */
export async function* newEntries(api: CampaignClient, { after, signal, onConnection }: FollowOptions) {
  let cursor = after;
  while (!signal.aborted) {
    const phase = new AbortController();
    const untilVisibilityChanges = { signal: phase.signal };
    const end = () => phase.abort();
    document.addEventListener('visibilitychange', end, untilVisibilityChanges);
    signal.addEventListener('abort', end, untilVisibilityChanges);
    const listen = document.hidden ? polled : streamed;
    try {
      for await (const entry of listen(api, { after: cursor, onConnection, ...untilVisibilityChanges })) {
        cursor = entry.seq;
        yield entry;
      }
    } finally {
      end();
    }
  }
}

function streamed(api: CampaignClient, { after, signal, onConnection }: FollowOptions) {
  const onState = (state: StreamState) => {
    if (state === 'open' || state === 'reconnecting') onConnection(state === 'open');
  };
  return api.stream({ after, signal, onState });
}

async function* polled(api: CampaignClient, { after, signal, onConnection }: FollowOptions) {
  await new Promise((resolve) => {
    setTimeout(resolve, POLL_MS);
    signal.addEventListener('abort', resolve);
  });
  try {
    yield* api.items('/entries', { after }, { signal });
    onConnection(true);
  } catch (error) {
    if (isProblem(error, 401) || isShutOutOfFork(error) || isHistoryChanged(error) || isRulesMissing(error))
      throw error;
    if (!signal.aborted) onConnection(false);
  }
}

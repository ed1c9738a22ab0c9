import type { Moment, Session } from '@ledger/client';
import { type Read, take, useRead, useTable } from '../ledger/index.js';
import type { ReplayStart } from './start.js';

/** Over an hour of watching. A longer replay goes on in parts. */
const MOST_MOMENTS = 2000;
const PAGE = 500;

export interface Story {
  readonly session: Session | undefined;
  readonly moments: readonly Moment[];
  readonly hasMore: boolean;
}

/** What a replay plays. It is read again whenever the past changes, as by an undo or a star. */
export function useMoments({ session, after, only }: ReplayStart, secrets: boolean): Read<Story> {
  const { api, revision } = useTable();
  const asked = JSON.stringify([session, after, only, secrets]);
  const { value, error } = useRead(
    async (signal) => {
      const query = { session, after, only, secrets, limit: PAGE };
      const [found, about] = await Promise.all([
        take(MOST_MOMENTS + 1, api.items('/moments', query, { signal })),
        session === undefined ? undefined : api.get(`/sessions/${session}`),
      ]);
      const moments = found.slice(0, MOST_MOMENTS);
      return { asked, session: about, moments, hasMore: found.length > moments.length };
    },
    [asked, revision],
  );
  // What was read with secrets goes at once, and not when the story without them has come.
  return { value: value?.asked === asked ? value : undefined, error };
}

import { createContext } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { storedValue } from '../storage.js';

/** What a replay plays. */
export interface ReplayStart {
  /** Without a session, it plays all that came after `after`. */
  readonly session?: number | undefined;
  /** The position to start from. */
  readonly after?: number | undefined;
  readonly only?: 'starred' | undefined;
}

export const StartReplay = createContext<(start: ReplayStart) => void>(() => undefined);

export const useStartReplay = () => useContext(StartReplay);

/** The replay that this tab shows, if any. It outlasts a reload, which would otherwise put the GM's page on a shared screen. */
export function useReplayStart(campaign: string) {
  const stored = storedValue('sessionStorage', `replay.${campaign}`);
  const [start, setStart] = useState(() => JSON.parse(stored.get() ?? 'null') as ReplayStart | null);
  const change = (next: ReplayStart | null) => {
    stored.set(JSON.stringify(next));
    setStart(next);
  };
  return [start, change] as const;
}

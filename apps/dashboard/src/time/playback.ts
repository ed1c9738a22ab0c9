import { createContext } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useActions } from '../forms/index.js';
import { hasEvent, type Table } from '../ledger/index.js';
import { sleep } from '../sleep.js';

/** About as long as an entry takes to read. */
const STEP_MS = 1500;

/** Plays the past back an entry at a time, until its session ends or the present comes. */
export function usePlayback({ store }: Table) {
  const { report } = useActions();
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);

  useEffect(() => {
    if (!playing) return undefined;
    const paused = new AbortController();
    async function play() {
      do {
        await sleep(STEP_MS / speed);
        const shown = await store.stepForward(paused.signal);
        if (!shown || hasEvent(shown, /^session\.ended$/)) return;
      } while (store.state.at !== undefined);
    }
    void play()
      .catch(report)
      .finally(() => paused.signal.aborted || setPlaying(false));
    return () => paused.abort();
  }, [playing, speed]);

  const playFrom = (seq: number) => void store.travel(seq).then(() => setPlaying(true));
  return { playing, setPlaying, speed, setSpeed, playFrom };
}

export const PlaybackContext = createContext<ReturnType<typeof usePlayback> | undefined>(undefined);

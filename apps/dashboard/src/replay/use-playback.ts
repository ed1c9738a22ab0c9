import type { Moment } from '@ledger/client';
import { useEffect, useState } from 'preact/hooks';
import type { Story } from './use-moments.js';

const GLANCE_MS = 1500;
const LETTER_MS = 35;
const FIGURE_MS = 700;
const LONGEST_MS = 20_000;

/** About as long as some text takes to read, with some rolls and changed numbers beside it. */
const readingMs = (text: string, figures = 0) =>
  Math.min(GLANCE_MS + text.length * LETTER_MS + figures * FIGURE_MS, LONGEST_MS);

const momentMs = ({ events, changes }: Moment) =>
  readingMs(
    events.map(({ text }) => text).join('') + (events[0]?.note ?? ''),
    changes.length + events.filter(({ type }) => type === 'dice.rolled').length,
  );

/**
 * Steps through a story. Step 0 is its title, the moments follow, and the last step is its end. The place is kept as an
 * entry's number, so that it holds when other moments come or go.
 */
export function usePlayback(story: Story | undefined) {
  const [position, setPosition] = useState(0);
  const [wantsToPlay, setPlaying] = useState(true);
  const [speed, setSpeed] = useState(1);
  const moments = story?.moments ?? [];
  const last = moments.length + 1;
  const step = position === Infinity ? last : moments.findLastIndex(({ entry }) => entry <= position) + 1;
  const moment = moments[step - 1];
  const playing = wantsToPlay && step < last;
  const goTo = (to: number) => setPosition(to >= last ? Infinity : (moments[to - 1]?.entry ?? 0));

  useEffect(() => {
    if (!story || !playing) return undefined;
    const ms = moment ? momentMs(moment) : GLANCE_MS + readingMs(story.session?.summary ?? '');
    const timer = setTimeout(() => goTo(step + 1), ms / speed);
    return () => clearTimeout(timer);
  }, [story, playing, step, speed]);

  function restart(): void {
    setPosition(0);
    setPlaying(true);
  }
  return {
    step,
    last,
    moment,
    playing,
    speed,
    setSpeed,
    restart,
    playOrPause: () => (step === last ? restart() : setPlaying(!playing)),
    pauseAt: (to: number) => {
      setPlaying(false);
      goTo(to);
    },
  };
}

export type Playback = ReturnType<typeof usePlayback>;

import type { TargetedKeyboardEvent } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { IconButton } from '../components/index.js';
import { useActions } from '../forms/index.js';
import { before, readLatestEvents, useRead, useTable } from '../ledger/index.js';
import { whenText } from '../wording.js';
import { PlaybackContext } from './playback.js';

/** A ledger's first entry has two events: the campaign and its GM. */
const BEGINNING = 2;
const MOST_SESSION_MARKS = 200;
const SPEEDS = [1, 2, 4];

export function TimeBar() {
  const table = useTable();
  const { api, store, head, at, shown, feed } = table;
  const { report } = useActions();
  const playback = useContext(PlaybackContext);
  // Where the slider is being dragged to. The panels catch up as their reads finish.
  const [dragged, setDragged] = useState<number>();
  const { value: started = [] } = useRead(
    () => readLatestEvents(api, ['session.started'], MOST_SESSION_MARKS),
    [at === undefined && table.lastChange(/^session\./)],
  );
  if (!playback) return null;
  const { playing, setPlaying, speed, setSpeed, playFrom } = playback;
  const starts = started.map(({ entry }) => entry);
  const [top] = feed.entries;

  const go = (to: number | undefined) => {
    setPlaying(false);
    setDragged(to);
    void store.travel(to).then(() => setDragged((now) => (now === to ? undefined : now)));
  };
  const back = () => top && top.seq > BEGINNING && go(before(top));
  const forward = () => {
    setPlaying(false);
    store.stepForward().catch(report);
  };
  const stepByEntry = (event: TargetedKeyboardEvent<HTMLElement>) => {
    const step = { ArrowLeft: back, ArrowDown: back, ArrowRight: forward, ArrowUp: forward }[event.key];
    if (step) event.preventDefault();
    step?.();
  };
  const playOrPause = () =>
    at === undefined ? playFrom(starts.find((seq) => seq < head) ?? BEGINNING) : setPlaying(!playing);

  return (
    <footer class="time-bar" aria-label="Time">
      <IconButton icon="back" aria-label="One entry back" onClick={back} />
      <IconButton
        icon={playing ? 'pause' : 'play'}
        aria-label={playing ? 'Pause' : at === undefined ? 'Replay the latest session' : 'Play'}
        title={playing ? 'Pause' : 'Replay'}
        onClick={playOrPause}
      />
      <IconButton
        icon="forward"
        aria-label="One entry on"
        aria-disabled={at === undefined}
        onClick={forward}
      />
      <div class="track">
        {starts.map((seq) => (
          <i key={seq} style={{ '--along': (seq - BEGINNING) / (head - BEGINNING) }} />
        ))}
        <input
          type="range"
          aria-label="Moment shown"
          aria-valuetext={at === undefined ? 'Now' : `Entry ${shown} of ${head}`}
          min={BEGINNING}
          max={head}
          value={dragged ?? at ?? head}
          onInput={(event) => go(event.currentTarget.valueAsNumber)}
          onKeyDown={stepByEntry}
        />
      </div>
      <div class="shown-position">
        {at === undefined ? (
          <span class={table.connected ? 'live' : 'live lost'}>{table.connected ? 'Live' : 'Offline'}</span>
        ) : (
          <>
            <span class="grow">
              The past: #{shown}
              {top && `, ${whenText(top.at)}`}
            </span>
            <button
              class="plain"
              aria-label={`Replay speed: ${speed}×`}
              onClick={() => setSpeed(SPEEDS.find((one) => one > speed) ?? 1)}
            >
              {speed}×
            </button>
            <button class="primary" onClick={() => go(undefined)}>
              Back to now
            </button>
          </>
        )}
      </div>
    </footer>
  );
}

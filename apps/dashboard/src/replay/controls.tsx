import { IconButton, useListener } from '../components/index.js';
import type { Playback } from './use-playback.js';

const SPEEDS = [1, 2, 4];

export function Controls({ playback }: { playback: Playback }) {
  const { step, last, playing, speed, setSpeed, playOrPause, pauseAt } = playback;
  const back = () => pauseAt(step - 1);
  const forward = () => pauseAt(step + 1);

  useListener(['keydown'], (event) => {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    const action = { ArrowLeft: back, ArrowRight: forward, ' ': playOrPause }[key];
    const isForControl = target instanceof (key === ' ' ? HTMLButtonElement : HTMLInputElement);
    if (!action || isForControl || altKey || ctrlKey || metaKey) return;
    event.preventDefault();
    action();
  });

  return (
    <footer class="time-bar" aria-label="Playback">
      <IconButton icon="back" aria-label="One moment back" aria-disabled={step === 0} onClick={back} />
      <IconButton
        icon={playing ? 'pause' : 'play'}
        aria-label={playing ? 'Pause' : 'Play'}
        onClick={playOrPause}
      />
      <IconButton icon="forward" aria-label="One moment on" aria-disabled={step === last} onClick={forward} />
      <div class="track">
        <input
          type="range"
          aria-label="Moment shown"
          min={0}
          max={last}
          value={step}
          onInput={(event) => pauseAt(event.currentTarget.valueAsNumber)}
        />
      </div>
      <button
        class="plain"
        aria-label={`Replay speed: ${speed}×`}
        onClick={() => setSpeed(SPEEDS.find((one) => one > speed) ?? 1)}
      >
        {speed}×
      </button>
    </footer>
  );
}

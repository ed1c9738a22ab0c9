import type { TargetedKeyboardEvent } from 'preact';
import { useState } from 'preact/hooks';
import { IconButton } from '../components/index.js';
import { useActions } from '../forms/index.js';
import { before, readLatestEvents, useRead, useTable } from '../ledger/index.js';
import { useStartReplay } from '../replay/start.js';
import { whenText } from '../wording.js';

/** A ledger's first entry has two events: the campaign and its GM. */
const BEGINNING = 2;
const MOST_SESSION_MARKS = 200;

export function TimeBar() {
  const table = useTable();
  const { api, store, head, at, shown, feed } = table;
  const { report } = useActions();
  const startReplay = useStartReplay();
  // Where the slider is being dragged to. The panels catch up as their reads finish.
  const [dragged, setDragged] = useState<number>();
  const { value: started = [] } = useRead(
    () => readLatestEvents(api, ['session.started'], MOST_SESSION_MARKS),
    [at === undefined && table.lastChange(/^session\./)],
  );
  const starts = started.map(({ entry }) => entry);
  const [top] = feed.entries;

  const go = (to: number | undefined) => {
    setDragged(to);
    void store.travel(to).then(() => setDragged((now) => (now === to ? undefined : now)));
  };
  const back = () => top && top.seq > BEGINNING && go(before(top));
  const forward = () => void store.stepForward().catch(report);
  const stepByEntry = (event: TargetedKeyboardEvent<HTMLElement>) => {
    const step = { ArrowLeft: back, ArrowDown: back, ArrowRight: forward, ArrowUp: forward }[event.key];
    if (step) event.preventDefault();
    step?.();
  };
  const replay = () =>
    startReplay(
      at === undefined
        ? { session: started.find(({ entry }) => entry < head)?.data.number }
        : { session: table.campaign.session ?? undefined, after: at },
    );

  return (
    <footer class="time-bar" aria-label="Time">
      <IconButton icon="back" aria-label="One entry back" onClick={back} />
      <IconButton
        icon="play"
        aria-label={at === undefined ? 'Replay the latest session' : 'Replay from here'}
        title="Replay"
        onClick={replay}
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
            <button class="primary" onClick={() => go(undefined)}>
              Back to now
            </button>
          </>
        )}
      </div>
    </footer>
  );
}

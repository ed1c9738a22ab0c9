import { useLayoutEffect, useRef } from 'preact/hooks';
import { useListener } from '../components/index.js';
import { sentencesOf } from '../feed/entry-display.js';
import { dayText, isolate } from '../wording.js';
import { MomentCard, Party } from './moment.js';
import type { Story } from './use-moments.js';
import type { Playback } from './use-playback.js';

/** How many moments before the one shown stay in sight. */
const EARLIER = 2;

const SCALES = [1, 0.85, 0.7, 0.6, 0.5, 0.4];

/** Nobody scrolls a television, so what is on the stage takes the largest type in which it fits. */
function fit(stage: HTMLElement | null): void {
  const card = stage?.firstElementChild;
  if (!stage || !(card instanceof HTMLElement)) return;
  stage.scrollTo(0, 0);
  for (const scale of SCALES) {
    card.style.setProperty('--scale', String(scale));
    if (card.offsetHeight <= stage.clientHeight) return;
  }
}

interface Props {
  story: Story;
  playback: Playback;
  /** What to say if the story has no moments. */
  empty: string;
  onMore: (after: number) => void;
}

/** The step of a story that a playback has reached: its title, a moment or its end. */
export function Stage({ story, playback: { step, moment, restart }, empty, onMore }: Props) {
  const { session, moments, hasMore } = story;
  const final = moments.at(-1);
  const earlier = moment ? moments.slice(Math.max(0, step - 1 - EARLIER), step - 1) : [];
  const stage = useRef<HTMLElement>(null);
  useLayoutEffect(() => fit(stage.current), [story, step]);
  useListener(['resize'], () => fit(stage.current));
  return (
    <>
      <section class="earlier" aria-label="Just before">
        {earlier.map(({ entry, events }) => (
          <p key={entry}>{sentencesOf(events)}</p>
        ))}
      </section>
      <main ref={stage} tabIndex={0} aria-live="polite">
        {moment ? (
          <MomentCard key={moment.entry} moment={moment} />
        ) : step === 0 || !final ? (
          <article class="moment title-card">
            {session && <p class="quiet">{dayText(session.start.at)}</p>}
            <h2>{session ? isolate(session.title ?? `Session ${session.number}`) : 'The story so far'}</h2>
            {session?.summary && <p class="summary">{session.summary}</p>}
            {!final && <p class="empty">{empty}</p>}
          </article>
        ) : (
          <article class="moment title-card">
            <h2>{hasMore ? 'There is more' : 'The end'}</h2>
            <div class="buttons">
              {hasMore && (
                <button class="primary" onClick={() => onMore(final.entry)}>
                  Go on
                </button>
              )}
              <button onClick={restart}>Play it again</button>
            </div>
          </article>
        )}
      </main>
      {moment && <Party party={moment.party} />}
    </>
  );
}

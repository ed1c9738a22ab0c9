import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { DialogButton } from '../forms/index.js';
import { useTable } from '../ledger/index.js';
import { HomeScreenButton } from '../sign-in/home-screen-button.js';
import { storedValue } from '../storage.js';
import type { WitnessState } from './page-witness.js';
import { canAskToKeep } from './retention.js';
import { useWitness } from './use-witness.js';

const WARNINGS = {
  refused: {
    cause:
      'This browser lets the page store nothing, so it forgets your link and its checks when the page closes.',
    remedy:
      'Allow cookies and site data for this address, or leave private browsing, and open your link again.',
  },
  full: {
    cause: 'This browser’s storage is full, so it cannot remember what it has checked.',
    remedy: 'Free some space on this device, or use another browser. The page tries again with each entry.',
  },
  'seven-days': {
    cause: 'This browser forgets your link and its checks after seven days of use without a visit here.',
    remedy: 'Put the page on your home screen, where that does not happen, or open it every week.',
  },
};

/** Why this browser will forget what it has checked, unless the user does something about it. */
export const whyForgets = ({ unsaved, retention }: WitnessState): keyof typeof WARNINGS | undefined =>
  unsaved ?? (retention === 'seven-days' ? retention : undefined);

/** Says how long this browser will remember, and what would make that longer. */
export function HowLongRemembered() {
  const { witness } = useTable().store;
  const why = useWitness(whyForgets);
  const retention = useWitness((state) => state.retention);
  const [hasAsked, setHasAsked] = useState(false);
  if (why)
    return (
      <div class="advice stack">
        <p>
          <strong>{WARNINGS[why].cause}</strong> {WARNINGS[why].remedy}
        </p>
        <p>
          Until then, keep your link, and copy your receipt when you stop playing. Paste the receipt here next
          time, and a change to the history still shows.
        </p>
        {why === 'seven-days' && <HomeScreenButton />}
      </div>
    );
  if (retention !== 'while-room')
    return retention && <p class="quiet">This browser has agreed to remember until you clear its data.</p>;
  return (
    <>
      <p class="quiet" role="status">
        This browser {hasAsked ? 'has still not' : 'has not'} promised to remember. It may forget when the
        device runs short of space, and a private window forgets when it closes. A receipt that you keep
        outlasts both.
      </p>
      {canAskToKeep() && (
        <div class="buttons">
          <button onClick={() => void witness.askToKeep().then(() => setHasAsked(true))}>
            Ask it to remember
          </button>
          <HomeScreenButton />
        </div>
      )}
    </>
  );
}

const dismissal = storedValue('localStorage', 'dismissed-forgetting');

/** Tells the user once. From then on, only the shield says it. */
export function ForgettingBanner({ opens }: { opens: ComponentChildren }) {
  const why = useWitness((state) => !state.alarm && whyForgets(state));
  const [dismissed, setDismissed] = useState(() => dismissal.get());
  if (!why || why === dismissed) return null;
  const dismiss = () => {
    dismissal.set(why);
    setDismissed(why);
  };
  return (
    <section class="banner restored forgetting" aria-label="This browser will forget">
      <p class="grow">{WARNINGS[why].cause}</p>
      <div class="buttons">
        <DialogButton opens={opens}>What to do</DialogButton>
        <button onClick={dismiss}>Dismiss</button>
      </div>
    </section>
  );
}

import { useState } from 'preact/hooks';
import { useTable } from '../ledger/index.js';
import { storedValue } from '../storage.js';
import { isolate } from '../wording.js';

/** Says that the member has entered a fork from its original, and leads back. */
export function InForkBanner() {
  const { you, enterFork } = useTable();
  return (
    <section class="banner viewing" aria-label="In a fork">
      <p class="grow">
        This is a fork: nothing here changes the original.
        {you.reads === 'public' && ' You can only watch, unless its GM gives you a link of its own.'}
      </p>
      <button onClick={() => enterFork(undefined)}>Back to the original</button>
    </section>
  );
}

/** Invites the member into the newest open fork, until they dismiss it. The Chronicle tab lists them all. */
export function OpenForkBanner() {
  const { campaign, openForks, enterFork } = useTable();
  const stored = storedValue('localStorage', `dismissed-fork.${campaign.id}`);
  const [dismissed, setDismissed] = useState(() => stored.get());
  const fork = openForks.findLast(({ archived }) => !archived);
  if (!fork || fork.id === dismissed) return null;
  const dismiss = () => {
    stored.set(fork.id);
    setDismissed(fork.id);
  };
  return (
    <section class="banner viewing" aria-label="Open fork">
      <p class="grow">A fork is open to the table: {isolate(fork.name)}</p>
      <button onClick={() => enterFork(fork.id)}>Enter the fork</button>
      <button onClick={dismiss}>Not now</button>
    </section>
  );
}

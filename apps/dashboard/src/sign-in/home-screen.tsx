import { Copyable } from '../components/index.js';
import { isSafari } from '../device.js';
import { linkFor } from '../ledger/index.js';
import { useWitness } from '../witness/use-witness.js';
import { keyOfThisTab } from './saved-keys.js';

export function HomeScreenSteps() {
  return (
    <>
      {isSafari() ? (
        <SafariSteps />
      ) : (
        <p>
          Open the browser’s menu, and choose <strong>Add to Home screen</strong> or <strong>Install</strong>.
          The icon opens the table where you last sat.
        </p>
      )}
      <p class="quiet">
        The icon belongs to this address. If the host’s address changes, as a free tunnel’s does, you need a
        new one.
      </p>
    </>
  );
}

/** Safari gives a page on the home screen storage of its own, which starts empty. */
function SafariSteps() {
  const receipt = useWitness(({ memory }) => memory?.receipt);
  return (
    <>
      <p>The icon starts with no memory of its own, so you sign in there once.</p>
      <ol class="instructions">
        <li>
          Copy your link.
          <Copyable label="Your link" text={linkFor(keyOfThisTab.get() ?? '')} rows={3} />
        </li>
        <li>
          Press <strong>Share</strong>, and then <strong>Add to Home Screen</strong>. On a Mac it is{' '}
          <strong>Add to Dock</strong>.
        </li>
        <li>Open the new icon, and paste your link.</li>
        {receipt && (
          <li>
            To carry over what this browser has checked, paste this under <strong>Swap receipts</strong> in
            the shield there.
            <Copyable label="Your receipt" text={receipt} rows={3} />
          </li>
        )}
      </ol>
    </>
  );
}
